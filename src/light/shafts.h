/* Light shafts: what waves and shadows do to the sunlight that the water scatters once toward the camera.
 *
 * All view rays in one half-plane through the camera's own sunbeam cross the same illumination volumes. So
 * the integral is made once for each half-plane ("turn"), direction in it ("tilt", 0 toward the sun) and
 * distance from that sunbeam ("radius"). It is stored as a ratio to the closed form for calm, open water. */
#ifndef USEA_LIGHT_SHAFTS_H
#define USEA_LIGHT_SHAFTS_H

#include "kernels/shafts.h"
#include "light/effort.h"
#include "light/volumes.h"
#include "scene/camera.h"
#include "scene/world.h"

/* A segment is a run of steps outward that shares one colour and one level of detail. */
enum { USEA_SEGMENT_STEPS = 8, USEA_MOST_SEGMENTS = 96, USEA_MOST_SHAFT_ROWS = 160 };

/* Where one row's rays are in the middle of one step. */
typedef struct usea_shaft_step {
    int slice;             /* Half the number of the slice above; shafts use every second one. */
    float lower;           /* The share of the slice below. */
    float weight;          /* Sums to 1 over a segment. */
    float depth, per_drop; /* Metres, and 1 over the depth that the step spans. */
} usea_shaft_step;

typedef struct usea_shafts {
    bool even; /* No waves and no objects, or no sun: the ratio is 1. */
    shaft_table table;
    const usea_sunlight *light;
    usea_volumes *volumes;
    const usea_world *world;
    pinhole lens;
    usea_size size;
    float floor_depth, cell_angle;
    int groups, segments; /* A group is USEA_PACKET half-planes. */
    float radius[USEA_MOST_SEGMENTS * USEA_SEGMENT_STEPS + 1];
    int row_segments[USEA_MOST_SHAFT_ROWS]; /* Before its rays leave the water or fade. */
    float extinction[3];                    /* Typical of the red, green and blue of the shafts. */
    const float *mean_phase;
    float segment_phase[USEA_MOST_SEGMENTS][PHASE_NODES];
    usea_buffer ends, steps, ratios, scratch;
} usea_shafts;

typedef struct usea_shaft_jobs {
    size_t scratch_bytes;
    usea_job *ask, *integrate; /* By group. */
} usea_shaft_jobs;

USEA_DECLARE_VARIANTS(usea_shaft_jobs, usea_shaft_jobs_for);

typedef struct usea_shot usea_shot;

/* Lays out the table and asks for the volumes that it needs. */
usea_status usea_shafts_plan(usea_shot *shot, usea_error *err);
/* After the volumes are cast. */
void usea_shafts_integrate(usea_context *context, usea_shafts *shafts);
void usea_shafts_free(usea_context *context, usea_shafts *shafts);

#endif
