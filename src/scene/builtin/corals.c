/* Corals and sponges that grow as masses, plates and tubes. */
#include "scene/builtin/makers.h"

enum { BRAIN_WAVES = 14 };

typedef struct colony {
    uint64_t seed;
    dvec3 colour;
    dvec3 waves[BRAIN_WAVES];
} colony;

/* Waves of one length, in all directions, sum to a field whose zeros wind like a maze. */
static usea_vertex brain_at(const void *arg, dvec3 direction) {
    const colony *c = arg;
    const dvec3 dome = dscale(direction, 1 + 0.1 * usea_noise(c->seed, direction, 1.7));
    double field = 0;
    for (int i = 0; i < BRAIN_WAVES; i++) field += sinf((float)ddot(dome, c->waves[i]) + (float)(i * i));
    const double ridge = 1 / (1 + 0.8 * field * field);
    dvec3 at = dscale(dome, 0.29 + 0.011 * ridge);
    at.z = 0.8 * at.z + 0.06;
    return (usea_vertex){at, usea_blend(dscale(c->colour, 0.36), c->colour, 0.05, 0.7, ridge)};
}

void usea_make_brain_coral(usea_sculpt *s) {
    static const dvec3 colours[] = {{0.85, 0.58, 0.28}, {0.5, 0.62, 0.3}, {0.75, 0.5, 0.36}};
    colony c = {.seed = s->seed, .colour = USEA_VARIANT(s, colours)};
    for (int i = 0; i < BRAIN_WAVES; i++) {
        const double z = (i + 0.5) / BRAIN_WAVES;
        c.waves[i] = dscale(usea_around(0.382 * i + usea_draw(s, 0, 0.1), sqrt(1 - z * z), z), 27);
    }
    usea_sculpt_ball(s, brain_at, &c, 150);
}

static usea_vertex mound_at(const void *arg, dvec3 direction) {
    const colony *c = arg;
    const double swell = usea_noise(c->seed, direction, 1.5);
    const double lobe = usea_cells(c->seed + 1, direction, 2.9), knob = usea_cells(c->seed + 2, direction, 8);
    dvec3 at = dscale(direction, 0.38 + 0.06 * swell - 0.14 * lobe * lobe - 0.025 * knob * knob);
    at.z = 0.85 * at.z + 0.08;
    return (usea_vertex){at, dscale(c->colour, 1.15 - 0.8 * lobe * lobe - 0.25 * knob * knob)};
}

void usea_make_mound_coral(usea_sculpt *s) {
    static const dvec3 colours[] = {
        {0.78, 0.54, 0.2}, {0.52, 0.36, 0.6}, {0.42, 0.58, 0.26}, {0.75, 0.52, 0.36}};
    usea_sculpt_paint(s, usea_paint_polyps, &s->seed, 64, 0.12);
    usea_sculpt_ball(s, mound_at, &(colony){.seed = s->seed, .colour = USEA_VARIANT(s, colours)}, 84);
}

/* Most of a shallow, wavy cone with a pale growing rim. */
static usea_vertex plate_at(const void *arg, double u, double v) {
    const colony *c = arg;
    const dvec3 out = usea_around(0.8 * (u - 0.5), 1, 0);
    const double reach =
        pow(sin(USEA_PI * (0.02 + 0.96 * u)), 0.35) * (1 + 0.16 * usea_fractal(c->seed, out, 2.5, 3));
    dvec3 at = dscale(out, reach * v);
    at.z = 0.3 * sqrt(v) + 0.13 * v * v * usea_fractal(c->seed + 1, out, 2.6, 2) + 0.008 * sin(30 * v);
    const dvec3 colour = dscale(c->colour, 0.55 + 0.45 * v + 0.07 * sin(30 * v));
    return (usea_vertex){at, usea_blend(colour, (dvec3){0.9, 0.86, 0.7}, 0.88, 1, v)};
}

void usea_make_plate_coral(usea_sculpt *s) {
    static const dvec3 colours[] = {{0.72, 0.34, 0.14}, {0.4, 0.54, 0.2}, {0.5, 0.32, 0.55}};
    usea_sculpt_paint(s, usea_paint_polyps, &s->seed, 64, 0.1);
    for (int i = 0; i < 11; i++) {
        const double turns = 0.382 * i, rise = i / 10.0;
        s->pose = usea_pose_of(usea_around(turns, 0.2 - 0.16 * rise, 0.26 * rise - 0.04),
                               usea_around(turns, 1, usea_draw(s, -0.15, 0.15)), 0.27 - 0.11 * rise);
        usea_sculpt_sheet(s, plate_at,
                          &(colony){.seed = s->seed + 2 * s->draws, .colour = USEA_VARIANT(s, colours)}, 44,
                          12);
    }
}

typedef struct sponge_tube {
    uint64_t seed;
    dvec3 foot, lean, colour;
    double height, radius;
} sponge_tube;

/* Up the outside, over the lip, and down the dark inside. */
static usea_vertex sponge_at(const void *arg, double u, double v) {
    const sponge_tube *t = arg;
    const double lip = usea_smoothstep(0.76, 0.92, v), up = fmin(v / 0.78, 1) - 4 * fmax(v - 0.9, 0);
    const dvec3 axis = dalong(dadd(t->foot, (dvec3){0, 0, t->height * (up + 0.025 * sin(USEA_PI * lip))}),
                              t->lean, t->height * up * (1.6 - up));
    const double radius = t->radius * (0.6 + 0.45 * sin(2.1 * up)) * (1 - 0.4 * lip);
    const double bump = usea_fractal(t->seed, dadd(axis, usea_around(u, radius, 0)), 20, 2);
    const dvec3 colour = dscale(t->colour, (0.5 + 0.6 * up + 0.25 * bump) * usea_smoothstep(0.97, 0.86, v));
    return (usea_vertex){dadd(axis, usea_around(u, radius * (1 + 0.2 * bump), 0)), colour};
}

void usea_make_sponge(usea_sculpt *s) {
    static const dvec3 colours[] = {{0.7, 0.24, 0.6}, {0.8, 0.58, 0.08}, {0.8, 0.24, 0.08}};
    usea_sculpt_paint(s, usea_paint_polyps, &s->seed, 64, 0.13);
    for (int i = 0; i < 7; i++) {
        const dvec3 out = usea_around(0.382 * i, sqrt(i / 6.0), 0);
        const double height = usea_draw(s, 0.5, 0.7) - 0.055 * i;
        const sponge_tube t = {s->seed,          dalong((dvec3){0, 0, -0.05}, out, 0.1),
                               dscale(out, 0.7), USEA_VARIANT(s, colours),
                               height,           0.028 + 0.035 * height};
        usea_sculpt_sleeve(s, sponge_at, &t, 18, 36);
    }
}
