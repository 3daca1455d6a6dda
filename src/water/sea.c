#include "water/sea.h"

#include "base/numbers.h"

#include <stdlib.h>

static const double GRAVITY = 9.81;           /* m/s^2 */
static const double SURFACE_TENSION = 7.4e-5; /* Over density, m^3/s^2. */

double usea_wave_frequency(double k, double depth) {
    return sqrt((GRAVITY * k + SURFACE_TENSION * k * k * k) * tanh(k * depth));
}

/* The unified spectrum of Elfouhaily, Chapron, Katsaros and Vandemark 1997, doi:10.1029/97JC00467. */
typedef struct wind_spectrum {
    double inverse_age; /* Wind speed over the peak's phase speed. */
    double peak_k, peak_speed;
    double friction; /* Friction velocity over the slowest phase speed. */
} wind_spectrum;

static const double SLOWEST_K = 370, SLOWEST_SPEED = 0.23;

static wind_spectrum spectrum_of(const usea_wind *wind) {
    const double wind_k = GRAVITY / (wind->speed * wind->speed);
    /* The spectrum is stated for inverse ages up to 5. */
    const double inverse_age = fmin(0.84 * pow(tanh(pow(wind->fetch * wind_k / 22000, 0.4)), -0.75), 5);
    return (wind_spectrum){.inverse_age = inverse_age,
                           .peak_k = wind_k * inverse_age * inverse_age,
                           .peak_speed = wind->speed / inverse_age,
                           .friction = sqrt(0.00144) * wind->speed / SLOWEST_SPEED};
}

static double phase_speed(double k) {
    return usea_wave_frequency(k, INFINITY) / k;
}

/* Slope variance per unit of ln k. */
static double saturation(const wind_spectrum *s, double k) {
    const double age = s->inverse_age, from_peak = sqrt(k / s->peak_k) - 1;
    const double width = 0.08 * (1 + 4 / pow(age, 3));
    const double peakedness = 1.7 + 6 * log10(fmax(age, 1));
    const double shape =
        exp(-1.25 * pow(s->peak_k / k, 2)) * pow(peakedness, exp(-0.5 * pow(from_peak / width, 2)));
    const double long_level = 0.006 * pow(age, 0.55);
    const double short_level = fmax(0.01 * (1 + (s->friction > 1 ? 3 : 1) * log(s->friction)), 0);
    return shape / (2 * phase_speed(k)) *
           (long_level * s->peak_speed * exp(-age * from_peak / sqrt(10)) +
            short_level * SLOWEST_SPEED * exp(-0.25 * pow(k / SLOWEST_K - 1, 2)));
}

/* Directions are spread as 1 + this * cos(2 angle) about the wind. */
static double spreading(const wind_spectrum *s, double k) {
    const double speed = phase_speed(k);
    return tanh(log(2) / 4 + 4 * pow(speed / s->peak_speed, 2.5) +
                0.13 * s->friction * pow(SLOWEST_SPEED / speed, 2.5));
}

/* The downwind angle, within a quarter turn, below which `share` of the energy lies. */
static double spread_angle(double spread, double share) {
    double low = -USEA_PI / 2, high = USEA_PI / 2;
    for (int i = 0; i < 30; i++) {
        const double angle = (low + high) / 2;
        *(0.5 + (angle + spread / 2 * sin(2 * angle)) / USEA_PI < share ? &low : &high) = angle;
    }
    return low;
}

typedef struct sea_clock {
    double time, loop, depth;
    const usea_tiling *tiling;
} sea_clock;

bool usea_fit_wave(const usea_tiling *tiling, usea_sine *wave) {
    if (tiling->size[0] <= 0) return true;
    const double step_x = 2 * USEA_PI / tiling->size[0], step_y = 2 * USEA_PI / tiling->size[1];
    wave->kx = round(wave->kx / step_x) * step_x;
    wave->ky = round(wave->ky / step_y) * step_y;
    wave->k = hypot(wave->kx, wave->ky);
    return wave->k > 0;
}

static void add_wave(usea_sea *sea, const sea_clock *clock, double k, double heading, double amplitude,
                     double phase) {
    usea_sine wave = usea_sine_of(k, heading, amplitude);
    if (amplitude <= 0 || !usea_fit_wave(clock->tiling, &wave)) return;
    double hertz = usea_wave_frequency(wave.k, clock->depth) / (2 * USEA_PI), time = clock->time;
    if (clock->loop > 0) {
        hertz = fmax(round(hertz * clock->loop), 1);
        time = usea_fract(time / clock->loop);
    }
    wave.phase = 2 * USEA_PI * usea_fract(phase / (2 * USEA_PI) - usea_fract(hertz * time));
    sea->waves[sea->count++] = wave;
}

/* One wave for each band of wavenumbers, with that band's energy. The bands do not depend on the wind's
 * speed, so that a keyframed wind changes the waves' heights and does not scramble them. They crowd toward
 * the short end, where the waves that draw caustics are. */
static void add_wind_sea(usea_sea *sea, const sea_clock *clock, const usea_wind *wind, uint64_t seed) {
    const double longest = 600, golden = 0.6180339887498949, crowding = 4;
    const wind_spectrum spectrum = spectrum_of(wind);
    const double damped_k = 2 * USEA_PI / wind->shortest, top_k = 1.5 * damped_k;
    const double span = log(top_k * longest / (2 * USEA_PI)) / (crowding - 1);
    for (int i = 0; i < USEA_WIND_WAVES; i++) {
        const uint64_t key = usea_hash(seed, (uint64_t)i);
        const double growth = pow(crowding, (i + usea_random(key, 0)) / USEA_WIND_WAVES);
        const double k = top_k * exp(-span * (growth - 1));
        const double band = span * growth * log(crowding) / USEA_WIND_WAVES;
        const double slope_variance = saturation(&spectrum, k) * band * exp(-pow(k / damped_k, 4));
        if (slope_variance < 1e-9) continue;
        const double share =
            usea_fract(i * golden + usea_random(seed, USEA_WIND_WAVES) + 0.1 * usea_random(key, 1));
        const double heading =
            usea_radians(wind->direction) + usea_mix(spread_angle(spreading(&spectrum, k), share),
                                                     2 * USEA_PI * (share - 0.5), clock->tiling->spread);
        add_wave(sea, clock, k, heading, sqrt(2 * slope_variance) / k, 2 * USEA_PI * usea_random(key, 2));
    }
}

static int longer_first(const void *a, const void *b) {
    const double ka = ((const usea_sine *)a)->k, kb = ((const usea_sine *)b)->k;
    return (ka > kb) - (ka < kb);
}

void usea_sea_at(const usea_surface *surface, double depth, int seed, double time, usea_sea *sea) {
    usea_tiled_sea_at(surface, &(const usea_tiling){0}, depth, seed, time, sea);
}

void usea_tiled_sea_at(const usea_surface *surface, const usea_tiling *tiling, double depth, int seed,
                       double time, usea_sea *sea) {
    const sea_clock clock = {time, surface->loop, depth, tiling};
    sea->count = 0;
    for (int i = 0; i < surface->wave_count; i++) {
        const usea_wave *wave = &surface->waves[i];
        add_wave(sea, &clock, 2 * USEA_PI / wave->wavelength, usea_radians(wave->direction), wave->amplitude,
                 wave->phase);
    }
    if (surface->wind.speed > 0.01) add_wind_sea(sea, &clock, &surface->wind, (uint64_t)seed);
    qsort(sea->waves, (size_t)sea->count, sizeof sea->waves[0], longer_first);
}

double usea_height_variance(const usea_sea *sea) {
    double sum = 0;
    for (int i = 0; i < sea->count; i++) sum += sea->waves[i].amplitude * sea->waves[i].amplitude / 2;
    return sum;
}

void usea_sea_turn(usea_sea *sea, double x, double y) {
    for (usea_sine *wave = sea->waves; wave < sea->waves + sea->count; wave++) {
        const double along = wave->kx * x + wave->ky * y;
        wave->ky = wave->ky * x - wave->kx * y;
        wave->kx = along;
    }
}
