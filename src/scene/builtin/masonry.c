/* Columns and arches. */
#include "scene/builtin/makers.h"

static const dvec3 LIMESTONE = {0.72, 0.64, 0.52};
enum { FLUTES = 20 };

static usea_vertex weathered(uint64_t seed, dvec3 at, double shade) {
    const double stain = usea_fractal(seed, (dvec3){at.x, at.y, 0.25 * at.z}, 3, 3);
    return (usea_vertex){at, dscale(LIMESTONE, shade * (0.9 + 0.2 * stain))};
}

/* It tapers, and is built of six drums. */
static usea_vertex shaft_at(const void *arg, double u, double v) {
    const uint64_t seed = *(const uint64_t *)arg;
    const double radius = 0.42 - 0.07 * v * v - 0.028 * fabs(sin(USEA_PI * FLUTES * u));
    return weathered(seed, usea_around(u, radius, 0.5 + 4.95 * v),
                     0.88 + 0.16 * usea_random(seed, (uint64_t)(6 * v)));
}

static void add_moulding(usea_sculpt *s, const double profile[][2], int count) {
    usea_joint joints[12];
    for (int i = 0; i < count; i++)
        joints[i] = (usea_joint){{0, 0, profile[i][1]}, profile[i][0], dscale(LIMESTONE, 0.88)};
    usea_sculpt_tube(s, joints, count, 40);
}

void usea_make_column(usea_sculpt *s) {
    static const double base[][2] = {{0.52, 0.22}, {0.57, 0.26}, {0.57, 0.32}, {0.52, 0.36}, {0.47, 0.38},
                                     {0.46, 0.42}, {0.5, 0.45},  {0.49, 0.5},  {0.38, 0.53}};
    static const double capital[][2] = {{0.31, 5.38}, {0.38, 5.4},  {0.38, 5.45}, {0.35, 5.47},
                                        {0.37, 5.56}, {0.47, 5.66}, {0.53, 5.74}, {0.52, 5.8}};
    usea_sculpt_paint(s, usea_paint_stone, &s->seed, 128, 0.8);
    usea_sculpt_block(s, (dvec3){0, 0, 0.11}, (dvec3){1.2, 1.2, 0.22}, dscale(LIMESTONE, 0.8));
    add_moulding(s, base, USEA_COUNT(base));
    usea_sculpt_sleeve(s, shaft_at, &s->seed, 6 * FLUTES, 48);
    add_moulding(s, capital, USEA_COUNT(capital));
    usea_sculpt_block(s, (dvec3){0, 0, 5.9}, (dvec3){1.12, 1.12, 0.2}, dscale(LIMESTONE, 0.85));
}

typedef struct arch_face {
    uint64_t seed;
    double y; /* 0 is the underside. */
} arch_face;

static usea_vertex arch_at(const void *arg, double u, double v) {
    const arch_face *f = arg;
    const dvec3 ring = usea_around(u / 2, 1, 0);
    const double to_edge = fmin(2 / (fabs(ring.x) + 1e-9), 3 / (ring.y + 1e-9));
    const double radius = f->y == 0 ? 1.6 : usea_mix(1.6, to_edge, v);
    return weathered(f->seed, (dvec3){radius * ring.x, f->y == 0 ? 0.8 * (v - 0.5) : f->y, radius * ring.y},
                     0.85);
}

void usea_make_arch(usea_sculpt *s) {
    enum { STONES = 15 };
    usea_sculpt_paint(s, usea_paint_stone, &s->seed, 128, 0.8);
    for (int i = -1; i <= 1; i++) usea_sculpt_sheet(s, arch_at, &(arch_face){s->seed, 0.4 * i}, 48, 4);
    usea_sculpt_block(s, (dvec3){0, 0, 2.85}, (dvec3){4, 1, 0.3}, dscale(LIMESTONE, 0.85));
    for (int i = 0; i < STONES; i++) {
        const dvec3 ring = usea_around((i + 0.5) / (2 * STONES), 1, 0), out = {ring.x, 0, ring.y};
        s->pose = (usea_pose){dscale(out, 1.76), out, {0, 1, 0}, {-out.z, 0, out.x}};
        usea_sculpt_block(s, (dvec3){0}, (dvec3){0.4, 0.9, 0.325}, dscale(LIMESTONE, usea_draw(s, 0.75, 1)));
    }
}
