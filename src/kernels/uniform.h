/* The C spelling of the types that kernels share with set-up code. See lanes.h. */
#ifndef USEA_KERNELS_UNIFORM_H
#define USEA_KERNELS_UNIFORM_H

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

/* Declares a struct that is known by its bare name, as in GLSL. */
#define STRUCT(name)                                                                                         \
    typedef struct name name;                                                                                \
    struct name

STRUCT(vec3) {
    float x, y, z;
};

/* Read-only arrays. On a GPU they are offsets into one buffer. */
typedef const float *float_table;
typedef const int32_t *int_table;
typedef const uint16_t *short_table;

static inline vec3 vec3_of(dvec3 v) {
    return (vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline dvec3 precise(vec3 v) {
    return (dvec3){v.x, v.y, v.z};
}

#endif
