/* Seeded noises and colours for the built-in models. */
#ifndef USEA_SCENE_BUILTIN_NOISE_H
#define USEA_SCENE_BUILTIN_NOISE_H

#include "base/numbers.h"
#include "base/vector.h"

/* Within -1 and 1, with about `frequency` bumps in a unit of length. */
double usea_noise(uint64_t seed, dvec3 at, double frequency);
/* Each octave is twice as fine and half as strong. */
double usea_fractal(uint64_t seed, dvec3 at, double frequency, int octaves);
/* The distance, in cells, to the nearest of points scattered one to a cell (Worley 1996). */
double usea_cells(uint64_t seed, dvec3 at, double frequency);

/* The same two on a plane, repeating at each whole u and v. */
double usea_tile_noise(uint64_t seed, double u, double v, int frequency);
double usea_tile_cells(uint64_t seed, double u, double v, int frequency);

/* `a` where `value` is at `low`, easing to `b` where it is at `high`. */
static inline dvec3 usea_blend(dvec3 a, dvec3 b, double low, double high, double value) {
    return dalong(a, dsub(b, a), usea_smoothstep(low, high, value));
}

static inline dvec3 usea_grey(double level) {
    return (dvec3){level, level, level};
}

#endif
