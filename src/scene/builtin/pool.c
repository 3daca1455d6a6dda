/* A swimming pool's walls and fittings. */
#include "scene/builtin/makers.h"

static const double HALF_WIDTH = 6.25, HALF_LENGTH = 12.5, DEPTH = 2.4, LANE = 2.5; /* Metres. */
enum { TILES = 8 }; /* Of 0.1 m, along one repeat of the texture. */

static dvec3 paint_tiles(const void *seed, double u, double v) {
    const uint64_t tile = (uint64_t)(u * TILES) * TILES + (uint64_t)(v * TILES);
    if (usea_fract(u * TILES) < 0.07 || usea_fract(v * TILES) < 0.07) return usea_grey(0.55);
    return usea_grey(0.88 + 0.12 * usea_random(*(const uint64_t *)seed, tile));
}

void usea_make_pool(usea_sculpt *s) {
    const dvec3 pale = {0.74, 0.86, 0.9}, navy = {0.02, 0.06, 0.22};
    usea_sculpt_paint(s, paint_tiles, &s->seed, 256, 0.1 * TILES);
    const double courses[][2] = {{-DEPTH - 0.1, -0.3}, {-0.3, 0.1}};
    for (int i = 0; i < 4; i++) {
        const double side = i % 2 ? 1 : -1, *course = courses[i / 2];
        const double z = (course[0] + course[1]) / 2, height = course[1] - course[0];
        const dvec3 colour = i / 2 ? (dvec3){0.06, 0.25, 0.6} : pale;
        usea_sculpt_block(s, (dvec3){side * (HALF_WIDTH + 0.2), 0, z}, (dvec3){0.4, 2 * HALF_LENGTH, height},
                          colour);
        usea_sculpt_block(s, (dvec3){0, side * (HALF_LENGTH + 0.2), z},
                          (dvec3){2 * HALF_WIDTH + 0.8, 0.4, height}, colour);
    }
    for (int lane = -2; lane <= 2; lane++) {
        const double x = lane * LANE;
        usea_sculpt_block(s, (dvec3){x, 0, -DEPTH}, (dvec3){0.3, 2 * HALF_LENGTH - 4, 0.004}, navy);
        for (int end = -1; end <= 1; end += 2) {
            usea_sculpt_block(s, (dvec3){x, end * (HALF_LENGTH - 1.85), -DEPTH}, (dvec3){1.1, 0.3, 0.004},
                              navy);
            usea_sculpt_block(s, (dvec3){x, end * HALF_LENGTH, -1.2}, (dvec3){0.3, 0.004, 1.4}, navy);
            usea_sculpt_block(s, (dvec3){x, end * HALF_LENGTH, -0.65}, (dvec3){0.9, 0.008, 0.3}, navy);
        }
    }
}

void usea_make_lane_rope(usea_sculpt *s) {
    enum { FLOATS = 250 };
    for (int i = 0; i < FLOATS; i++) {
        const double y = HALF_LENGTH * (2.0 * i / FLOATS - 1);
        const dvec3 colour = i / 5 % 2 ? usea_grey(0.9) : (dvec3){0.04, 0.16, 0.75};
        const usea_joint disc[] = {{{0, y, 0}, 0.01, colour},
                                   {{0, y + 0.015, 0}, 0.055, colour},
                                   {{0, y + 0.075, 0}, 0.055, colour},
                                   {{0, y + 0.09, 0}, 0.01, colour}};
        usea_sculpt_tube(s, disc, USEA_COUNT(disc), 10);
    }
}

void usea_make_ladder(usea_sculpt *s) {
    enum { BEND = 7 };
    const dvec3 steel = {0.62, 0.64, 0.66};
    for (int side = -1; side <= 1; side += 2) {
        usea_joint rail[3 * BEND];
        for (int i = 0; i < 3 * BEND; i++) {
            /* Out of the wall, up, and over onto the deck: three quarter turns. */
            static const double centres[][2] = {{0.06, -1.4}, {0.06, 0.6}, {-0.2, 0.6}};
            const int bend = i / BEND;
            const dvec3 arc = usea_around((bend - 1 + (i % BEND) / (BEND - 1.0)) / 4, 0.2, 0);
            rail[i] =
                (usea_joint){{centres[bend][0] + arc.x, 0.26 * side, centres[bend][1] + arc.y}, 0.022, steel};
        }
        rail[0].at.x = 0;
        rail[3 * BEND - 1].at.z = 0;
        usea_sculpt_tube(s, rail, USEA_COUNT(rail), 12);
    }
    for (int i = 0; i < 5; i++)
        usea_sculpt_block(s, (dvec3){0.26, 0, -0.2 - 0.28 * i}, (dvec3){0.1, 0.52, 0.035},
                          dscale(steel, 0.6));
}
