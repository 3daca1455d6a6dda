/* Whether the sun reaches a point. For vector code only. */
#ifndef USEA_LIGHT_SHADOWS_H
#define USEA_LIGHT_SHADOWS_H

#include "base/dispatch.h"
#include "kernels/sun.h"
#include "scene/packets.h"
#include "scene/world.h"

static inline bool usea_objects_above_water(const usea_world *world) {
    return usea_world_bounds(world) && usea_world_bounds(world)->high[2] > 0;
}

/* Where a ray hit, moved clear of the solid so that a new ray can start there. */
KERNEL wvec3 lifted_point(const usea_rays *rays, const usea_hits *hits, int at) {
    const wfloat range = wload(hits->range + at);
    const wvec3 point = along3(load3(rays->origin, at), load3(rays->direction, at), range);
    const wfloat rounding = 2e-6f * (wabs(point.x) + wabs(point.y) + wabs(point.z)) + 2e-5f * range + 1e-5f;
    return along3(point, load3(hits->normal, at), wload(hits->lift + at) + rounding);
}

/* Follows rays up to the surface, and on from there along `in_air`, or the sun's centre where that is NULL.
 * Rays with no reach are left out. Bit i is set where ray i is blocked. `rays` is used up. */
unsigned USEA_VARIANT(usea_sun_blocked)(const usea_world *world, const sun_space *sun, usea_rays *rays,
                                        const wvec3 *in_air, usea_coherence coherence);

/* The pixels of one packet, on their solids. */
typedef struct usea_shadow_query {
    unsigned live;  /* A bit for each pixel that faces the sun. */
    unsigned sharp; /* Likewise for those that take one ray, and no more. */
    wvec3 point[PACKET_PARTS], toward_sun[PACKET_PARTS];
    wvec3 across[PACKET_PARTS], along[PACKET_PARTS]; /* A pixel's sides. */
    wfloat spread[PACKET_PARTS];                     /* See usea_slice. */
    wfloat twist[PACKET_PARTS];                      /* Turns of the pattern of rays, unlike a neighbour's. */
} usea_shadow_query;

typedef struct usea_sun_disc {
    const usea_world *world;
    const sun_space *sun;
    float radius; /* Radians, in air. */
    int rays;     /* For a pixel in a penumbra: whole packets. */
} usea_sun_disc;

/* The share of the sun's disc that each pixel sees. */
void USEA_VARIANT(usea_sun_share)(const usea_sun_disc *disc, const usea_shadow_query *query,
                                  wfloat share[PACKET_PARTS]);

#endif
