#include "light/sunlight.h"

#include "base/numbers.h"

_Static_assert(MOST_BANDS == USEA_MAX_BANDS, "kernels hold all the bands");

double usea_mean_flux(const sun_space *space, const double slope_variance[2]) {
    enum { STEPS = 12 };
    double sum = 0, weights = 0;
    for (int i = -STEPS; i <= STEPS; i++) {
        const double sigmas = 3.6 * i / STEPS, weight = exp(-0.5 * sigmas * sigmas);
        const wfloat along = wide((float)(sigmas * sqrt(slope_variance[0])));
        sum += weight * refract_sun(space, along, wide((float)sqrt(slope_variance[1]))).z[0];
        weights += weight;
    }
    return sum / weights;
}

/* The share of the facets turned to the sun that other waves do not shade (Smith 1967). */
static double unshaded_share(double elevation, double slope_variance) {
    if (slope_variance <= 0) return 1;
    const double steepness = tan(elevation) / sqrt(2 * slope_variance);
    return 1 / (1 + 0.5 * (exp(-steepness * steepness) / (steepness * sqrt(USEA_PI)) - erfc(steepness)));
}

static void turn_sea(const usea_sea *sea, usea_sunlight *light) {
    light->sea = *sea;
    usea_sea_turn(&light->sea, light->space.heading_x, light->space.heading_y);
    light->slope_variance[0] = light->slope_variance[1] = 0;
    for (int i = 0; i < sea->count; i++) {
        const usea_sine wave = light->sea.waves[i];
        light->slope_variance[0] += (float)(0.5 * pow(wave.amplitude * wave.kx, 2));
        light->slope_variance[1] += (float)(0.5 * pow(wave.amplitude * wave.ky, 2));
    }
}

static vec3 colour_of(const float rgb[3]) {
    return (vec3){rgb[0], rgb[1], rgb[2]};
}

static void fill_bands(const usea_optics *optics, dvec3 level_irradiance, water_bands *water) {
    const float forward = (float)usea_phase_share(&optics->phase, USEA_FORWARD_ANGLE);
    const float glow = (float)usea_phase_share(&optics->phase, USEA_GLOW_ANGLE);
    water->count = optics->bands;
    for (int k = 0; k < optics->bands; k++) {
        const float particles = optics->scattering[k] - optics->molecular[k];
        water->band[k] = (water_band){.extinction = optics->absorption[k] + optics->scattering[k],
                                      .particles = particles,
                                      .molecules = optics->molecular[k],
                                      .forward = forward * particles,
                                      .glow = glow * particles,
                                      .from_rgb = colour_of(optics->from_rgb[k]),
                                      .to_rgb = colour_of(optics->to_rgb[k])};
        water->band[k].beam = (float)ddot(precise(water->band[k].from_rgb), level_irradiance);
    }
}

void usea_sunlight_of(const usea_sun *sun, const usea_sea *sea, const usea_optics *optics,
                      usea_sunlight *light) {
    light->shines = sun->elevation > 0 && dlength(dvec3_of(sun->irradiance)) > 0;
    const double elevation = usea_radians(sun->elevation > 0 ? fmax(sun->elevation, 0.05) : 90),
                 ior = optics->ior;
    const double x = cos(usea_radians(sun->azimuth)), y = sin(usea_radians(sun->azimuth));
    const double sine = cos(elevation) / ior, cosine = sqrt(1 - sine * sine);
    light->space =
        (sun_space){.in_air = vec3_of((dvec3){x * cos(elevation), y * cos(elevation), sin(elevation)}),
                    .in_water = vec3_of((dvec3){x * sine, y * sine, cosine}),
                    .heading_x = (float)-x,
                    .heading_y = (float)-y,
                    .shear = (float)(sine / cosine),
                    .secant = (float)(1 / cosine),
                    .ior = optics->ior};
    /* How far the refracted beam turns for each radian that the incident one does, in their plane. */
    const double follows = sin(elevation) / (ior * cosine);
    light->disc_radius = (float)(usea_radians(sun->diameter) / 2);
    light->disc_deviation[0] = (float)(light->disc_radius / 2 * follows / (cosine * cosine));
    light->disc_deviation[1] = (float)(light->disc_radius / 2 / (ior * cosine));
    light->slope_gain[0] = (float)((1 - follows) / (cosine * cosine));
    light->slope_gain[1] = (float)(1 - follows);
    turn_sea(sea, light);

    const double variance[2] = {light->slope_variance[0], light->slope_variance[1]};
    light->entering =
        (float)(usea_mean_flux(&light->space, variance) * unshaded_share(elevation, variance[0]));
    fill_bands(optics, dscale(dvec3_of(sun->irradiance), light->shines ? light->entering : 0), &light->water);
}

/* exp(-x) I0(x), by its series and its asymptote. */
static double scaled_bessel(double x) {
    if (x > 6) return (1 + 1 / (8 * x) + 9 / (128 * x * x)) / sqrt(2 * USEA_PI * x);
    double sum = 1, term = 1;
    for (int i = 1; i < 10; i++) sum += term *= x * x / (4 * i * i);
    return sum * exp(-x);
}

/* Convolves the phase function with a round Gaussian of `spread` radians, ring by ring. */
static void spread_phase(const usea_phase *phase, double spread, float table[PHASE_NODES]) {
    enum { RINGS = 70, RINGS_PER_SPREAD = 5 };
    double ring_share[RINGS], inside = 0;
    for (int i = 0; i < RINGS; i++) {
        ring_share[i] = usea_phase_share(phase, fmin((i + 1) * spread / RINGS_PER_SPREAD, USEA_PI)) - inside;
        inside += ring_share[i];
    }
    for (int node = 0; node < PHASE_NODES; node++) {
        const double angle = 2 * asin(pow(node / (PHASE_NODES - 1.0), 2)), sigmas = angle / spread;
        const double unspread = fmax(usea_smoothstep(5, 10, sigmas), usea_smoothstep(0.4, 0.8, angle));
        double sum = 0;
        for (int i = 0; i < RINGS && unspread < 1; i++) {
            const double ring = (i + 0.5) / RINGS_PER_SPREAD;
            sum += ring_share[i] * exp(-0.5 * pow(sigmas - ring, 2)) * scaled_bessel(sigmas * ring);
        }
        const double plain = unspread > 0 ? usea_phase_at(phase, angle) : 0;
        table[node] = (float)usea_mix(sum / (2 * USEA_PI * spread * spread), plain, unspread);
    }
}

void usea_sun_phases_update(usea_sun_phases *phases, const usea_sunlight *light, const usea_phase *phase) {
    const double cosine = 1 / light->space.secant,
                 disc = fmax(light->disc_radius / (2 * light->space.ior), 5e-4);
    const double waves = (pow(light->slope_gain[0] * cosine * cosine, 2) * light->slope_variance[0] +
                          pow(light->slope_gain[1] * cosine, 2) * light->slope_variance[1]) /
                         2;
    /* Even where the mean deviation is known, folds and short waves leave about half the spread. */
    const float spread[2] = {(float)sqrt(disc * disc + waves), (float)sqrt(disc * disc + 0.25 * waves)};
    if (spread[0] == phases->spread[0] && spread[1] == phases->spread[1] &&
        phase->kind == phases->phase.kind && phase->anisotropy == phases->phase.anisotropy)
        return;
    *phases = (usea_sun_phases){.phase = *phase, .spread = {spread[0], spread[1]}};
    spread_phase(phase, spread[0], phases->mean);
    spread_phase(phase, spread[1], phases->local);
    for (int node = 0; node < PHASE_NODES; node++)
        phases->molecular[node] =
            (float)usea_molecular_phase_at(2 * asin(pow(node / (PHASE_NODES - 1.0), 2)));
}
