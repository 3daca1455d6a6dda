#include "light/lamps.h"

#include "base/error.h"
#include "base/numbers.h"
#include "light/shot.h"
#include "scene/lamps.h"

static void list_lamps(usea_shot *shot) {
    usea_lamps *lamps = &shot->lamps;
    lamps->count = 0;
    for (int i = 0; i < shot->scene->lamp_count; i++) {
        usea_lit_lamp lamp = {.light = usea_lamp_of(&shot->scene->lamps[i], &shot->lens)};
        if (dlength(precise(lamp.light.intensity)) == 0) continue;
        lamp.half_angle = acosf(fmaxf(lamp.light.outer_cosine, -1));
        for (int k = 0; k < shot->sun.water.count; k++)
            lamp.intensity[k] = band_of(&shot->sun.water.band[k], wide3(lamp.light.intensity))[0];
        lamps->lamps[lamps->count++] = lamp;
    }
}

/* Metres, beyond which a lamp's light does not matter. */
static double farthest_of(const water_bands *water) {
    double slowest = INFINITY;
    for (int k = 0; k < water->count; k++)
        slowest = fmin(slowest, water->band[k].extinction - water->band[k].forward);
    return usea_clamp(8 / fmax(slowest, 1e-9), 0.1, 400);
}

static bool same_water(const water_bands *a, const water_bands *b) {
    bool same = a->count == b->count;
    for (int k = 0; same && k < a->count; k++)
        same = a->band[k].extinction == b->band[k].extinction &&
               a->band[k].particles == b->band[k].particles && a->band[k].molecules == b->band[k].molecules;
    return same;
}

static usea_status update_spread(usea_shot *shot, const usea_phase *phase, usea_error *err) {
    usea_lamps *lamps = &shot->lamps;
    if (!lamps->spread) lamps->spread = usea_alloc(shot->context, 1, sizeof *lamps->spread);
    usea_spread *spread = lamps->spread;
    if (!spread) return usea_out_of_memory(err);
    const bool same_phase = phase->kind == lamps->phase.kind && phase->anisotropy == lamps->phase.anisotropy,
               current = same_phase && same_water(&spread->water, &shot->sun.water);
    spread->water = shot->sun.water;
    if (current) return USEA_OK;
    if (!same_phase) {
        memset(&spread->walks, 0, sizeof spread->walks);
        USEA_PICK_VARIANT(shot->context, usea_walker_for)->walk(phase, &spread->walks);
    }
    double fastest = 0;
    for (int k = 0; k < spread->water.count; k++) {
        const water_band *band = &spread->water.band[k];
        spread->absorption[k] = fmaxf(band->extinction - band->particles - band->molecules, 0);
        fastest = fmax(fastest, band->particles);
    }
    const double bias = usea_clamp(0.5 / fmax(fastest, 1e-9), 1e-3, 20);
    spread->radii = (lamp_radii){
        (float)bias, (float)((LAMP_RADII - 1) / log2(1 + 2 * farthest_of(&spread->water) / bias))};
    usea_parallel(shot->context, USEA_PICK_VARIANT(shot->context, usea_spread_pass)->job, spread, LAMP_RADII);
    lamps->phase = *phase;
    lamps->revision++;
    return USEA_OK;
}

/* From how fast the light scattered once grows with the circle around a lamp, at `angle`. */
static double peak_gain_of(const usea_phase *phase, double angle) {
    enum { PLACES = 32 };
    double within[2] = {0};
    for (int i = 0; i < 2 * PLACES; i++)
        within[i / PLACES] +=
            usea_phase_share(phase, angle * (i < PLACES ? 0.5 : 1) * PLACES / (i % PLACES + 0.5));
    return 2 / usea_clamp(log2(within[1] / within[0]), 0.25, 1) - 1;
}

static usea_status fill_fans(usea_shot *shot, usea_error *err) {
    usea_lamps *lamps = &shot->lamps;
    const usea_size size = shot->scene->image;
    /* Each of many lamps is a smaller part of the picture. */
    const double planes = fmin(0.8 * shot->effort->shaft_planes, 100 + hypot(size.width, size.height) / 2) /
                          cbrt(fmax(shot->scene->lamp_count / 2.0, 1));
    const float peak_gain = (float)peak_gain_of(&lamps->phase, fmin(3 * shot->lens.spread, 0.1));
    int rows = 0, sheaves = 0;
    size_t sheaf_rows = 0;
    for (int i = 0; i < lamps->count; i++) {
        usea_fan *fan = &lamps->fans[i];
        usea_fan_plan(&lamps->lamps[i], &shot->lens, size, planes, farthest_of(&shot->sun.water), fan);
        fan->peak_gain = peak_gain;
        rows += fan->rows;
        sheaves += fan->sheaves;
        sheaf_rows += (size_t)fan->rows * (size_t)fan->sheaves;
    }
    usea_fan_step *steps =
        usea_reserve(shot->context, &lamps->steps, (size_t)rows * FAN_NODES * sizeof *steps);
    usea_fan_node *nodes = usea_reserve(shot->context, &lamps->nodes, sheaf_rows * FAN_NODES * sizeof *nodes);
    if (!steps || !nodes ||
        !usea_reserve(shot->context, &lamps->sheaves,
                      (size_t)usea_context_threads(shot->context) * sizeof(usea_sheaf)))
        return usea_out_of_memory(err);
    for (usea_fan *fan = lamps->fans; fan < lamps->fans + lamps->count; fan++) {
        fan->steps = steps;
        fan->nodes = nodes;
        steps += (ptrdiff_t)fan->rows * FAN_NODES;
        nodes += (ptrdiff_t)fan->rows * fan->sheaves * FAN_NODES;
    }
    const usea_lamp_jobs *jobs = USEA_PICK_VARIANT(shot->context, usea_lamp_jobs_for);
    usea_parallel(shot->context, jobs->weigh_row, shot, rows);
    usea_parallel(shot->context, jobs->sum_sheaf, shot, sheaves);
    return USEA_OK;
}

usea_status usea_lamps_light(usea_shot *shot, const usea_phase *phase, usea_error *err) {
    usea_lamps *lamps = &shot->lamps;
    list_lamps(shot);
    if (!lamps->count) return USEA_OK;
    USEA_TRY(update_spread(shot, phase, err));
    const size_t had = lamps->tables.capacity;
    usea_beam_tables *tables =
        usea_reserve(shot->context, &lamps->tables, (size_t)shot->scene->lamp_count * sizeof *tables);
    if (!tables) return usea_out_of_memory(err);
    if (lamps->tables.capacity != had) memset(tables, 0, lamps->tables.capacity);
    for (int i = 0; i < lamps->count; i++) lamps->lamps[i].tables = &tables[i];
    usea_parallel(shot->context, USEA_PICK_VARIANT(shot->context, usea_lamp_jobs_for)->prepare, shot,
                  lamps->count);
    USEA_TRY(fill_fans(shot, err));
    USEA_TRY(usea_bounce_light(shot, err));
    lamps->level = USEA_PICK_VARIANT(shot->context, usea_lamp_jobs_for)->meter(shot);
    return USEA_OK;
}

void usea_lamps_free(usea_context *context, usea_lamps *lamps) {
    usea_buffer *buffers[] = {&lamps->tables,        &lamps->steps,          &lamps->nodes,
                              &lamps->sheaves,       &lamps->bounce.patches, &lamps->bounce.probes,
                              &lamps->bounce.columns};
    for (int i = 0; i < USEA_COUNT(buffers); i++) usea_buffer_free(context, buffers[i]);
    usea_free(context, lamps->spread);
}

dvec3 usea_lamps_card(const usea_shot *shot) {
    /* Metres of water between lamp, card and camera, for the card's colour. */
    const double path = 5;
    const double whiter = 4; /* Than a typical subject. */
    const usea_lamps *lamps = &shot->lamps;
    if (!usea_has_lamps(shot)) return (dvec3){0};
    dvec3 rgb = {0};
    for (int k = 0; k < shot->sun.water.count; k++) {
        double light = 0;
        for (int i = 0; i < lamps->count; i++) light += lamps->lamps[i].intensity[k];
        rgb = dalong(rgb, precise(shot->sun.water.band[k].to_rgb),
                     light * exp(-fmin(lamps->spread->absorption[k] * path, 3)));
    }
    return dscale(rgb, whiter * lamps->level / fmax(luminance(wide3(vec3_of(rgb)))[0], 1e-30));
}
