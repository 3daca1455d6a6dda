#include "scene/builtin/makers.h"

enum { CUTS = 14 };

/* A ball with flats cut from it. */
typedef struct boulder {
    uint64_t seed;
    dvec3 cuts[CUTS]; /* Each plane's normal, over its distance. */
    dvec3 colour;
    double cover;
} boulder;

static usea_vertex boulder_at(const void *arg, dvec3 direction) {
    const boulder *b = arg;
    double sum = 1;
    for (int i = 0; i < CUTS; i++) {
        double near = fmax(ddot(direction, b->cuts[i]), 0);
        for (int squarings = 0; squarings < 4; squarings++) near *= near;
        sum += near;
    }
    const double rough = usea_fractal(b->seed, direction, 2.5, 5);
    const double crack =
        usea_smoothstep(0.06, 0, fabs(usea_fractal(b->seed + 1, direction, 1.1, 2) + 0.1 * rough));
    dvec3 at = dscale(direction, 0.62 * pow(sum, -1.0 / 16) * (1 + 0.07 * rough - 0.025 * crack));
    at.z = 0.72 * at.z + 0.12;
    const dvec3 colour = usea_overgrown(b->seed, dscale(at, 1.6), b->colour, b->cover);
    return (usea_vertex){at, dscale(colour, (1 + 0.35 * rough) * (1 - 0.4 * crack))};
}

static void add_boulder(usea_sculpt *s, dvec3 colour, double cover, int side) {
    boulder b = {.seed = s->seed + s->draws, .colour = colour, .cover = cover};
    for (int i = 0; i < CUTS; i++) {
        const dvec3 normal = dunit(usea_draw_ball(s));
        b.cuts[i] = dscale(normal, 1 / usea_draw(s, 0.62, 0.9));
    }
    usea_sculpt_ball(s, boulder_at, &b, side);
}

void usea_make_rock(usea_sculpt *s) {
    usea_sculpt_paint(s, usea_paint_crust, &s->seed, 256, 0.55);
    add_boulder(s, (dvec3){0.42, 0.38, 0.32}, 0.55, 80);
}

void usea_make_rubble(usea_sculpt *s) {
    usea_sculpt_paint(s, usea_paint_crust, &s->seed, 128, 0.35);
    for (int i = 0; i < 70; i++) {
        dvec3 at = dscale(usea_draw_ball(s), 1.5);
        at.z = 0;
        const double size = pow(usea_draw(s, 0.3, 1), 3), shade = usea_draw(s, 0.6, 1.3);
        s->pose = usea_pose_of(at, usea_around(usea_draw(s, 0, 1), 1, 0.2), 0.04 + 0.2 * size);
        add_boulder(s, dscale((dvec3){0.4, 0.3, 0.21}, shade), 0.5, 6 + (int)(8 * size));
    }
}

/* Knobs at three sizes, with dark clefts between them. */
static usea_vertex reef_rock_at(const void *arg, dvec3 direction) {
    const uint64_t seed = *(const uint64_t *)arg;
    const double swell = usea_fractal(seed, direction, 1.6, 2),
                 rough = usea_fractal(seed + 1, direction, 9, 3);
    const dvec3 warped = dscale(direction, 1 + 0.3 * swell + 0.03 * rough);
    const double large = usea_cells(seed + 2, warped, 2.7), small = usea_cells(seed + 3, warped, 7.5);
    dvec3 at =
        dscale(direction, 1.08 + 0.24 * swell - 0.3 * large * large - 0.11 * small * small + 0.035 * rough);
    at.z = 0.75 * at.z + 0.15;
    const double open = usea_smoothstep(1.35, 0.45, large * large + small * small - 0.3 * rough);
    return (usea_vertex){at,
                         dscale(usea_overgrown(seed, at, (dvec3){0.56, 0.4, 0.27}, 0.9), 0.3 + 0.8 * open)};
}

void usea_make_reef_rock(usea_sculpt *s) {
    usea_sculpt_paint(s, usea_paint_crust, &s->seed, 256, 0.7);
    usea_sculpt_ball(s, reef_rock_at, &s->seed, 150);
}
