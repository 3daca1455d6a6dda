#include "scene/builtin/makers.h"

/* Round the wing's section in u, and from tip to tip in v. */
static usea_vertex wing_at(const void *arg, double u, double v) {
    const double span = 2 * v - 1, out = fabs(span), body = exp(-span * span / 0.045);
    const double front = 0.56 - 0.42 * out - 0.52 * out * out * out + 0.16 * usea_smoothstep(0.2, 0.13, out);
    const double back = -0.38 - 0.34 * pow(1 - out, 2.2) + 0.2 * sin(USEA_PI * pow(out, 1.3)) - 0.12 * body;
    const dvec3 ring = usea_around(u, 1, 0);
    const double thickness = (0.05 * (1 - out) + 0.13 * body) * (1 + 0.45 * ring.x);
    dvec3 at = {usea_mix(back, front, 0.5 + 0.5 * ring.x), 1.5 * span, thickness * ring.y};
    at.z += 0.42 * out * out * (out + 0.5 * at.x + 0.2);
    const double mottle = usea_fractal(*(const uint64_t *)arg, at, 5, 2);
    const dvec3 top = usea_blend((dvec3){0.03, 0.035, 0.045}, usea_grey(0.5), 0.24, 0.1,
                                 hypot(at.x - 0.3 + 0.5 * (out - 0.2), 1.3 * (out - 0.22)) + 0.06 * mottle);
    dvec3 belly = usea_blend(usea_grey(0.8), usea_grey(0.15), 0.5, 1.1, fmax(out, -ring.x) + 0.15 * mottle);
    if (out > 0.05 && out < 0.17 && at.x > 0 && at.x < 0.45)
        belly = dscale(belly, 0.7 + 0.3 * sin(70 * at.x));
    return (usea_vertex){at, usea_blend(belly, top, -0.25, 0.05, ring.y)};
}

void usea_make_manta(usea_sculpt *s) {
    const dvec3 dark = {0.04, 0.045, 0.055};
    usea_sculpt_sleeve(s, wing_at, &s->seed, 96, 80);
    const usea_joint tail[] = {{{-0.7, 0, 0}, 0.045, dark},
                               {{-1, 0, 0}, 0.016, dark},
                               {{-1.4, 0.03, 0.03}, 0.009, dark},
                               {{-1.9, 0.1, 0.02}, 0.003, dark}};
    usea_sculpt_tube(s, tail, USEA_COUNT(tail), 6);
    for (int side = -1; side <= 1; side += 2) {
        const usea_joint lobe[] = {{{0.5, 0.22 * side, 0}, 0.07, dark},
                                   {{0.72, 0.24 * side, -0.01}, 0.055, dark},
                                   {{0.86, 0.21 * side, -0.04}, 0.04, dark},
                                   {{0.95, 0.15 * side, -0.07}, 0.005, dark}};
        usea_sculpt_tube(s, lobe, USEA_COUNT(lobe), 8);
    }
}
