/* The state of a vector of paths, and their random numbers. */
#ifndef USEA_LIGHT_REFERENCE_WALK_H
#define USEA_LIGHT_REFERENCE_WALK_H

#include "base/numbers.h"
#include "light/reference/optics.h"
#include "light/reference/paths.h"

/* Every field is one vector, so that a path can be moved to another lane word by word. */
typedef struct paths {
    wbool alive;
    wint pixel, sample;
    wint layer;        /* That `sum` goes to. */
    wbool unscattered; /* It has met nothing but the surface. */
    wvec3 origin, ray;
    wfloat side;  /* 1 in the water, -1 in the air. */
    wvec3 before; /* The ray before its last turn in the water. */
    wfloat cone;  /* Roughly the sum of its earlier turns, in radians. */
    wfloat blur;  /* Roughly how far all its turns have moved it, in metres. */
    wvec3 sum;
    /* A path is drawn as its hero band would draw it, and weighted by the mean of the densities with which
     * all the bands would (Wilkie and others 2014). `odds` are those densities, over their mean. */
    wint hero;
    struct {
        wfloat weight, odds;
    } bands[USEA_MAX_BANDS];
} paths;

/* The paths at one step. */
typedef struct walk {
    const usea_stage *stage;
    usea_run *run;
    paths *p;
    int order; /* Steps taken so far. */
} walk;

/* What each random number of a step is for. Step 0 has the first two to itself. */
typedef enum die {
    DIE_X,
    DIE_Y,
    DIE_RANGE,
    DIE_TURN,
    DIE_AROUND,
    DIE_CHOICE,
    DIE_SUN,
    DIE_LAMP = DIE_SUN + 4,
    DIE_LIFE,
    DIE_HERO,
    DICE
} die;

/* In the first two steps, a pixel's samples follow a Kronecker sequence from a start of the pixel's own. */
KERNEL wfloat roll(const walk *w, int which) {
    /* Powers of the plastic number, the golden ratio, and then roots of primes. */
    static const uint32_t strides[2 * DICE] = {
        0xc13fa9a9, 0x91e10da5, 0x9e3779b9, 0x6a09e667, 0xbb67ae85, 0xa54ff53a, 0x510e527f,
        0x9b05688c, 0x1f83d9ab, 0x5be0cd19, 0xcbbb9d5d, 0x629a292a, 0x9159015a, 0x152fecd8,
        0x67332667, 0x8eb44a87, 0xdb0c2e0d, 0x47b5481d, 0xae5f9156, 0xcf6c85d3, 0x2f73477d,
        0x6d1826ca, 0x8b43d457, 0xe360b596, 0x1c456002, 0x6f196331};
    const int dimension = w->order * DICE + which;
    const wint key = wide_int((int32_t)(usea_hash((uint64_t)w->stage->seed, (uint64_t)dimension) >> 34));
    if (dimension >= 2 * DICE) return whash(to_int(whash(w->p->pixel, key) * 0x1p24f), w->p->sample + key);
    /* Even and odd samples start in different ways, so each kind has the whole sequence. */
    const wuint start = to_uint(to_int(whash(w->p->pixel, key + (w->p->sample & 1)) * 0x1p24f)) << 8;
    return to_float(to_signed((start + to_uint(w->p->sample >> 1) * strides[dimension]) >> 8)) * 0x1p-24f;
}

/* The same for the whole vector: one of `count`. */
KERNEL int roll_together(const walk *w, int count) {
    const uint64_t key = (uint64_t)w->p->pixel[0] << 32 | (uint64_t)w->p->sample[0];
    return (int)(usea_hash(usea_hash((uint64_t)w->stage->seed, key), (uint64_t)w->order) % (uint64_t)count);
}

/* Takes in one choice: what each band carries through it, and the density with which it would make it. */
KERNEL void weigh(const walk *w, const wfloat *carried, const wfloat *density) {
    wfloat mean = wide(0.0f);
    EACH_BAND(w->stage, b) mean += w->p->bands[b].odds * density[b];
    const wfloat scale = pick(mean > 1e-20f, (float)w->stage->optics.bands / mean, 0.0f);
    EACH_BAND(w->stage, b) {
        const wfloat weight = w->p->bands[b].weight * (carried[b] * scale),
                     odds = w->p->bands[b].odds * (density[b] * scale);
        /* Denormals would be slow. */
        w->p->bands[b].weight = pick(wabs(weight) > 1e-14f, weight, 0.0f);
        w->p->bands[b].odds = wmax(odds, 1e-12f);
    }
}

KERNEL void deposit(const walk *w, wint layer, wvec3 rgb, wbool lanes) {
    for (unsigned left = lane_bits(lanes); left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        double *sum = w->run->sums[w->p->pixel[i] - w->run->first][layer[i]];
        sum[0] += rgb.x[i];
        sum[1] += rgb.y[i];
        sum[2] += rgb.z[i];
    }
}

/* Light at the first step goes to a layer of its own kind; after that, to the path's. */
KERNEL void gain(const walk *w, wint first_layer, wvec3 rgb, wbool lanes) {
    if (w->order)
        w->p->sum = add3(w->p->sum, pick3(lanes, rgb, zero3()));
    else
        deposit(w, first_layer, rgb, lanes);
}

#endif
