/* A pier's pile and a mooring chain. */
#include "scene/builtin/makers.h"

/* Shells crowd thickest a little under the waterline. */
static double crowding(uint64_t seed, dvec3 at) {
    return usea_smoothstep(0.4, -0.2, at.z) *
           usea_smoothstep(-0.5, 0.4, usea_fractal(seed, at, 1.6, 2) + 0.35 + 0.1 * at.z);
}

static usea_vertex pile_at(const void *arg, double u, double v) {
    const uint64_t seed = *(const uint64_t *)arg;
    const dvec3 bare = usea_around(u, 0.17, 10 * v - 8);
    const double shells = crowding(seed, bare), lump = usea_fractal(seed + 1, bare, 9, 2);
    const dvec3 colour = usea_overgrown(seed, bare, (dvec3){0.3, 0.24, 0.15}, bare.z < 0 ? 0.85 : 0);
    return (usea_vertex){usea_around(u, 0.17 + 0.045 * shells + 0.022 * lump, bare.z),
                         usea_blend(colour, (dvec3){0.1, 0.1, 0.1}, 0.4, 1.2, shells)};
}

void usea_make_pile(usea_sculpt *s) {
    usea_sculpt_paint(s, usea_paint_crust, &s->seed, 256, 0.6);
    usea_sculpt_sleeve(s, pile_at, &s->seed, 28, 260);
    for (int i = 0; i < 1500; i++) {
        const double turns = usea_draw(s, 0, 1), z = usea_draw(s, -6, 0.2), size = usea_draw(s, 0.7, 1.3);
        if (crowding(s->seed, usea_around(turns, 0.17, z)) < usea_draw(s, 0.2, 1)) continue;
        const dvec3 colour = i % 6 ? (dvec3){0.07, 0.08, 0.13} : (dvec3){0.42, 0.38, 0.3};
        s->pose = usea_pose_of(usea_around(turns, 0.22, z),
                               dalong(usea_around(turns, 1, 0), usea_draw_ball(s), 0.9), size);
        usea_sculpt_egg(s, (dvec3){0}, (dvec3){0.036, 0.012, 0.019}, colour, 6);
    }
}

static usea_vertex link_at(const void *arg, double u, double v) {
    const dvec3 wire = usea_around(u, 0.011, 0);
    dvec3 at = usea_around(v + 1 / 24.0, 0.025 + wire.x, wire.y);
    at.x += copysign(0.022, at.x);
    return (usea_vertex){at, *(const dvec3 *)arg};
}

void usea_make_chain(usea_sculpt *s) {
    for (int i = 0, done = 0; !done; i++) {
        const double x = s->pose.origin.x, left = 1 - x / 4;
        const dvec3 heading = dunit((dvec3){1, 0, -2 * left});
        const dvec3 rust = dscale((dvec3){0.3, 0.16, 0.08}, usea_draw(s, 0.6, 1.2));
        s->pose = usea_pose_of(dalong(s->pose.origin, heading, 0.072), heading, 1);
        if (i % 2) s->pose = (usea_pose){s->pose.origin, s->pose.x, s->pose.z, dscale(s->pose.y, -1)};
        usea_sculpt_sleeve(s, link_at, &rust, 5, 12);
        done = left < 0;
    }
}
