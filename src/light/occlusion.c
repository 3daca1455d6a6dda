#include "light/occlusion.h"

#include "base/error.h"
#include "base/numbers.h"
#include "light/probes.h"
#include "light/shot.h"

static double brightness(const water_bands *water, const float bands[USEA_MAX_BANDS]) {
    double sum = 1e-30;
    for (int k = 0; k < water->count; k++)
        sum += fmaxf(luminance(wide3(water->band[k].to_rgb))[0], 0) * bands[k];
    return sum;
}

static double brightness_at(const usea_shot *shot, usea_profile profile, double depth) {
    float bands[USEA_MAX_BANDS];
    usea_profile_at(shot->field, profile, depth, bands);
    return brightness(&shot->sun.water, bands);
}

static double irradiance_at(const usea_shot *shot, double facing, double depth) {
    usea_profile irradiance;
    usea_field_irradiance(shot->field, (dvec3){0, 0, facing}, irradiance);
    return brightness_at(shot, irradiance, depth);
}

/* On a level plane; with `glow`, also what was scattered too little to leave the shadows. */
static double beam_at(const usea_shot *shot, double depth, bool glow) {
    float bands[USEA_MAX_BANDS];
    for (int k = 0; k < shot->sun.water.count; k++) {
        const water_band *band = &shot->sun.water.band[k];
        bands[k] = band->beam *
                   (float)exp(((glow ? band->glow : 0) - band->extinction) * depth * shot->sun.space.secant);
    }
    return brightness(&shot->sun.water, bands);
}

/* Directions spiral out from the sun, and crowd around it, where most of the diffuse light is. */
static void choose_directions(usea_shot *shot) {
    usea_occlusion *occlusion = &shot->occlusion;
    const double depth =
        fmin(0.5 - fmin(shot->scene->camera.look_at[2], shot->lens.position.z), shot->floor_depth);
    const double from_above = irradiance_at(shot, 1, depth), from_below = irradiance_at(shot, -1, depth),
                 beam = beam_at(shot, depth, false);
    occlusion->beam = (float)(beam * shot->sun.space.secant);
    occlusion->from_above = (float)from_above;
    occlusion->from_below = (float)from_below;
    const water_band *typical = &shot->typical;
    const double absorption = typical->extinction - typical->particles - typical->molecules;
    const dvec3 axis = precise(shot->sun.space.in_water),
                sideways = {-shot->sun.space.heading_y, shot->sun.space.heading_x, 0};
    for (int i = 0; i < USEA_PROBE_DIRECTIONS; i++) {
        double polar[3];
        for (int j = 0; j < 3; j++) polar[j] = USEA_PI * pow((i + j / 2.0) / USEA_PROBE_DIRECTIONS, 1.7);
        const double turn = 2 * USEA_PI * (sqrt(2) - 1) * i;
        const dvec3 look = dalong(dalong(dscale(axis, cos(polar[1])), sideways, sin(polar[1]) * cos(turn)),
                                  dcross(axis, sideways), sin(polar[1]) * sin(turn));
        usea_profile radiances, sources;
        usea_field_look(shot->field, look, radiances, sources);
        const double radiance = brightness_at(shot, radiances, depth);
        const double ior = shot->sun.space.ior, rise = sqrt(fmax(1 - ior * ior * (1 - look.z * look.z), 0));
        occlusion->directions[i] = (usea_probe_direction){
            .look = vec3_of(look),
            .in_air = vec3_of((dvec3){look.x * ior, look.y * ior, look.z > 0 ? rise : 0}),
            .weight = (float)(radiance / from_above * (cos(polar[0]) - cos(polar[2]))),
            .fade = (float)fmax(
                0.5 * (typical->extinction - typical->forward - absorption * look.z * shot->sun.space.secant),
                0),
            .free_path = (float)(-log(usea_fract(0.5 + i * (sqrt(3) - 1)) * 0.9 + 0.05) /
                                 fmax(typical->extinction - typical->forward, 1e-3)),
            .skyward = (float)usea_smoothstep(0.5, 0.8, look.z),
            .per_irradiance = (float)(1 / (USEA_PI * radiance))};
    }
    const double floor_depth = isfinite(shot->floor_depth) ? shot->floor_depth : depth;
    const double on_floor = irradiance_at(shot, 1, floor_depth) + beam_at(shot, floor_depth, false);
    occlusion->floor_sunlit = (float)usea_clamp(beam_at(shot, floor_depth, true) / on_floor, 0.3, 1);
}

usea_status usea_occlusion_find(usea_shot *shot, usea_error *err) {
    usea_occlusion *occlusion = &shot->occlusion;
    occlusion->open = !usea_world_bounds(shot->world);
    if (occlusion->open) return USEA_OK;
    const usea_size size = shot->scene->image;
    occlusion->spacing = USEA_BLOCK_SIDE *
                         (int)ceil(hypot(size.width, size.height) / (shot->effort->probes * USEA_BLOCK_SIDE));
    occlusion->columns = usea_ceil_div(size.width, occlusion->spacing) + 1;
    occlusion->rows = usea_ceil_div(size.height, occlusion->spacing) + 1;
    occlusion->water_columns = shot->veil.columns / 2 + 1;
    occlusion->water_rows = shot->veil.rows / 2 + 1;
    const int water_columns = occlusion->water_columns * occlusion->water_rows;
    if (!usea_reserve(shot->context, &occlusion->solid_probes,
                      (size_t)occlusion->columns * (size_t)occlusion->rows * sizeof(usea_solid_probe)) ||
        !usea_reserve(shot->context, &occlusion->water_probes,
                      (size_t)water_columns * sizeof(usea_water_probes)))
        return usea_out_of_memory(err);
    choose_directions(shot);
    const usea_occlusion_jobs *jobs = USEA_PICK_VARIANT(shot->context, usea_occlusion_jobs_for);
    usea_parallel(shot->context, jobs->probe_solids, shot, occlusion->rows);

    usea_parallel(shot->context, jobs->probe_water, shot, water_columns);
    usea_pool_probes(shot);
    return USEA_OK;
}

void usea_water_openness(const usea_occlusion *occlusion, int column, int row,
                         float openness[USEA_VEIL_NODES]) {
    for (int node = 0; node < USEA_VEIL_NODES; node++) openness[node] = occlusion->open;
    for (int corner = 0; corner < 4 && !occlusion->open; corner++) {
        const usea_water_probes *probes = (const usea_water_probes *)occlusion->water_probes.data +
                                          (ptrdiff_t)((row + corner / 2) / 2) * occlusion->water_columns +
                                          (column + corner % 2) / 2;
        for (int node = 0; node < USEA_VEIL_NODES; node++) {
            const int nearer = usea_imax(node - 2, 0) / USEA_PROBE_NODES,
                      farther = usea_imin(nearer + 1, USEA_PACKET - 1);
            const float past = (float)(usea_imax(node - 2, 0) % USEA_PROBE_NODES) / USEA_PROBE_NODES;
            openness[node] += 0.25f * (probes->openness[nearer] +
                                       past * (probes->openness[farther] - probes->openness[nearer]));
        }
    }
}
