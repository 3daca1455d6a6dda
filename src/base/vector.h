/* Points and directions in double precision, for set-up code. */
#ifndef USEA_BASE_VECTOR_H
#define USEA_BASE_VECTOR_H

#include <math.h>

typedef struct dvec3 {
    double x, y, z;
} dvec3;

static inline dvec3 dvec3_of(const double v[3]) {
    return (dvec3){v[0], v[1], v[2]};
}
static inline dvec3 dadd(dvec3 a, dvec3 b) {
    return (dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline dvec3 dsub(dvec3 a, dvec3 b) {
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline dvec3 dscale(dvec3 a, double k) {
    return (dvec3){a.x * k, a.y * k, a.z * k};
}
/* from + step * t */
static inline dvec3 dalong(dvec3 from, dvec3 step, double t) {
    return dadd(from, dscale(step, t));
}
static inline double ddot(dvec3 a, dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double dlength(dvec3 a) {
    return sqrt(ddot(a, a));
}
static inline dvec3 dunit(dvec3 a) {
    return dscale(a, 1 / dlength(a));
}

static inline dvec3 dcross(dvec3 a, dvec3 b) {
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Two unit vectors at right angles to a unit axis and to each other. */
static inline void dbasis(dvec3 axis, dvec3 *first, dvec3 *second) {
    *first = dunit(dcross(fabs(axis.z) < 0.9 ? (dvec3){0, 0, 1} : (dvec3){1, 0, 0}, axis));
    *second = dcross(axis, *first);
}

#endif
