/* Corals that branch. */
#include "scene/builtin/makers.h"

typedef struct shoot {
    usea_joint base;
    dvec3 heading;
    int forks_left;
} shoot;

typedef struct habit {
    dvec3 colour, tip;
    double length, taper; /* Metres between forks, and the share of the radius that a branch keeps. */
    double spread, rise;
    int forks;
} habit;

/* Each branch carries on nearly straight, and puts out one more at a wide angle. */
static void grow(usea_sculpt *s, const habit *h, dvec3 foot, dvec3 heading, double radius) {
    shoot waiting[16] = {{{foot, radius, dscale(h->colour, 0.35)}, heading, h->forks}};
    for (int count = 1; count > 0;) {
        const shoot now = waiting[--count];
        const usea_joint end = {dalong(now.base.at, now.heading, h->length * usea_draw(s, 0.65, 1.25)),
                                now.base.radius * h->taper,
                                now.forks_left ? dscale(h->colour, 1 - 0.45 * (now.forks_left - 1) / h->forks)
                                               : h->tip};
        if (!now.forks_left) {
            usea_sculpt_finger(s, now.base, end, 5);
            continue;
        }
        usea_sculpt_tube(s, (usea_joint[]){now.base, end}, 2, 6);
        const dvec3 aside = dunit(dcross(now.heading, usea_draw_ball(s)));
        for (int i = 0; i < 2; i++) {
            const dvec3 turned =
                dalong(dadd(now.heading, (dvec3){0, 0, h->rise}), aside, h->spread * (i ? 1 : -0.35));
            waiting[count] = (shoot){end, dunit(turned), now.forks_left - 1};
            waiting[count++].base.at = dalong(end.at, now.heading, -0.6 * end.radius);
        }
    }
}

/* Directions spread evenly over the part of a sphere above `lowest`. */
static dvec3 spray(int index, int count, double lowest) {
    const double z = usea_mix(1, lowest, (index + 0.5) / count);
    return usea_around(0.382 * index, sqrt(1 - z * z), z);
}

void usea_make_staghorn_coral(usea_sculpt *s) {
    static const dvec3 colours[] = {{0.85, 0.48, 0.2}, {0.3, 0.38, 0.72}, {0.5, 0.6, 0.26}};
    const habit h = {USEA_VARIANT(s, colours), {0.92, 0.86, 0.74}, 0.115, 0.83, 0.95, 0.22, 4};
    usea_sculpt_paint(s, usea_paint_polyps, &s->seed, 64, 0.09);
    for (int i = 0; i < 20; i++) {
        const dvec3 heading = spray(i, 20, 0.05);
        grow(s, &h, (dvec3){0.12 * heading.x, 0.12 * heading.y, -0.05}, heading, 0.023);
    }
}

void usea_make_bush_coral(usea_sculpt *s) {
    static const dvec3 colours[] = {{0.95, 0.2, 0.3}, {0.85, 0.5, 0.2}, {0.56, 0.22, 0.62}, {0.34, 0.6, 0.3}};
    const dvec3 colour = USEA_VARIANT(s, colours);
    const habit h = {colour, dalong(usea_grey(0.24), colour, 0.9), 0.048, 0.88, 0.7, 0.08, 2};
    usea_sculpt_paint(s, usea_paint_polyps, &s->seed, 64, 0.07);
    usea_sculpt_egg(s, (dvec3){0}, usea_grey(0.13), dscale(colour, 0.25), 10);
    for (int i = 0; i < 90; i++) grow(s, &h, dscale(spray(i, 90, -0.15), 0.11), spray(i, 90, -0.15), 0.017);
}

typedef struct table {
    uint64_t seed;
    dvec3 colour;
} table;

static dvec3 table_top(const table *t, double turns, double out) {
    const double reach = 0.52 * (1 + 0.2 * usea_fractal(t->seed, usea_around(turns, 1, 0), 1.8, 3));
    dvec3 at = usea_around(turns, reach * out, 0.3 + 0.05 * out * out);
    at.z += 0.025 * usea_noise(t->seed + 1, at, 4);
    return at;
}

/* The underside, from the stalk to the rim. */
static usea_vertex table_at(const void *arg, double u, double v) {
    const table *t = arg;
    dvec3 at = table_top(t, u, 0.14 + 0.84 * v * v * v);
    at.z -= 0.45 * (1 - v) * (1 - v);
    return (usea_vertex){at, dscale(t->colour, 0.6)};
}

void usea_make_table_coral(usea_sculpt *s) {
    static const dvec3 colours[] = {{0.68, 0.44, 0.22}, {0.34, 0.5, 0.36}, {0.56, 0.36, 0.4}};
    enum { FINGERS = 1100 };
    const table t = {s->seed, USEA_VARIANT(s, colours)};
    usea_sculpt_sleeve(s, table_at, &t, 64, 10);
    for (int i = 0; i < FINGERS; i++) {
        const double out = sqrt((i + 0.5) / FINGERS), turns = 0.381966 * i,
                     rim = usea_smoothstep(0.8, 1, out);
        const dvec3 foot = dadd(table_top(&t, turns, out), (dvec3){0, 0, -0.02 * (1 - out)});
        const dvec3 heading = dalong(usea_around(turns, 0.2 + rim, 1 - 0.6 * rim), usea_draw_ball(s), 0.4);
        const dvec3 tip = usea_blend(dscale(t.colour, 1.35), (dvec3){0.88, 0.85, 0.76}, 0, 1, rim);
        usea_sculpt_finger(s, (usea_joint){foot, 0.017, dscale(t.colour, 0.6)},
                           (usea_joint){dalong(foot, heading, usea_draw(s, 0.022, 0.042)), 0.007, tip}, 4);
    }
}

enum { FAN_TWIGS = 2600, FAN_GRID = 72 };

typedef struct twig {
    float x, z;
    int16_t parent, load; /* How many twigs it bears. */
} twig;

/* Twigs sprout from older ones, outward, wherever there is still room. Returns how many grew. */
static int grow_fan(usea_sculpt *s, twig twigs[FAN_TWIGS]) {
    bool taken[FAN_GRID][FAN_GRID] = {{false}};
    const double cell = 1.25 / FAN_GRID;
    int count = 1;
    twigs[0] = (twig){0};
    for (int attempt = 0; attempt < 24 * FAN_TWIGS && count < FAN_TWIGS; attempt++) {
        const int parent = (int)(count * (1 - pow(usea_draw(s, 0.001, 1), 3)) * 0.9999);
        const twig *from = &twigs[parent];
        const double angle = atan2(from->x, from->z + 0.05) * 0.85 + usea_draw(s, -0.75, 0.75);
        const dvec3 to = {from->x + 1.7 * cell * sin(angle), 0, from->z + 1.7 * cell * cos(angle)};
        const double edge = 0.5 + 0.09 * usea_noise(s->seed, to, 5);
        if (hypot(0.9 * to.x, to.z - 0.5) > edge + 0.1 * (to.z < 0.1) || fabs(to.x) > 0.6 ||
            fabs(to.x) > 1.7 * (to.z - 0.03) + 0.03)
            continue;
        bool *place = &taken[(int)(to.z / cell)][(int)(to.x / cell + 0.5 * FAN_GRID)];
        if (*place) continue;
        *place = true;
        twigs[count++] = (twig){(float)to.x, (float)to.z, (int16_t)parent, 0};
    }
    for (int i = count - 1; i > 0; i--) twigs[twigs[i].parent].load += twigs[i].load + 1;
    return count;
}

static usea_joint fan_joint(const usea_sculpt *s, const twig *t, int load, dvec3 colour) {
    dvec3 at = {t->x, 0, t->z - 0.04};
    at.y = 0.3 * at.x * at.x + 0.07 * t->z * usea_noise(s->seed + 1, at, 3);
    return (usea_joint){at, 0.0036 + 0.00034 * sqrt(load), dscale(colour, 0.55 + 0.45 / (1 + 0.02 * load))};
}

void usea_make_fan_coral(usea_sculpt *s) {
    static const dvec3 colours[] = {{0.98, 0.17, 0.06}, {0.62, 0.2, 0.68}, {0.92, 0.52, 0.08}};
    const dvec3 colour = USEA_VARIANT(s, colours);
    twig twigs[FAN_TWIGS];
    const int count = grow_fan(s, twigs);
    for (const twig *t = twigs + 1; t < twigs + count; t++) {
        const usea_joint ends[] = {fan_joint(s, &twigs[t->parent], t->load, colour),
                                   fan_joint(s, t, t->load, colour)};
        usea_sculpt_tube(s, ends, 2, t->load > 40 ? 6 : 3);
    }
}
