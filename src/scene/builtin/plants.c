#include "scene/builtin/makers.h"

typedef struct blade {
    dvec3 foot, rise, droop, across, colour; /* Its middle is foot + rise v + droop v^2. */
    double ruffle;
} blade;

static usea_vertex blade_at(const void *arg, double u, double v) {
    const blade *b = arg;
    const double width = b->ruffle > 0 ? pow(sin(USEA_PI * (0.02 + 0.96 * v)), 0.7) : 1 - 0.6 * v * v * v * v;
    dvec3 at = dalong(dalong(dalong(b->foot, b->rise, v), b->droop, v * v), b->across, (u - 0.5) * width);
    at.z += b->ruffle * width * fabs(u - 0.5) * sin(19 * v + 3 * u + 40 * b->foot.z);
    return (usea_vertex){at, dscale(b->colour, 0.55 + 0.6 * v)};
}

void usea_make_grass(usea_sculpt *s) {
    for (int tuft = 0; tuft < 110; tuft++) {
        dvec3 foot = dscale(usea_draw_ball(s), 0.62);
        foot.z = -0.06;
        for (int i = 0; i < 5; i++) {
            const double height = usea_draw(s, 0.25, 0.6) * (1.1 - dlength(foot)), age = usea_draw(s, 0, 1);
            blade b = {.foot = foot,
                       .across = usea_around(usea_draw(s, 0, 1), 0.013, 0),
                       .colour =
                           usea_blend((dvec3){0.16, 0.4, 0.06}, (dvec3){0.5, 0.5, 0.12}, 0.2, 1.2, age)};
            b.rise = dscale(dalong((dvec3){0, 0, 1.4}, usea_draw_ball(s), 0.3), height);
            b.droop = dscale(dalong((dvec3){0.4, 0.1, -0.35}, usea_draw_ball(s), 0.4), height);
            usea_sculpt_sheet(s, blade_at, &b, 1, 5);
        }
    }
}

void usea_make_kelp(usea_sculpt *s) {
    enum { JOINTS = 44 };
    const dvec3 colour = {0.44, 0.34, 0.07};
    usea_joint stem[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        const double z = 4.0 * i / (JOINTS - 1) - 0.1, sway = usea_noise(s->seed, (dvec3){0, 0, z}, 0.7);
        stem[i] =
            (usea_joint){{0.035 * z * z + 0.1 * sway, 0.05 * sin(1.7 * z), z}, 0.009, dscale(colour, 0.6)};
        if (i < 3) continue;
        const dvec3 out = usea_around(0.382 * i, 0.32, 0.4);
        blade b = {.foot = stem[i].at,
                   .rise = out,
                   .ruffle = 0.045,
                   .colour = dscale(colour, usea_draw(s, 0.7, 1.2))};
        b.droop = dalong((dvec3){0.3, 0, -0.22}, usea_draw_ball(s), 0.2);
        b.across = dscale(dunit(dcross(dadd(out, b.droop), usea_draw_ball(s))), 0.12);
        usea_sculpt_sheet(s, blade_at, &b, 2, 14);
    }
    usea_sculpt_tube(s, stem, JOINTS, 5);
}
