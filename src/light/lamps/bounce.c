#include "light/lamps/bounce.h"

#include "base/error.h"
#include "base/numbers.h"
#include "light/shot.h"

/* Integrates the coarse columns around a row of the veil's, and adds them to it. */
static void add_to_veil(void *arg, int row, int worker) {
    (void)worker;
    const usea_shot *shot = arg;
    const usea_bounce *bounce = &shot->lamps.bounce;
    for (int x = 0; x < shot->veil.columns; x++) {
        usea_veil_column *column =
            (usea_veil_column *)shot->veil.table.data + (ptrdiff_t)row * shot->veil.columns + x;
        usea_bounce_column mean = {0};
        for (int corner = 0; corner < 4; corner++) {
            const usea_bounce_column *from = (const usea_bounce_column *)bounce->columns.data +
                                             (ptrdiff_t)((row + corner / 2) / 2) * bounce->columns_across +
                                             (x + corner % 2) / 2;
            for (int c = 0; c < 3; c++)
                for (int i = 0; i < USEA_PACKET; i++) mean.rgb[c][i] += 0.25f * from->rgb[c][i];
        }
        float sums[3] = {0};
        for (int node = 1; node < USEA_VEIL_NODES; node++) {
            const float place = fminf(((float)node - 0.5f) / USEA_PROBE_NODES, USEA_PACKET - 1.001f);
            const int before = (int)place;
            for (int c = 0; c < 3; c++) {
                const float *source = &mean.rgb[c][before];
                sums[c] += (source[0] + (source[1] - source[0]) * (place - (float)before)) *
                           (shot->veil.ranges[node] - shot->veil.ranges[node - 1]);
                column->values[USEA_VEIL_LIGHT + c][node] += sums[c];
            }
        }
    }
}

usea_status usea_bounce_light(usea_shot *shot, usea_error *err) {
    usea_bounce *bounce = &shot->lamps.bounce;
    const usea_bounce_jobs *jobs = USEA_PICK_VARIANT(shot->context, usea_bounce_jobs_for);
    const int probes = shot->occlusion.open ? 0 : shot->occlusion.columns * shot->occlusion.rows;
    bounce->columns_across = shot->veil.columns / 2 + 1;
    const int columns = bounce->columns_across * (shot->veil.rows / 2 + 1);
    usea_patch *patches = usea_reserve(shot->context, &bounce->patches,
                                       (size_t)shot->scene->lamp_count * USEA_LAMP_PATCHES * sizeof *patches);
    if (!patches || !usea_reserve(shot->context, &bounce->probes, (size_t)probes * sizeof(usea_lamp_probe)) ||
        !usea_reserve(shot->context, &bounce->columns, (size_t)columns * sizeof(usea_bounce_column)))
        return usea_out_of_memory(err);
    for (int k = 0; k < shot->sun.water.count; k++) {
        /* A patch shines so widely that about half of what turns wide is made up by other light. */
        const water_band *band = &shot->sun.water.band[k];
        bounce->fade[k] = 0.5f * (shot->lamps.spread->absorption[k] + band->extinction - band->forward);
    }
    usea_parallel(shot->context, jobs->find_patches, shot, shot->lamps.count * USEA_PATCH_SIDE);
    bounce->count = 0;
    for (int i = 0; i < shot->lamps.count * USEA_LAMP_PATCHES; i++)
        if (patches[i].size_squared > 0) patches[bounce->count++] = patches[i];
    usea_parallel(shot->context, jobs->light_probes, shot, usea_ceil_div(probes, USEA_PACKET));
    if (!bounce->count) return USEA_OK;
    usea_parallel(shot->context, jobs->light_water, shot, columns);
    usea_parallel(shot->context, add_to_veil, shot, shot->veil.rows);
    return USEA_OK;
}
