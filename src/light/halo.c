#include "light/halo.h"

#include "base/error.h"
#include "base/numbers.h"
#include "light/shot.h"

/* The share of scattering that the camera sees displaced by less than `angle`. A turn made near the solid
 * displaces it less than one made near the camera. */
static double share_within(const usea_phase *phase, double angle) {
    enum { PLACES = 8 };
    double sum = 0;
    for (int i = 0; i < PLACES; i++)
        sum += usea_phase_share(phase, fmin(angle * PLACES / (i + 0.5), USEA_FORWARD_ANGLE));
    return sum / PLACES;
}

/* Of the light scattered only forward, the share whose every turn was among the `narrow` ones. */
static double all_narrow(double narrow, double forward, int node) {
    const double place = fmin(node / (USEA_HALO_NODES - 1.0), 0.97),
                 events = fmax(2 * place / (1 - place), 1e-3);
    return expm1(events * narrow) / expm1(events * forward);
}

usea_status usea_halo_plan(usea_shot *shot, const usea_phase *phase, usea_error *err) {
    usea_halo *halo = &shot->halo;
    const double forward = usea_phase_share(phase, USEA_FORWARD_ANGLE);
    double angle = 2.5 * shot->lens.spread, before = share_within(phase, angle);
    halo->scattering = shot->typical.particles;
    for (int i = 0; i < USEA_HALO_NODES; i++) halo->sharp[i] = (float)all_narrow(before, forward, i);
    size_t texels = 0;
    halo->level_count = 0;
    for (int width = shot->blocks_x, height = shot->blocks_y; before < forward || !halo->level_count;
         width = (width + 1) / 2, height = (height + 1) / 2) {
        usea_halo_level *level = &halo->levels[halo->level_count++];
        angle *= 2;
        const double within =
            width * height == 1 || angle > USEA_FORWARD_ANGLE ? forward : share_within(phase, angle);
        *level = (usea_halo_level){.width = width, .height = height};
        for (int i = 0; i < USEA_HALO_NODES; i++)
            level->share[i] = (float)((all_narrow(within, forward, i) - all_narrow(before, forward, i)) /
                                      fmax(1 - halo->sharp[i], 1e-6));
        texels += (size_t)width * (size_t)height;
        before = within;
    }
    usea_halo_texel *next = usea_reserve(shot->context, &halo->memory, texels * sizeof *next);
    if (!next) return usea_out_of_memory(err);
    for (int i = 0; i < halo->level_count; i++) {
        halo->levels[i].texels = next;
        next += (ptrdiff_t)halo->levels[i].width * halo->levels[i].height;
    }
    return USEA_OK;
}

void usea_halo_blur(usea_context *context, usea_halo *halo) {
    const usea_halo_jobs *jobs = USEA_PICK_VARIANT(context, usea_halo_jobs_for);
    usea_halo_step step = {halo, 0};
    while (++step.level < halo->level_count)
        usea_parallel(context, jobs->shrink, &step, halo->levels[step.level].height);
    while (--step.level >= 0) usea_parallel(context, jobs->spread, &step, halo->levels[step.level].height);
}
