/* The coordinates of the tables in light/diffuse.h. */
#ifndef USEA_KERNELS_DIFFUSE_H
#define USEA_KERNELS_DIFFUSE_H

#include "kernels/sun.h"
#include "kernels/water.h"

#define PLANE_TERMS 7
#define DIFFUSE_DEPTHS 129
#define DIFFUSE_DEPTHS_PER_OCTAVE 9.0f
#define MIRROR_DIPS 17
#define MIRROR_TURNS 9

/* Irradiance is a weighted sum of these functions of the normal. */
STRUCT(plane_terms) {
    wfloat term[PLANE_TERMS];
};

KERNEL plane_terms terms_of_plane(REF(sun_space) sun, wvec3 normal) {
    plane_terms plane;
    wfloat ahead = normal.x * sun->heading_x + normal.y * sun->heading_y;
    plane.term[0] = wide(1.0f);
    plane.term[1] = normal.z;
    plane.term[2] = normal.z * normal.z;
    plane.term[3] = ahead;
    plane.term[4] = ahead * normal.z;
    plane.term[5] = ahead * ahead;
    plane.term[6] = wmax(dot3(normal, wide3(sun->in_water)), 0.0f);
    return plane;
}

/* Light between two depths, or past the second, where `past` is over 1 and light can only fall. */
KERNEL wfloat between_depths(wfloat first, wfloat second, wfloat past) {
    wfloat upper = wmax(first, 1e-35f), lower = wmax(second, 1e-35f);
    wfloat gain = wlog2(lower / upper);
    wfloat smooth_change =
        upper * wexp2(gain * wmin(past, 1.0f) + wmin(gain, 0.0f) * wmax(past - 1.0f, 0.0f));
    /* Light that starts from nothing at a boundary has no logarithm to follow. */
    return pick(both(wabs(gain) > 6.0f, past < 1.0f), wmix(upper, lower, past), smooth_change);
}

/* Nodes crowd around the camera's depth. */
KERNEL wfloat diffuse_node(wfloat below_camera) {
    wfloat nodes =
        wmin(wlog2(1.0f + wabs(below_camera)) * DIFFUSE_DEPTHS_PER_OCTAVE, 0.5f * (DIFFUSE_DEPTHS - 1.001f));
    return 0.5f * (DIFFUSE_DEPTHS - 1.0f) + pick(below_camera < 0.0f, -nodes, nodes);
}

/* For a downward direction: the root of its dip's sine, and the sine of half its turn from the sun's azimuth.
 */
KERNEL wfloat mirror_dip(wvec3 look) {
    return wsqrt(wclamp(-look.z, 0.0f, 0.9999f)) * (MIRROR_DIPS - 1.0f);
}

KERNEL wfloat mirror_turn(REF(sun_space) sun, wvec3 look) {
    wfloat away =
        (look.x * sun->heading_x + look.y * sun->heading_y) / wsqrt(wmax(1.0f - look.z * look.z, 1e-9f));
    return wsqrt(wclamp(0.5f + 0.5f * away, 0.0f, 0.9999f)) * (MIRROR_TURNS - 1.0f);
}

#endif
