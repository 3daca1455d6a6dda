/* What the camera sees through a block of pixels. */
#ifndef USEA_LIGHT_VIEW_H
#define USEA_LIGHT_VIEW_H

#include "light/caustics.h"
#include "light/layers.h"
#include "light/shot.h"

/* By row of blocks: fills the view and the geometry's layers, and asks for the caustics that will be read. */
USEA_DECLARE_VARIANTS(usea_job_table, usea_view_pass);

/* The rest is for vector code. */

/* Up to a packet of places in one block. */
typedef struct usea_samples {
    int block_x, block_y;
    unsigned shared; /* A bit for each sample that shares its pixel with others. */
    alignas(64) float x[USEA_PACKET], y[USEA_PACKET]; /* Pixels. */
    usea_rays rays;
} usea_samples;

KERNEL void aim_samples(const usea_shot *shot, usea_samples *samples) {
    EACH_PART(at) {
        store3(samples->rays.origin, at, wide3(shot->lens.position));
        store3(samples->rays.direction, at,
               pinhole_ray(&shot->lens, wload(samples->x + at), wload(samples->y + at)));
    }
}

KERNEL void aim_at_centres(const usea_shot *shot, int block_x, int block_y, usea_samples *samples) {
    samples->block_x = block_x;
    samples->block_y = block_y;
    samples->shared = 0;
    EACH_PART(at) {
        wstore(samples->x + at, to_float(((lane_index() + at) & 3) + block_x * USEA_BLOCK_SIDE) + 0.5f);
        wstore(samples->y + at, to_float(((lane_index() + at) >> 2) + block_y * USEA_BLOCK_SIDE) + 0.5f);
    }
    aim_samples(shot, samples);
}

void USEA_VARIANT(usea_trace_samples)(const usea_shot *shot, usea_samples *samples, usea_hits *hits);

/* A pixel's two sides on the solid that it sees. */
KERNEL void pixel_sides(const usea_shot *shot, wvec3 look, wvec3 normal, wfloat range, wvec3 *across,
                        wvec3 *along) {
    const wvec3 level = unit3(cross3(along3(look, wide3(shot->lens.down), wide(1e-3f)), normal));
    *across = scale3(level, range * shot->lens.spread);
    *along = scale3(cross3(normal, level), range * shot->lens.spread / wmax(wabs(dot3(look, normal)), 0.02f));
}

/* The readings of the illumination volumes that a solid takes. */
typedef enum usea_reading {
    USEA_READ_SHARP,
    USEA_READ_GLOW,
    USEA_READ_RED,
    USEA_READ_BLUE,
    USEA_READINGS
} usea_reading;

/* False where the scene has no use for the reading. */
bool USEA_VARIANT(usea_receivers_of)(const usea_shot *shot, const usea_samples *samples,
                                     const usea_hits *hits, int at, usea_reading reading,
                                     usea_receivers *receivers);

#endif
