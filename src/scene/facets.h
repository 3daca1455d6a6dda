/* A model's shading normals. */
#ifndef USEA_SCENE_FACETS_H
#define USEA_SCENE_FACETS_H

#include "base/vector.h"
#include "scene/model.h"

/* Marks a corner whose normal is still to be found. No normal packs to it. */
#define USEA_NO_NORMAL INT32_MIN

/* Of any length; USEA_NO_NORMAL where it is zero or not finite. */
int32_t usea_pack_normal(dvec3 normal);
/* Finds the missing normals from the neighbouring triangles, and then the bulges. */
usea_status usea_facets_finish(usea_model *model, usea_error *err);

static inline dvec3 dvec3_of_floats(const float v[3]) {
    return (dvec3){v[0], v[1], v[2]};
}

#endif
