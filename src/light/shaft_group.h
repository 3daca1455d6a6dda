/* A packet of the shafts' half-planes, one to a lane, so that all lanes are at the same depth and radius. For
 * vector code only. */
#ifndef USEA_LIGHT_SHAFT_GROUP_H
#define USEA_LIGHT_SHAFT_GROUP_H

#include "light/shafts.h"
#include "scene/packets.h"

enum { PARTS = PACKET_PARTS, STEPS = USEA_SEGMENT_STEPS };

typedef struct group {
    const usea_shafts *shafts;
    wfloat out_u[PARTS], out_v[PARTS]; /* Unit, away from the sunbeam. */
    int first_row, end_row;            /* Those in or near the picture. */
    float (*ends)[USEA_PACKET];        /* By row: the radius at which each ray ends on an object. */
    int row_segments[USEA_MOST_SHAFT_ROWS];
} group;

/* How much of each step's width is in shadow, from what depth down. */
typedef struct shade {
    bool any;
    wfloat cover[STEPS][PARTS], from[STEPS][PARTS];
} shade;

static inline wvec3 row_direction(const group *g, int row, int part) {
    const float tilt = g->shafts->table.first_tilt + (float)row * g->shafts->table.tilt_step;
    const wfloat sine = wsin_turns(wide(tilt / (2 * PI_F))), cosine = wcos_turns(wide(tilt / (2 * PI_F)));
    return from_sun_space(&g->shafts->light->space,
                          make3(g->out_u[part] * sine, g->out_v[part] * sine, -cosine));
}

static inline const usea_shaft_step *steps_of(const usea_shafts *shafts, int segment, int row) {
    return (const usea_shaft_step *)shafts->steps.data +
           ((ptrdiff_t)segment * shafts->table.rows + row) * STEPS;
}

/* Fills the group's `ends`. */
void USEA_VARIANT(usea_find_ray_ends)(const group *g);
void USEA_VARIANT(usea_find_shade)(const group *g, int segment, shade *found);

#endif
