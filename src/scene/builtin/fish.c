/* Fish, alone and in numbers. Each is drawn side on, with its snout at x = 0.5 and its tail's tips at -0.5.
 */
#include "scene/builtin/makers.h"

#define TAIL_ROOT (-0.3)

typedef struct species {
    double depth, width; /* Half the body's, at their greatest. */
    double fin, fork;    /* The dorsal fin's height, and how deeply the tail is cut. */
    dvec3 back, belly, fins, tail;
    /* Adds markings; `up` runs from -1 at the belly to 1 at the back. */
    dvec3 (*mark)(dvec3 colour, double x, double up);
} species;

static dvec3 stripe(dvec3 ground, dvec3 colour, double distance, double half_width) {
    return usea_blend(colour, ground, 0.7 * half_width, 1.3 * half_width, fabs(distance));
}

static dvec3 mark_snapper(dvec3 colour, double x, double up) {
    if (up < -0.35 || up > 0.85 || x < TAIL_ROOT + 0.04 || x > 0.36) return colour;
    const double off = usea_fract((up + 0.35) / 0.3) - 0.5;
    return stripe(stripe(colour, (dvec3){0.1, 0.14, 0.2}, off, 0.2), (dvec3){0.45, 0.75, 0.95}, off, 0.13);
}

static dvec3 mark_butterflyfish(dvec3 colour, double x, double up) {
    colour = usea_blend(colour, (dvec3){0.95, 0.66, 0.02}, 0.02, -0.12, x - 0.14 * up);
    if (x > -0.1 && x < 0.26 && fabs(up) < 0.9)
        colour = stripe(colour, dscale(colour, 0.45), usea_fract(16 * x + 2.6 * fabs(up)) - 0.5, 0.12);
    colour = stripe(colour, usea_grey(0.015), hypot(x + 0.14, 0.16 * (up - 1.05)), 0.032);
    return stripe(colour, usea_grey(0.015), x - 0.375 + 0.04 * up * up, 0.03);
}

static dvec3 mark_anthias(dvec3 colour, double x, double up) {
    return x > 0.2 ? stripe(colour, (dvec3){0.7, 0.3, 0.8}, up + 0.25 - 2.2 * (x - 0.2), 0.07) : colour;
}

static dvec3 mark_tang(dvec3 colour, double x, double up) {
    const double patch = hypot((x - 0.02) / 0.36, (up - 0.42) / 0.42),
                 hole = hypot((x - 0.08) / 0.13, (up - 0.3) / 0.2);
    if (hole > 1) colour = stripe(colour, (dvec3){0.01, 0.01, 0.05}, patch, 0.9);
    return colour;
}

static dvec3 mark_jack(dvec3 colour, double x, double up) {
    const double line = up - 0.45 * usea_smoothstep(-0.05, 0.2, x);
    return x < 0.28 ? stripe(colour, dscale(colour, 0.55), line, 0.05) : colour;
}

static const species kinds[] = {
    {0.145,
     0.06,
     0.055,
     0.35,
     {0.95, 0.6, 0.02},
     {0.98, 0.8, 0.4},
     {0.98, 0.66, 0.02},
     {0.98, 0.66, 0.02},
     mark_snapper},
    {0.26,
     0.05,
     0.085,
     -0.1,
     {0.85, 0.85, 0.78},
     {0.9, 0.9, 0.85},
     {0.95, 0.66, 0.02},
     {0.95, 0.7, 0.03},
     mark_butterflyfish},
    {0.135,
     0.055,
     0.07,
     0.6,
     {0.95, 0.22, 0.03},
     {0.98, 0.42, 0.14},
     {0.95, 0.36, 0.04},
     {0.95, 0.4, 0.04},
     mark_anthias},
    {0.2,
     0.05,
     0.055,
     0.15,
     {0.02, 0.1, 0.8},
     {0.05, 0.2, 0.9},
     {0.02, 0.06, 0.5},
     {0.95, 0.78, 0.03},
     mark_tang},
    {0.125,
     0.05,
     0.04,
     0.7,
     {0.24, 0.32, 0.36},
     {0.88, 0.9, 0.9},
     {0.25, 0.28, 0.28},
     {0.2, 0.22, 0.2},
     mark_jack},
};

/* The body's girth as a share of its greatest. */
static double girth(double x) {
    const double t = usea_clamp((0.5 - x) / (0.5 - TAIL_ROOT), 0, 1);
    return pow(fmax(sin(USEA_PI * pow(t, 0.85)), 0), 0.85) * (1 - 0.12 * t) + 0.2 * t * t * t;
}

static dvec3 paint_fish(const void *arg, double u, double v) {
    const species *k = arg;
    const double x = u - 0.5, z = 0.5 - v, up = z / (k->depth * girth(x) + 1e-6);
    if (x < TAIL_ROOT) return dscale(k->tail, 0.9 + 0.1 * sin(36 * atan2(z, TAIL_ROOT + 0.08 - x)));
    dvec3 colour = usea_blend(k->belly, k->back, -0.7, 0.6, up);
    colour = dscale(colour, 0.96 + 0.04 * sin(210 * x + 2 * cos(200 * z)));
    colour = usea_blend(colour, dscale(k->fins, 0.88 + 0.12 * sin(230 * (x + 0.5 * fabs(z)))), 0.97, 1.05,
                        fabs(up));
    colour = k->mark(colour, x, up);
    if (fabs(up) < 0.75) colour = stripe(colour, dscale(colour, 0.6), x - 0.255 - 0.08 * up * up, 0.004);
    if (x > 0.44) colour = stripe(colour, dscale(colour, 0.25), z + 0.3 * (0.5 - x), 0.004);
    const double from_eye = hypot(x - 0.385, z - 0.17 * k->depth);
    return stripe(stripe(colour, dscale(k->belly, 0.7), from_eye, 0.026), usea_grey(0.005), from_eye, 0.017);
}

typedef struct swimmer {
    const species *kind;
    double phase;           /* Of its stroke. */
    double side;            /* 1 or -1, for the fins that come in pairs. */
    double from, to, reach; /* Of a fin along the back or belly. */
} swimmer;

static usea_vertex swimming(const swimmer *f, dvec3 at) {
    const double aft = 0.5 - at.x;
    at.y += (0.01 + 0.085 * aft * aft) * sin(5 * aft + f->phase);
    return (usea_vertex){at, usea_grey(1)};
}

static usea_vertex body_at(const void *arg, double u, double v) {
    const swimmer *f = arg;
    const double x = usea_mix(0.5, TAIL_ROOT - 0.01, v * (0.4 + 0.6 * v));
    const dvec3 ring = usea_around(u + 0.25, girth(x), 0);
    const double plump = (1.25 - 0.5 * v) * usea_smoothstep(1.03, 0.8, v);
    return swimming(f, (dvec3){x, f->kind->width * ring.x * plump, f->kind->depth * ring.y});
}

static usea_vertex tail_at(const void *arg, double u, double v) {
    const swimmer *f = arg;
    const double up = 2 * u - 1, fork = f->kind->fork;
    const double length = 0.21 * (1 - fabs(fork) * (fork > 0 ? 1 - pow(fabs(up), 1.3) : up * up));
    return swimming(f, (dvec3){TAIL_ROOT + 0.02 - length * v, 0,
                               up * usea_mix(0.2 * f->kind->depth, 0.11 + 0.08 * fork, v)});
}

static usea_vertex ridge_fin_at(const void *arg, double u, double v) {
    const swimmer *f = arg;
    const double x = usea_mix(f->from, f->to, u),
                 height = f->reach * pow(sin(USEA_PI * (0.01 + 0.96 * u)), 0.45);
    return swimming(f, (dvec3){x - 0.8 * height * v, 0,
                               f->side * (f->kind->depth * girth(x) * usea_mix(0.85, 1, v) + height * v)});
}

static usea_vertex pectoral_at(const void *arg, double u, double v) {
    const swimmer *f = arg;
    const double length = v * (0.15 - 0.06 * u);
    return swimming(f, (dvec3){0.23 - length, f->side * (0.9 * f->kind->width + 0.45 * length),
                               -0.25 * f->kind->depth - 0.02 * u - length * (0.1 + 0.6 * u)});
}

/* `detail` is 1 in a crowd, and more for a fish that is seen close. */
static void add_fish(usea_sculpt *s, int detail) {
    swimmer f = {.kind = &USEA_VARIANT(s, kinds), .phase = usea_draw(s, 0, 2 * USEA_PI)};
    usea_sculpt_sleeve(s, body_at, &f, 8 * detail, 10 * detail);
    usea_sculpt_sheet(s, tail_at, &f, 4 * detail, detail);
    const double fin = f.kind->fin;
    const double fins[][4] = {{1, 0.24, -0.22, fin}, {-1, -0.02, -0.22, fin}, {-1, 0.2, 0.13, 0.06}};
    for (int i = 0; i < USEA_COUNT(fins); i++) {
        f = (swimmer){f.kind, f.phase, fins[i][0], fins[i][1], fins[i][2], fins[i][3]};
        usea_sculpt_sheet(s, ridge_fin_at, &f, (i ? 3 : 6) * detail, 1);
        if (i < 2) usea_sculpt_sheet(s, pectoral_at, &f, detail, 1);
    }
}

void usea_make_fish(usea_sculpt *s) {
    usea_sculpt_paint(s, paint_fish, &USEA_VARIANT(s, kinds), 256, 0);
    s->pose = usea_pose_of((dvec3){0}, (dvec3){1, 0, 0}, 0.3);
    add_fish(s, 4);
}

/* Takes a point in the unit ball to a fish's place, and gives its heading. */
typedef dvec3 formation(dvec3 *at);

enum { MOST_FISH = 260 };

static void add_crowd(usea_sculpt *s, formation *form, int count, double length, double disorder) {
    usea_sculpt_paint(s, paint_fish, &USEA_VARIANT(s, kinds), 128, 0);
    dvec3 places[MOST_FISH];
    for (int placed = 0, attempt = 0; placed < count && attempt < 50 * count; attempt++) {
        dvec3 at = usea_draw_ball(s);
        const dvec3 heading = dalong(form(&at), usea_draw_ball(s), disorder);
        bool crowded = false;
        for (int i = 0; i < placed; i++) crowded |= dlength(dsub(at, places[i])) < 0.8 * length;
        if (crowded) continue;
        places[placed++] = at;
        s->pose = usea_pose_of(at, heading, length * usea_draw(s, 0.8, 1.15));
        add_fish(s, 1);
    }
}

static dvec3 in_line(dvec3 *at) {
    const double x = 2.1 * at->x;
    *at = (dvec3){x, 0.7 * at->y + 0.12 * x * x, 0.5 * at->z + 0.16 * sin(1.3 * x)};
    return (dvec3){1, 0.24 * x, 0.2 * cos(1.3 * x)};
}

static dvec3 in_cloud(dvec3 *at) {
    *at = (dvec3){1.3 * at->x, at->y, 0.6 * at->z};
    return (dvec3){1, 0, 0.1};
}

static dvec3 in_ring(dvec3 *at) {
    const double turns = atan2(at->y, at->x) / (2 * USEA_PI);
    *at = usea_around(turns, 1.2 + 1.3 * hypot(at->x, at->y) + 0.3 * at->z, 1.1 * at->z);
    return usea_around(turns + 0.25, 1, 0.05);
}

void usea_make_school(usea_sculpt *s) {
    add_crowd(s, in_line, 60, 0.28, 0.2);
}

void usea_make_shoal(usea_sculpt *s) {
    add_crowd(s, in_cloud, 70, 0.1, 0.7);
}

void usea_make_whirl(usea_sculpt *s) {
    add_crowd(s, in_ring, MOST_FISH, 0.34, 0.18);
}
