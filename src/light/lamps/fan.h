/* A lamp's light in the water, summed out along the view rays of its fan. A row of the fan is the same in
 * every half-plane but for the beam and the shadows, so the water's part is worked out once for each row. */
#ifndef USEA_LIGHT_LAMPS_FAN_H
#define USEA_LIGHT_LAMPS_FAN_H

#include "kernels/camera.h"
#include "kernels/lamp_fan.h"
#include "light/lamps/beam.h"
#include "scene/world.h"

/* A sheaf is a packet of half-planes. Its last is the next sheaf's first. */
enum { USEA_SHEAF_CELLS = USEA_PACKET - 1 };
enum { USEA_SWEEP_CELLS = 128 };

/* RGB scattered before a node, once and more often. Times the row's angle, which takes out the peak at the
 * lamp. */
typedef struct usea_fan_node {
    alignas(64) float shafts[3][USEA_PACKET], glow[3][USEA_PACKET];
} usea_fan_node;

/* A row's step from one node to the next. "Sweep" is the angle at the lamp from the camera to a point. */
typedef struct usea_fan_step {
    alignas(64) float glow[3][RING_TERMS]; /* RGB for each term of the beam's rings. */
    float shafts[3];                       /* RGB for the beam itself. */
    float sweep[2], radius[2];
} usea_fan_step;

/* Only the part that is in view is filled. */
typedef struct usea_fan {
    lamp_fan space;
    float peak_gain; /* p / (2 - p), where shafts near the lamp fall as the angle to the power -p. */
    int first_plane, sheaves, first_row, rows;
    usea_fan_step *steps; /* [row][FAN_NODES - 1] */
    usea_fan_node *nodes; /* [sheaf][row][FAN_NODES] */
} usea_fan;

/* One worker's memory: what a sheaf's half-planes hold, by sweep. */
typedef struct usea_sheaf {
    alignas(64) float ring_sums[USEA_SWEEP_CELLS + 2][RING_TERMS][USEA_PACKET]; /* Running, from 0 to pi. */
    float reach[USEA_SWEEP_CELLS + 2][USEA_PACKET]; /* To the first object, across the cone. */
    float edge[USEA_SWEEP_CELLS + 1][USEA_PACKET];  /* In cells: where the next reach takes over. */
} usea_sheaf;

/* Sets all but the memory. `planes` is their number in a full circle, and `farthest` is in metres. */
void usea_fan_plan(const usea_lit_lamp *lamp, const pinhole *lens, usea_size size, double planes,
                   double farthest, usea_fan *fan);

/* The rest is for vector code. */

void USEA_VARIANT(usea_fan_weigh_row)(const usea_fan *fan, const usea_lit_lamp *lamp,
                                      const usea_spread *spread, int row);
void USEA_VARIANT(usea_fan_sum_sheaf)(const usea_fan *fan, const usea_lit_lamp *lamp, const usea_world *world,
                                      int index, usea_sheaf *sheaf);

KERNEL wvec3 colour_in_plane(const float rgb[3][USEA_PACKET], int plane) {
    return wide3((vec3){rgb[0][plane], rgb[1][plane], rgb[2][plane]});
}

/* Adds the light scattered into rays before `range`. A pixel spans `spread` radians. */
KERNEL void add_fan(const usea_fan *fan, wvec3 look, wfloat range, float spread, wvec3 *shafts, wvec3 *glow) {
    const lamp_fan *space = &fan->space;
    /* A pixel is a mean: the peak at the lamp is widened, and keeps its light. */
    const float core = spread * spread;
    const wfloat exact = angle_between(look, wide3(space->to_lamp)), angle = wsqrt(exact * exact + core);
    const wfloat plane = wclamp(fan_plane(space, fan_turn(space, look)) - (float)fan->first_plane, 0.0f,
                                (float)(fan->sheaves * USEA_SHEAF_CELLS) - 0.001f);
    const wfloat row = wclamp(fan_row(space, angle) - (float)fan->first_row, 0.0f, (float)fan->rows - 1.001f),
                 node = fan_node(fan_ray_at(space, angle), range);
    const wint sheaf = to_int((wfloor(plane) + 0.5f) * (1.0f / USEA_SHEAF_CELLS));
    const wint cells = ((sheaf * fan->rows + to_int(row)) * FAN_NODES + to_int(node)) * USEA_PACKET +
                       to_int(plane) - sheaf * USEA_SHEAF_CELLS;
    const wfloat inverse = 1.0f / angle, onward = wfract(plane), farther = wfract(node), wider = wfract(row);
    wvec3 once = zero3(), more = zero3();
    for (cell_walk walk = walk_cells(cells, cells >= 0); next_cell(&walk);) {
        const corner_weights weight = weigh_corners(pick(walk.lanes, inverse, 0.0f), farther, wider);
        const int at = walk.cell % USEA_PACKET;
        for (int corner = 0; corner < 4; corner++) {
            const usea_fan_node *from =
                &fan->nodes[walk.cell / USEA_PACKET + corner / 2 * FAN_NODES + corner % 2];
            const wfloat next = weight.at[corner] * onward, own = weight.at[corner] - next;
            once = along3(along3(once, colour_in_plane(from->shafts, at), own),
                          colour_in_plane(from->shafts, at + 1), next);
            more = along3(along3(more, colour_in_plane(from->glow, at), own),
                          colour_in_plane(from->glow, at + 1), next);
        }
    }
    const wfloat within = core * inverse * inverse;
    *shafts = along3(*shafts, once, 1.0f + fan->peak_gain * within);
    /* Light that has turned more often has a blunter peak. */
    *glow = along3(*glow, more, 1.0f + 0.5f * (1.0f + fan->peak_gain) * within);
}

#endif
