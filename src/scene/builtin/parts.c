#include "scene/builtin/parts.h"

typedef struct tube {
    const usea_joint *joints;
    int count;
    dvec3 side; /* Along no part of the tube, so that its rings do not twist. */
} tube;

static usea_vertex tube_at(const void *arg, double u, double v) {
    const tube *t = arg;
    const int i = (int)lround(v * (t->count - 1));
    const dvec3 axis = dsub(t->joints[usea_imin(i + 1, t->count - 1)].at, t->joints[usea_imax(i - 1, 0)].at);
    const dvec3 second = dunit(dcross(axis, t->side)), first = dunit(dcross(second, axis));
    const dvec3 ring = usea_around(u, t->joints[i].radius, 0);
    return (usea_vertex){dalong(dalong(t->joints[i].at, first, ring.x), second, ring.y), t->joints[i].colour};
}

void usea_sculpt_tube(usea_sculpt *s, const usea_joint *joints, int count, int sides) {
    const dvec3 start = dunit(dsub(joints[1].at, joints[0].at));
    const dvec3 bend = dcross(start, dsub(joints[count / 2].at, joints[count - 1].at));
    tube t = {joints, count, bend};
    if (dlength(bend) < 1e-6) dbasis(start, &t.side, &(dvec3){0});
    usea_sculpt_sleeve(s, tube_at, &t, sides, count - 1);
}

void usea_sculpt_finger(usea_sculpt *s, usea_joint base, usea_joint tip, int sides) {
    const dvec3 axis = dunit(dsub(tip.at, base.at));
    const usea_joint joints[] = {
        base, tip, {dalong(tip.at, axis, tip.radius), 0.25 * tip.radius, tip.colour}};
    usea_sculpt_tube(s, joints, USEA_COUNT(joints), sides);
}

typedef struct face {
    dvec3 corner, across, along, colour;
} face;

static usea_vertex face_at(const void *arg, double u, double v) {
    const face *f = arg;
    return (usea_vertex){dalong(dalong(f->corner, f->across, u), f->along, v), f->colour};
}

void usea_sculpt_block(usea_sculpt *s, dvec3 centre, dvec3 size, dvec3 colour) {
    const dvec3 edges[3] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    for (int i = 0; i < 6; i++) {
        const face f = {dalong(dalong(centre, size, -0.5), edges[i % 3], i > 2), edges[(i + 1) % 3],
                        edges[(i + 2) % 3], colour};
        usea_sculpt_sheet(s, face_at, &f, 1, 1);
    }
}

typedef struct ball {
    usea_ball_fn *surface;
    const void *arg;
} ball;

/* The square is rounded to a disc, whose rim is drawn together under the ball. */
static usea_vertex ball_at(const void *arg, double u, double v) {
    const ball *b = arg;
    const double p = 2 * u - 1, q = 2 * v - 1, x = p * sqrt(1 - q * q / 2), y = q * sqrt(1 - p * p / 2);
    const double radius = sqrt(x * x + y * y) + 1e-12;
    const double angle = USEA_PI * radius * (0.72 + 0.28 * radius * radius * radius * radius);
    return b->surface(b->arg, (dvec3){x / radius * sin(angle), y / radius * sin(angle), cos(angle)});
}

void usea_sculpt_ball(usea_sculpt *s, usea_ball_fn *surface, const void *arg, int side) {
    usea_sculpt_sheet(s, ball_at, &(ball){surface, arg}, side, side);
}

typedef struct egg {
    dvec3 centre, radii, colour;
} egg;

static usea_vertex egg_at(const void *arg, double u, double v) {
    const egg *e = arg;
    const dvec3 p = usea_around(u, sin(USEA_PI * v), -cos(USEA_PI * v));
    return (usea_vertex){dadd(e->centre, (dvec3){p.x * e->radii.x, p.y * e->radii.y, p.z * e->radii.z}),
                         e->colour};
}

void usea_sculpt_egg(usea_sculpt *s, dvec3 centre, dvec3 radii, dvec3 colour, int side) {
    usea_sculpt_sleeve(s, egg_at, &(egg){centre, radii, colour}, side, side / 2 + 1);
}

dvec3 usea_paint_stone(const void *seed, double u, double v) {
    const uint64_t key = *(const uint64_t *)seed;
    const double patches = usea_tile_noise(key, u, v, 7) + 0.7 * usea_tile_noise(key + 1, u, v, 19);
    return usea_grey(0.78 + 0.06 * patches + 0.05 * usea_tile_noise(key + 2, u, v, 47) +
                     0.06 * usea_tile_noise(key + 3, u, v, 113));
}

/* Pits, pale specks, and crisp patches of pink and green. */
dvec3 usea_paint_crust(const void *seed, double u, double v) {
    const uint64_t key = *(const uint64_t *)seed;
    const double fine = usea_tile_noise(key, u, v, 101), middle = usea_tile_noise(key + 1, u, v, 37);
    const double ragged = 0.45 * middle + 0.25 * fine;
    const double patch = usea_tile_noise(key + 2, u, v, 11) + ragged;
    dvec3 colour = usea_blend(usea_grey(0.66), (dvec3){0.92, 0.76, 0.8}, 0.3, 0.45, patch);
    colour = usea_blend(colour, (dvec3){0.46, 0.48, 0.3}, -0.2, -0.45, patch);
    const double pit = usea_tile_cells(key + 3, u, v, 17) + 0.3 * ragged + 0.15 * patch;
    return dscale(colour, usea_mix(0.25, 0.88 + 0.2 * fine, usea_smoothstep(0.02, 0.22, pit)));
}

dvec3 usea_paint_polyps(const void *seed, double u, double v) {
    return usea_blend(usea_grey(1), (dvec3){0.6, 0.56, 0.5}, 0.1, 0.55,
                      usea_tile_cells(*(const uint64_t *)seed, u, v, 10));
}

dvec3 usea_overgrown(uint64_t seed, dvec3 at, dvec3 colour, double cover) {
    static const dvec3 growths[] = {
        {0.3, 0.3, 0.09}, {0.62, 0.26, 0.3}, {0.62, 0.58, 0.44}, {0.8, 0.33, 0.07}, {0.3, 0.14, 0.36}};
    const double ragged = 0.3 * usea_noise(seed + 7, at, 17);
    for (int i = 0; i < USEA_COUNT(growths); i++) {
        const double edge = 1.1 - cover * (1.15 - 0.18 * i);
        colour = usea_blend(colour, growths[i], edge, edge + 0.22,
                            usea_noise(seed + 11 + (uint64_t)i, at, 3.1 + 1.1 * i) + ragged);
    }
    return colour;
}
