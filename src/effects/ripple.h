/* What ripple hands to its vector code. Waves are far longer than a pixel, so their slopes are worked out on
 * a grid of nodes a few pixels apart, and spread over the pixels between. */
#ifndef USEA_EFFECTS_RIPPLE_H
#define USEA_EFFECTS_RIPPLE_H

#include "effects/pond.h"

/* A worker's rows of nodes. Slopes are kept for four rows and areas for two, each under its row's number. */
enum { USEA_SLOPE_ROWS = 4, USEA_AREA_ROWS = 2, USEA_NODE_FIELDS = 3 };
enum { USEA_NODE_ARRAYS = 2 * USEA_SLOPE_ROWS + USEA_AREA_ROWS + USEA_NODE_FIELDS };

typedef struct usea_node_rows {
    _Alignas(USEA_CACHE_LINE) int slope_row[USEA_SLOPE_ROWS];
    int area_row[USEA_AREA_ROWS];
    float *arrays; /* USEA_NODE_ARRAYS of `node_stride` each. */
} usea_node_rows;

typedef struct usea_ripple_job {
    usea_pass pass;
    usea_view view;
    int cell_bits;   /* Node (i, j) lies on the target's sample (i << cell_bits, j << cell_bits). */
    int node_count;  /* In a row, with one before the first sample and two past the last. */
    int node_stride; /* The same, with vectors to spare. */
    usea_node_rows *workers;

    scrolling_tile tile;
    const ring *rings;
    size_t ring_count;
    const usea_wave_picture *sprite; /* NULL for plain rings. */
    wave_patch simulated;            /* Its height is 0 where there is no simulation. */
    const uint16_t *shore;           /* NULL where there is no mask. */
    const usea_image *overlay;       /* NULL where there is none. */

    double amplitude; /* Frame pixels. */
    double focus;     /* Lengths on the water that light moves for a slope of 1. */
    float caustics, glints;
    float light_x, light_y;
    bool draws_map; /* In place of the picture. */
    double map_scale;
} usea_ripple_job;

/* Slopes in x and y, and the beam's area, at the nodes' columns from the first sample on. */
typedef struct usea_water_row {
    const float *field[USEA_NODE_FIELDS];
} usea_water_row;

/* For the vector code of the same instruction set. It lasts until the worker's next call. */
usea_water_row USEA_VARIANT(usea_water_at_row)(const usea_ripple_job *job, int y, int worker);

/* One step of the simulation over `count` cells, a whole number of vectors. */
typedef struct usea_wave_step {
    float *before; /* Becomes the next heights. */
    const float *now, *neighbours, *keep;
    int count, stride;
} usea_wave_step;

void USEA_VARIANT(usea_step_waves)(const usea_wave_step *step);

typedef struct usea_ripple_rows {
    usea_row_job *ripple; /* Takes a usea_ripple_job. */
    void (*step_waves)(const usea_wave_step *step);
} usea_ripple_rows;
USEA_DECLARE_VARIANTS(usea_ripple_rows, usea_ripple_rows_for);

#endif
