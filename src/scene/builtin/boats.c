/* A boat and a wreck, which share a hull's lines. */
#include "scene/builtin/makers.h"

typedef struct hull {
    uint64_t seed;
    double length, beam, height, keel; /* `keel` is its z. */
    double side;                       /* 1 or -1. */
    double from, to, low, high;        /* The part being made: shares of the length, and of the girth. */
} hull;

/* `along` runs from stern to stem, and `up` from keel to gunwale. */
static dvec3 hull_point(const hull *h, double along, double up) {
    const double fore = fmax(along - 0.45, 0) / 0.55, aft = fmax(0.45 - along, 0) / 0.45;
    const double plan = (1 - pow(fore, 2.4)) * (1 - 0.3 * aft * aft);
    const double full = sin(USEA_PI / 2 * up),
                 rise = usea_mix(1 - cos(USEA_PI / 2 * up), up, 0.3 + 0.6 * fore);
    const double sheer = 1 + 0.4 * fore * fore + 0.1 * aft * aft, tuck = 0.3 * aft * aft;
    return (dvec3){h->length * (along * 0.88 - 0.5 + 0.12 * fore * fore * sqrt(rise)),
                   h->side * h->beam / 2 * plan * usea_mix(full, up, 0.6 * fore),
                   h->keel + h->height * usea_mix(tuck, sheer, rise)};
}

static dvec3 boat_colour(const hull *h, dvec3 at) {
    const double slime = usea_fractal(h->seed, at, 2.5, 3);
    dvec3 colour = usea_blend((dvec3){0.75, 0.2, 0.1}, (dvec3){0.3, 0.3, 0.12}, 0.1, 0.9, slime);
    colour = usea_blend(colour, (dvec3){0.04, 0.1, 0.25}, -0.1, -0.06, at.z);
    return usea_blend(colour, usea_grey(0.85), 0.06, 0.1, at.z);
}

static usea_vertex boat_side_at(const void *arg, double u, double v) {
    const dvec3 at = hull_point(arg, u, v);
    return (usea_vertex){at, boat_colour(arg, at)};
}

/* From one side to the other: the transom, then the deck. */
static usea_vertex boat_cover_at(const void *arg, double u, double v) {
    dvec3 at = hull_point(arg, fmax(2 * v - 1, 0), fmin(2 * v, 1));
    at.y *= 2 * u - 1;
    return (usea_vertex){at, boat_colour(arg, at)};
}

static void add_propeller(usea_sculpt *s, dvec3 hub) {
    const usea_pose before = s->pose;
    const dvec3 bronze = {0.6, 0.42, 0.16};
    usea_sculpt_egg(s, hub, (dvec3){0.1, 0.04, 0.04}, bronze, 10);
    for (int i = 0; i < 3; i++) {
        const dvec3 ring = usea_around(i / 3.0 + 0.1, 1, 0), out = {0, ring.x, ring.y};
        const dvec3 chord = dunit((dvec3){0.7, -ring.y, ring.x});
        s->pose = (usea_pose){hub, out, chord, dcross(out, chord)};
        usea_sculpt_egg(s, (dvec3){0.13, 0, 0}, (dvec3){0.12, 0.075, 0.008}, bronze, 12);
    }
    s->pose = before;
}

void usea_make_boat(usea_sculpt *s) {
    hull h = {.seed = s->seed, .length = 7, .beam = 2.5, .height = 1.5, .keel = -0.8};
    const dvec3 paint = {0.6, 0.18, 0.09};
    usea_sculpt_paint(s, usea_paint_stone, &s->seed, 128, 0.8);
    for (int side = -1; side <= 1; side += 2) {
        h.side = side;
        usea_sculpt_sheet(s, boat_side_at, &h, 64, 40);
    }
    usea_sculpt_sheet(s, boat_cover_at, &h, 2, 80);
    usea_sculpt_block(s, (dvec3){0.1, 0, -0.7}, (dvec3){5.2, 0.1, 0.5}, paint);
    usea_sculpt_block(s, (dvec3){-2.9, 0, -0.97}, (dvec3){1, 0.07, 0.05}, paint);
    usea_sculpt_block(s, (dvec3){-3.35, 0, -0.62}, (dvec3){0.55, 0.05, 0.66}, paint);
    usea_sculpt_block(s, (dvec3){0.4, 0, 1.2}, (dvec3){2, 1.5, 1.1}, usea_grey(0.85));
    usea_sculpt_finger(s, (usea_joint){{-2.4, 0, -0.7}, 0.03, paint},
                       (usea_joint){{-2.75, 0, -0.7}, 0.03, paint}, 8);
    add_propeller(s, (dvec3){-2.78, 0, -0.7});
}

static usea_vertex rotted(uint64_t seed, dvec3 at, double shade) {
    const double crust = usea_fractal(seed, at, 6, 2);
    const dvec3 colour =
        usea_overgrown(seed, dscale(at, 0.8), dscale((dvec3){0.42, 0.27, 0.15}, shade), 0.68);
    return (usea_vertex){dalong(at, (dvec3){0.3, 1, 0.8}, 0.014 * crust), dscale(colour, 1 + 0.3 * crust)};
}

static double plank_shade(const hull *h) {
    return 0.55 + 0.7 * usea_random(h->seed, (uint64_t)(1000 * h->low + 50 * h->from));
}

/* A plank's section is a box, which laps over the plank below. */
static usea_vertex strake_at(const void *arg, double u, double v) {
    const hull *h = arg;
    dvec3 at = hull_point(h, usea_mix(h->from, h->to, v), u < 0.2 || u > 0.7 ? h->low : h->high);
    at.y += h->side * (u < 0.2 ? 0.075 : u < 0.4 ? 0.04 : -0.01);
    return rotted(h->seed, at, plank_shade(h));
}

/* Amidships the upper planks have fallen away. */
static void add_planking(usea_sculpt *s, hull h) {
    enum { STRAKES = 15 };
    for (int i = 0; i < STRAKES; i++) {
        h.low = (double)i / STRAKES;
        h.high = (i + 0.93) / STRAKES;
        const double gap = (h.low - 0.42) * usea_draw(s, 0.25, 0.5), middle = usea_draw(s, 0.4, 0.47);
        const double spans[2][2] = {{0, middle - fmax(gap, 0)}, {middle + fmax(gap, 0), 1}};
        for (int j = 0; j < 2; j++) {
            h.from = spans[j][0];
            h.to = spans[j][1];
            usea_sculpt_sleeve(s, strake_at, &h, 4, (int)(110 * (h.to - h.from)));
        }
    }
}

typedef struct timber {
    uint64_t seed;
    const hull *curve; /* A rib or the stem follows it; NULL is straight. */
    dvec3 from, to;
    double radius;
} timber;

static usea_vertex timber_at(const void *arg, double u, double v) {
    const timber *t = arg;
    dvec3 ends[2] = {t->from, t->to}, at = dalong(t->from, dsub(t->to, t->from), v), first, second;
    if (t->curve) {
        const double up = t->curve->high * v, inside = fmin(up, 1);
        for (int i = 0; i < 2; i++) ends[i] = hull_point(t->curve, t->curve->from, inside * 0.98 + 0.02 * i);
        at = dalong(ends[1], dsub(ends[1], ends[0]), (up - inside) / 0.02);
        at.y *= 0.95;
        first =
            dunit(dcross(dsub(ends[1], ends[0]), t->curve->from < 1 ? (dvec3){1, 0, 0} : (dvec3){0, 1, 0}));
        second = dunit(dcross(dsub(ends[1], ends[0]), first));
    } else {
        dbasis(dunit(dsub(t->to, t->from)), &first, &second);
    }
    const dvec3 ring = usea_around(u, v < 1 ? t->radius * (1 + 0.25 * usea_noise(t->seed, at, 5)) : 0, 0);
    return rotted(t->seed, dalong(dalong(at, first, ring.x), second, ring.y), 0.9);
}

static void add_spar(usea_sculpt *s, dvec3 from, dvec3 to, double radius) {
    const timber t = {s->seed, NULL, from, to, radius};
    usea_sculpt_sleeve(s, timber_at, &t, radius > 0.08 ? 12 : 6, 3 + (int)(10 * dlength(dsub(to, from))));
}

static void add_frames(usea_sculpt *s, hull h) {
    for (int i = 0; i < 22; i++) {
        h.from = 0.02 + 0.043 * i;
        h.high = usea_draw(s, 0.9, 1.2);
        usea_sculpt_sleeve(s, timber_at, &(timber){.seed = s->seed, .curve = &h, .radius = 0.065}, 6, 30);
        const dvec3 end = hull_point(&h, h.from, 0.9);
        if (h.side > 0 && (i % 3 == 0 || i > 14)) add_spar(s, end, (dvec3){end.x, -end.y, end.z}, 0.07);
    }
}

static usea_vertex deck_plank_at(const void *arg, double u, double v) {
    const hull *h = arg;
    dvec3 at = hull_point(h, usea_mix(h->from, h->to, v), 0.93);
    at.y *= 2 * usea_mix(h->low, h->high, u) - 1;
    return rotted(h->seed, at, plank_shade(h));
}

static void add_decks(usea_sculpt *s, hull h) {
    enum { PLANKS = 14 };
    for (int i = 0; i < 2 * PLANKS; i++) {
        const double broken = usea_draw(s, 0.16, 0.32);
        h.low = (double)(i % PLANKS) / PLANKS;
        h.high = h.low + 0.88 / PLANKS;
        h.from = i < PLANKS ? 0 : 1 - broken;
        h.to = i < PLANKS ? broken : 1;
        usea_sculpt_sheet(s, deck_plank_at, &h, 2, 24);
    }
}

void usea_make_wreck(usea_sculpt *s) {
    hull h = {.seed = s->seed, .length = 10, .beam = 3.4, .height = 2.1, .keel = -0.25};
    usea_sculpt_paint(s, usea_paint_crust, &s->seed, 256, 0.7);
    for (int side = -1; side <= 1; side += 2) {
        h.side = side;
        add_planking(s, h);
        add_frames(s, h);
    }
    add_decks(s, h);
    for (int i = 3; i < 12; i++) {
        const dvec3 end = hull_point(&h, 0, i / 12.0);
        add_spar(s, end, (dvec3){end.x, -end.y, end.z}, 0.075);
    }
    h.from = 1;
    h.high = 1.15;
    usea_sculpt_sleeve(s, timber_at, &(timber){.seed = s->seed, .curve = &h, .radius = 0.13}, 10, 48);
    add_spar(s, (dvec3){3.6, 0, 2.35}, (dvec3){6.6, 0, 3.3}, 0.085);
    add_spar(s, (dvec3){1.2, 0, -0.2}, (dvec3){0.8, 0.2, 5.2}, 0.14);
    add_spar(s, (dvec3){0.7, -1.3, 3.7}, (dvec3){1.2, 1.6, 4.4}, 0.065);
    add_spar(s, (dvec3){-2.2, 0, -0.2}, (dvec3){-2.3, 0, 2.9}, 0.12);
}
