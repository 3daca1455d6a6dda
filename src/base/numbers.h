/* Small scalar helpers. */
#ifndef USEA_BASE_NUMBERS_H
#define USEA_BASE_NUMBERS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#define USEA_PI 3.14159265358979323846
#define USEA_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int usea_imin(int a, int b) {
    return a < b ? a : b;
}
static inline int usea_imax(int a, int b) {
    return a > b ? a : b;
}
static inline int usea_iclamp(int v, int low, int high) {
    return usea_imin(usea_imax(v, low), high);
}
static inline int usea_ceil_div(int a, int b) {
    return (a + b - 1) / b;
}
static inline int usea_round_up(int a, int multiple) {
    return usea_ceil_div(a, multiple) * multiple;
}
static inline double usea_clamp(double v, double low, double high) {
    return fmin(fmax(v, low), high);
}
static inline double usea_mix(double a, double b, double t) {
    return a + (b - a) * t;
}
static inline double usea_fract(double v) {
    return v - floor(v);
}
static inline double usea_radians(double degrees) {
    return degrees * (USEA_PI / 180);
}

static inline double usea_smoothstep(double low, double high, double v) {
    const double t = usea_clamp((v - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

/* Mixes a key into a seed, with SplitMix64's constants (Steele, Lea and Flood 2014). Chain it for more. */
static inline uint64_t usea_hash(uint64_t seed, uint64_t key) {
    uint64_t v = seed * 0xd1342543de82ef95U + (key + 1) * 0x9e3779b97f4a7c15U;
    v = (v ^ v >> 30) * 0xbf58476d1ce4e5b9U;
    v = (v ^ v >> 27) * 0x94d049bb133111ebU;
    return v ^ v >> 31;
}

static inline uint64_t usea_hash_numbers(uint64_t seed, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        seed = usea_hash(seed, bits);
    }
    return seed;
}

/* Uniform in [0, 1), and a function of its arguments alone. */
static inline double usea_random(uint64_t seed, uint64_t key) {
    return (double)(usea_hash(seed, key) >> 11) * 0x1p-53;
}

#endif
