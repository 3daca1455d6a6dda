#include "light/veil.h"

#include "base/error.h"
#include "base/numbers.h"
#include "light/photo.h"

usea_status usea_veil_plan(usea_shot *shot, usea_error *err) {
    const double columns_on_diagonal = usea_shape_is_assumed(shot) ? 20 : 48;
    usea_veil *veil = &shot->veil;
    const usea_size size = shot->scene->image;
    veil->spacing =
        USEA_BLOCK_SIDE * (int)ceil(hypot(size.width, size.height) / (columns_on_diagonal * USEA_BLOCK_SIDE));
    veil->columns = usea_ceil_div(size.width, veil->spacing) + 1;
    veil->rows = usea_ceil_div(size.height, veil->spacing) + 1;

    double slowest = INFINITY, fastest = 0;
    for (int k = 0; k < shot->sun.water.count; k++) {
        const water_band *band = &shot->sun.water.band[k];
        slowest = fmin(slowest, band->extinction - band->forward);
        fastest = fmax(fastest, band->extinction);
    }
    /* Looking up, the light gains with range almost as fast as the view loses it. */
    const double farthest = usea_clamp(12 / fmax(slowest, 1e-9) - 2 * shot->lens.position.z, 1, 2e4);
    veil->range_bias = (float)usea_clamp(0.4 / fmax(fastest, 1e-9), 0.02, 1);
    veil->nodes_per_octave = (float)((USEA_VEIL_NODES - 1) / log2(1 + farthest / veil->range_bias));
    for (int i = 0; i < USEA_VEIL_NODES; i++)
        veil->ranges[i] = veil->range_bias * (exp2f((float)i / veil->nodes_per_octave) - 1);
    const size_t bytes = (size_t)veil->columns * (size_t)veil->rows * sizeof(usea_veil_column);
    return usea_reserve(shot->context, &veil->table, bytes) ? USEA_OK : usea_out_of_memory(err);
}

void usea_veil_fill(usea_shot *shot) {
    usea_parallel(shot->context, USEA_PICK_VARIANT(shot->context, usea_veil_pass)->job, shot,
                  shot->veil.columns * shot->veil.rows);
}
