/* Reads the coarse grids that lie over the picture. For vector code only. */
#ifndef USEA_LIGHT_GRIDS_H
#define USEA_LIGHT_GRIDS_H

#include "light/cells.h"
#include "light/view.h"

/* Where a block lies in a coarser grid with `spacing` pixels between its points. */
typedef struct grid_place {
    int x, y;
    wfloat right, below;
} grid_place;

KERNEL grid_place place_in_grid(const usea_samples *samples, int at, int spacing) {
    const int x = samples->block_x * USEA_BLOCK_SIDE / spacing,
              y = samples->block_y * USEA_BLOCK_SIDE / spacing;
    const float per_pixel = 1.0f / (float)spacing;
    return (grid_place){x, y, wload(samples->x + at) * per_pixel - (float)x,
                        wload(samples->y + at) * per_pixel - (float)y};
}

/* The four probes around some pixels on solids. Returns the weight that is left over, which is all of it on a
 * solid too thin for any probe. */
KERNEL wfloat weigh_probes(const usea_shot *shot, const usea_samples *samples, const usea_hits *hits, int at,
                           ptrdiff_t index[4], wfloat weight[4]) {
    const usea_occlusion *occlusion = &shot->occlusion;
    const grid_place place = place_in_grid(samples, at, occlusion->spacing);
    const wint id = wload_int(hits->id + at);
    const wfloat range = wload(hits->range + at),
                 reach = range * (shot->lens.spread * (float)occlusion->spacing) + 1e-6f;
    const wvec3 point = scale3(load3(samples->rays.direction, at), range),
                normal = probe_normal(load3(hits->normal, at), id);
    const corner_weights corners = weigh_corners(wide(1.0f), place.right, place.below);
    wfloat all = wide(1e-4f);
    for (int i = 0; i < 4; i++) {
        index[i] = (ptrdiff_t)(place.y + i / 2) * occlusion->columns + place.x + i % 2;
        weight[i] =
            corners.at[i] * probe_likeness((const usea_solid_probe *)occlusion->solid_probes.data + index[i],
                                           point, normal, id, reach);
        all += weight[i];
    }
    const wfloat share = 1.0f / all;
    for (int i = 0; i < 4; i++) weight[i] *= share;
    return 1e-4f * share;
}

#endif
