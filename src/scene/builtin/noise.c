#include "scene/builtin/noise.h"

enum { NO_PERIOD = 1 << 20, BIAS = 1 << 16 }; /* The bias makes each cell's index positive. */

static uint64_t cell_hash(uint64_t seed, int x, int y, int z) {
    return usea_hash(seed, (uint64_t)x << 42 ^ (uint64_t)y << 21 ^ (uint64_t)z);
}

/* One of three numbers in [0, 1) that a hash holds. */
static double share_of(uint64_t hash, int which) {
    return (double)(int)(hash >> 20 * which & 0xfffff) * 0x1p-20;
}

static double ease(double t) {
    return t * t * (3 - 2 * t);
}

static double plane_noise(uint64_t seed, double x, double y, int z, int period) {
    const int left = (int)x, low = (int)y;
    const int right = left + 1 == period ? 0 : left + 1, high = low + 1 == period ? 0 : low + 1;
    const double across = ease(x - left);
    const double below = usea_mix(share_of(cell_hash(seed, left, low, z), 0),
                                  share_of(cell_hash(seed, right, low, z), 0), across);
    const double above = usea_mix(share_of(cell_hash(seed, left, high, z), 0),
                                  share_of(cell_hash(seed, right, high, z), 0), across);
    return 2 * usea_mix(below, above, ease(y - low)) - 1;
}

/* Turned, so that the lattice lines up with no wall. */
static dvec3 lattice_point(dvec3 at, double frequency) {
    const dvec3 turned = {0.8 * at.y + 0.6 * at.z, -0.8 * at.x + 0.36 * at.y - 0.48 * at.z,
                          -0.6 * at.x - 0.48 * at.y + 0.64 * at.z};
    return dalong(usea_grey(BIAS), turned, frequency);
}

double usea_noise(uint64_t seed, dvec3 at, double frequency) {
    const dvec3 p = lattice_point(at, frequency);
    const int z = (int)p.z;
    return usea_mix(plane_noise(seed, p.x, p.y, z, NO_PERIOD), plane_noise(seed, p.x, p.y, z + 1, NO_PERIOD),
                    ease(p.z - z));
}

double usea_fractal(uint64_t seed, dvec3 at, double frequency, int octaves) {
    double sum = 0;
    for (int i = 0; i < octaves; i++)
        sum += usea_noise(seed + 101 * (uint64_t)i, at, frequency * (1 << i)) / (1 << i);
    return sum * 0.75;
}

/* Points keep to the middle of their cells, so the nearest is in the closest two along each axis. */
static double nearest_in_plane(uint64_t seed, dvec3 p, int z, double thickness, int period) {
    const int left = (int)(p.x - 0.5), low = (int)(p.y - 0.5);
    double least = 1;
    for (int i = 0; i < 4; i++) {
        const int x = left + i % 2, y = low + i / 2;
        const uint64_t hash = cell_hash(seed, x % period, y % period, z);
        const dvec3 to = {x + 0.2 + 0.6 * share_of(hash, 0) - p.x, y + 0.2 + 0.6 * share_of(hash, 1) - p.y,
                          thickness * (z + 0.2 + 0.6 * share_of(hash, 2) - p.z)};
        if (ddot(to, to) < least) least = ddot(to, to);
    }
    return least;
}

double usea_cells(uint64_t seed, dvec3 at, double frequency) {
    const dvec3 p = lattice_point(at, frequency);
    const int z = (int)(p.z - 0.5);
    return sqrt(
        fmin(nearest_in_plane(seed, p, z, 1, NO_PERIOD), nearest_in_plane(seed, p, z + 1, 1, NO_PERIOD)));
}

double usea_tile_noise(uint64_t seed, double u, double v, int frequency) {
    return plane_noise(seed, u * frequency, v * frequency, 0, frequency);
}

double usea_tile_cells(uint64_t seed, double u, double v, int frequency) {
    return sqrt(
        nearest_in_plane(seed, (dvec3){(u + 1) * frequency, (v + 1) * frequency, 0}, 0, 0, frequency));
}
