#include "light/lamps/fan.h"

#include "base/numbers.h"

/* Metres. A lamp in the pinhole itself would have no fan, and backscatter without end. */
static const double NEAREST_LAMP = 2e-3;

static lamp_fan space_of(const usea_lit_lamp *lamp, const pinhole *lens, double planes, double farthest) {
    const dvec3 offset = dsub(precise(lamp->light.position), precise(lens->position)),
                axis = precise(lamp->light.axis);
    const dvec3 to_lamp = dlength(offset) > 1e-6 ? dunit(offset) : precise(lens->right);
    dvec3 toward_axis = dalong(axis, to_lamp, -ddot(axis, to_lamp)), across;
    const double sine = dlength(toward_axis), distance = fmax(dlength(offset), NEAREST_LAMP);
    if (sine < 1e-6) dbasis(to_lamp, &toward_axis, &across);
    toward_axis = dunit(toward_axis);
    return (lamp_fan){.to_lamp = vec3_of(to_lamp),
                      .toward_axis = vec3_of(toward_axis),
                      .across = vec3_of(dcross(to_lamp, toward_axis)),
                      .distance = (float)distance,
                      .farthest = (float)farthest,
                      .crowding = (float)((0.05 + 3 * lamp->half_angle) / fmax(sine, 0.01)),
                      .half_planes = (float)ceil(planes / 2),
                      .rows = (float)ceil(planes * usea_clamp(0.2 / lamp->half_angle, 0.4, 1.5))};
}

/* Least and greatest, in radians. */
typedef struct window {
    double turn[2], angle[2];
} window;

static window window_in_view(const lamp_fan *space, const pinhole *lens, usea_size size) {
    enum { STEPS = 23 };
    window seen = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    for (int y = 0; y <= STEPS; y++) {
        for (int x = 0; x <= STEPS; x += LANES) {
            const wvec3 look =
                pinhole_ray(lens, wmin(to_float(lane_index() + x) / STEPS, 1.0f) * (float)size.width,
                            wide((float)(y * size.height) / STEPS));
            const wfloat turn = fan_turn(space, look), angle = angle_between(look, wide3(space->to_lamp));
            seen = (window){{fmin(seen.turn[0], lane_min(turn)), fmax(seen.turn[1], lane_max(turn))},
                            {fmin(seen.angle[0], lane_min(angle)), fmax(seen.angle[1], lane_max(angle))}};
        }
    }
    const double step = hypot(size.width, size.height) * lens->spread / STEPS;
    seen.angle[0] = fmax(seen.angle[0] - step, 0);
    seen.angle[1] = fmin(seen.angle[1] + step, USEA_PI);
    /* The view holds a pole of the fan, or its seam. */
    if (seen.turn[1] - seen.turn[0] > 0.9 * USEA_PI) {
        seen.turn[0] = -USEA_PI;
        seen.turn[1] = USEA_PI;
    }
    return seen;
}

void usea_fan_plan(const usea_lit_lamp *lamp, const pinhole *lens, usea_size size, double planes,
                   double farthest, usea_fan *fan) {
    const lamp_fan space = space_of(lamp, lens, planes, farthest);
    const window seen = window_in_view(&space, lens, size);
    *fan = (usea_fan){.space = space,
                      .first_plane = (int)floorf(fan_plane(&space, wide((float)seen.turn[0]))[0]) - 1,
                      .first_row = (int)fan_row(&space, wide((float)seen.angle[0]))[0]};
    const int last_plane = (int)ceilf(fan_plane(&space, wide((float)seen.turn[1]))[0]) + 1;
    fan->sheaves = usea_ceil_div(last_plane - fan->first_plane, USEA_SHEAF_CELLS);
    fan->rows = (int)fan_row(&space, wide((float)seen.angle[1]))[0] + 2 - fan->first_row;
}
