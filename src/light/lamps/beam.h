/* One lamp's beam as scattering spreads it, by distance and by angle from its axis. Index angles by
 * phase_node. */
#ifndef USEA_LIGHT_LAMPS_BEAM_H
#define USEA_LIGHT_LAMPS_BEAM_H

#include "kernels/lamp.h"
#include "light/cells.h"
#include "light/lamps/spread.h"

#include <stdalign.h>

typedef struct usea_beam_tables {
    /* What the tables were made for. */
    float outer_cosine, fade_gain;
    unsigned revision;
    /* The beam around each ring. The sides are toward the axis, and over the sine of the angle to it. */
    alignas(64) float rings[RING_TERMS][PHASE_NODES];
    /* usea_spread's moments for this beam, less ring 0. */
    float moments[LAMP_RADII][PHASE_NODES][USEA_MOMENTS][MOST_BANDS];
} usea_beam_tables;

typedef struct usea_lit_lamp {
    lamp_light light;
    float half_angle;            /* Radians; pi for a point lamp. */
    float intensity[MOST_BANDS]; /* On the axis. */
    usea_beam_tables *tables;
} usea_lit_lamp;

/* The rest is for vector code. */

void USEA_VARIANT(usea_beam_tabulate)(const usea_lit_lamp *lamp, const usea_spread *spread);

/* Points as a lamp sees them. */
typedef struct lamp_sight {
    wvec3 outward;
    wfloat radius, off_axis; /* The second is a cosine. */
    wfloat beam;
} lamp_sight;

KERNEL lamp_sight sight_from(const usea_lit_lamp *lamp, wvec3 point) {
    const wvec3 offset = sub3(point, wide3(lamp->light.position));
    lamp_sight sight = {.radius = wsqrt(dot3(offset, offset) + 1e-8f)};
    sight.outward = scale3(offset, 1.0f / sight.radius);
    sight.off_axis = dot3(sight.outward, wide3(lamp->light.axis));
    sight.beam = lamp_beam(&lamp->light, sight.off_axis);
    return sight;
}

/* Irradiance in each band. */
typedef struct lamp_irradiance {
    wfloat direct[MOST_BANDS], scattered[MOST_BANDS];
} lamp_irradiance;

/* Adds a lamp's light on planes. `seen` is how much of the lamp they see, and `glow_seen` of the glow around
 * it. Scattered light is taken as one flow, with the rest of it even in all directions. */
KERNEL void add_irradiance(const usea_lit_lamp *lamp, const usea_spread *spread, const lamp_sight *sight,
                           wvec3 normal, wbool live, wfloat seen, wfloat glow_seen, lamp_irradiance *sum) {
    const int bands = spread->water.count;
    const wfloat facing = -dot3(normal, sight->outward),
                 facing_side = -dot3(normal, wide3(lamp->light.axis)) - facing * sight->off_axis;
    const wfloat sharp = sight->beam * seen * wmax(facing, 0.0f),
                 sine_squared = wmax(1.0f - sight->off_axis * sight->off_axis, 0.0f);
    const wfloat radius = radius_node(&spread->radii, sight->radius),
                 angle = phase_node(sight->outward, wide3(lamp->light.axis));
    const wint cells = to_int(radius) * PHASE_NODES + to_int(angle);
    const wfloat farther = wfract(radius), wider = wfract(angle),
                 dilution = 1.0f / (sight->radius * sight->radius);
    for (cell_walk walk = walk_cells(cells, live); next_cell(&walk);) {
        const int node = walk.cell / PHASE_NODES;
        const float(*near)[MOST_BANDS] =
            (const float(*)[MOST_BANDS])lamp->tables->moments[node][walk.cell % PHASE_NODES];
        const float(*far)[MOST_BANDS] = near + (ptrdiff_t)PHASE_NODES * USEA_MOMENTS;
        const corner_weights weight = weigh_corners(pick(walk.lanes, dilution, 0.0f), wider, farther);
        for (int k = 0; k < bands; k++) {
            wfloat moment[USEA_MOMENTS];
            for (int i = 0; i < USEA_MOMENTS; i++)
                moment[i] = weight.at[0] * near[i][k] + weight.at[1] * near[USEA_MOMENTS + i][k] +
                            weight.at[2] * far[i][k] + weight.at[3] * far[USEA_MOMENTS + i][k];
            const wfloat flow = wsqrt(moment[USEA_OUTFLOW] * moment[USEA_OUTFLOW] +
                                      moment[USEA_SIDEFLOW] * moment[USEA_SIDEFLOW] * sine_squared);
            const wfloat core = (weight.at[0] + weight.at[1]) * spread->moments[node][0][USEA_FLUENCE][k] +
                                (weight.at[2] + weight.at[3]) * spread->moments[node + 1][0][USEA_FLUENCE][k];
            const wfloat lit =
                glow_seen * wmax(moment[USEA_OUTFLOW] * facing + moment[USEA_SIDEFLOW] * facing_side, 0.0f) +
                0.25f * wmax(moment[USEA_FLUENCE] - flow, 0.0f) + sharp * core;
            sum->scattered[k] += lit * lamp->intensity[k] * wexp(-spread->absorption[k] * sight->radius);
        }
    }
    if (!any_lane(both(live, sharp > 0.0f))) return;
    for (int k = 0; k < bands; k++)
        sum->direct[k] += pick(live, sharp * dilution, 0.0f) * lamp->intensity[k] *
                          wexp(-spread->water.band[k].extinction * sight->radius);
}

#endif
