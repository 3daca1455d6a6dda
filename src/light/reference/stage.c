#include "light/reference/stage.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/camera.h"
#include "scene/lamps.h"

static const double SMALLEST_SUN_DEGREES = 0.05; /* A point could never be seen. */

static double versine(double angle) {
    return 2 * pow(sin(angle / 2), 2);
}

/* A NULL `phase` is pure water's. */
static void tabulate(const usea_phase *phase, usea_stage_phase *table) {
    for (int i = 0; i < USEA_COUNT(table->values); i++) {
        const double angle = 2 * atan(exp2(USEA_PHASE_OCTAVES * ((double)i / USEA_PHASE_STEPS - 0.5)));
        table->values[i] = (float)(phase ? usea_phase_at(phase, angle) : usea_molecular_phase_at(angle));
        if (phase) table->means[i] = (float)(usea_phase_share(phase, angle) / (2 * USEA_PI * versine(angle)));
    }
    for (int i = 0; i < USEA_COUNT(table->turns); i++) {
        const double share = fmin((double)i / USEA_TURN_STEPS, 1);
        table->turns[i] =
            (float)versine(phase ? usea_phase_angle(phase, share) : usea_molecular_phase_angle(share));
    }
}

static void set_water(usea_stage *stage, const usea_optics *optics) {
    stage->optics = *optics;
    stage->least_absorption = stage->least_extinction = INFINITY;
    for (int b = 0; b < optics->bands; b++) {
        stage->extinction[b] = optics->absorption[b] + optics->scattering[b];
        stage->least_absorption = fminf(stage->least_absorption, optics->absorption[b]);
        stage->least_extinction = fminf(stage->least_extinction, stage->extinction[b]);
        stage->scatters |= optics->scattering[b] > 0;
    }
    tabulate(&optics->phase, &stage->particles);
    tabulate(NULL, &stage->molecules);
}

/* Of the surface's height, or of one of its derivatives along the waves. */
typedef struct spread {
    double deviation, bound;
} spread;

static spread spread_of(const usea_sea *sea, int derivative) {
    double sum = 0, variance = 0;
    for (int i = 0; i < sea->count; i++) {
        const double size = sea->waves[i].amplitude * pow(sea->waves[i].k, derivative);
        sum += size;
        variance += size * size / 2;
    }
    return (spread){sqrt(variance), fmin(sum, (4.5 - derivative) * sqrt(variance))};
}

static void set_waves(usea_stage *stage, const usea_sea *sea) {
    stage->wave_count = sea->count;
    for (int i = 0; i < sea->count; i++) {
        const usea_sine *w = &sea->waves[i];
        const double turn = 2 * USEA_PI,
                     here = w->kx * stage->lens.position.x + w->ky * stage->lens.position.y;
        stage->waves[i] = (usea_stage_wave){
            (float)(w->kx / turn), (float)(w->ky / turn),         (float)usea_fract((here + w->phase) / turn),
            (float)w->amplitude,   (float)(w->amplitude * w->kx), (float)(w->amplitude * w->ky)};
    }
    stage->highest = (float)spread_of(sea, 0).bound + 1e-3f;
    stage->steepest = (float)spread_of(sea, 1).bound;
    stage->curvature = (float)spread_of(sea, 2).bound;
}

static void to_bands(const usea_optics *optics, const double rgb[3], float bands[USEA_MAX_BANDS]) {
    for (int b = 0; b < optics->bands; b++)
        for (int c = 0; c < 3; c++) bands[b] += (float)(optics->from_rgb[b][c] * rgb[c]);
}

static void set_sun(usea_stage *stage, const usea_sun *sun, const usea_sea *sea) {
    stage->sunlit = sun->elevation > 0 && sun->irradiance[0] + sun->irradiance[1] + sun->irradiance[2] > 0;
    stage->beamed = stage->sunlit && stage->wave_count;
    if (!stage->sunlit) return;
    const double azimuth = usea_radians(sun->azimuth), ior = stage->optics.ior;
    const double up = sin(usea_radians(sun->elevation)), out = cos(usea_radians(sun->elevation));
    const double down = sqrt(fmax(1 - pow(out / ior, 2), 1e-12));
    stage->toward_sun = vec3_of((dvec3){out * cos(azimuth), out * sin(azimuth), up});
    stage->beam = vec3_of((dvec3){-out / ior * cos(azimuth), -out / ior * sin(azimuth), -down});
    stage->sun_versine = (float)versine(usea_radians(fmax(sun->diameter, SMALLEST_SUN_DEGREES) / 2));
    to_bands(&stage->optics, sun->irradiance, stage->sun);
    /* To first order in the surface's height and slope, on each axis. */
    const double by_slope = spread_of(sea, 1).deviation * sqrt(0.5) * (1 - up / (ior * down));
    stage->wander = (float)(spread_of(sea, 0).deviation * out / (ior * down) + 1e-3);
    stage->wander_rate = (float)(hypot(by_slope, usea_radians(sun->diameter) / (4 * ior)) / (down * down));
}

static usea_status set_lamps(usea_stage *stage, const usea_scene *scene, usea_error *err) {
    for (int i = 0; i < scene->lamp_count; i++) {
        usea_source source = {.lamp = usea_lamp_of(&scene->lamps[i], &stage->lens)};
        to_bands(&stage->optics, scene->lamps[i].intensity, source.intensity);
        stage->sources[stage->source_count++] = source;
        if (stage->optics.ior == 1) continue;
        if (source.lamp.position.z > 0)
            return usea_fail(err, USEA_ERR_VALUE,
                             "lamps.%d.position: the reference quality needs each lamp under the water", i);
        /* Past twelve absorption lengths, nothing comes back from the surface. */
        if (-(source.lamp.position.z + stage->lens.position.z) * stage->least_absorption > 12) continue;
        source.mirrored = true;
        source.lamp.position.z *= -1;
        source.lamp.axis.z *= -1;
        stage->sources[stage->source_count++] = source;
    }
    return USEA_OK;
}

usea_status usea_stage_set(usea_stage *stage, const usea_scene *scene, const usea_optics *optics,
                           const usea_sea *sea, usea_error *err) {
    stage->lens = usea_pinhole_of(&scene->camera, scene->image, optics->ior);
    stage->width = scene->image.width;
    stage->height = scene->image.height;
    stage->seed = (int)(usea_hash((uint64_t)scene->seed, 0) >> 35);
    set_water(stage, optics);
    if (optics->ior > 1) set_waves(stage, sea);
    set_sun(stage, &scene->sun, sea);
    usea_sky_of(scene, &stage->sky);
    return set_lamps(stage, scene, err);
}
