#include "submerge/shape.h"

/* The value `offset` pixels along the axis; NaN outside the picture. */
KERNEL wfloat tap(const usea_floats *plane, int axis, int x, int y, int offset) {
    if (!axis) return wload(usea_floats_row(plane, y) + x + offset);
    if (y + offset < 0 || y + offset >= plane->height) return wide(NAN);
    return wload(usea_floats_row(plane, y + offset) + x);
}

KERNEL wfloat bend_of(const usea_floats *plane, int axis, int x, int y, int offset) {
    return tap(plane, axis, x, y, -offset) + tap(plane, axis, x, y, offset) -
           2.0f * tap(plane, axis, x, y, 0);
}

/* Taps count in pairs, whose mean is the centre's on a plane of any tilt, out to the first step. */
static void mean_row(void *arg, int y, int worker) {
    (void)worker;
    const usea_smoothing how = *(const usea_smoothing *)arg;
    for (int x = 0; x < how.from.width; x += LANES) {
        const wfloat allowed = tap(&how.nearness, how.axis, x, y, 0) * how.tolerance;
        wfloat sum = wide(0.0f), count = wide(1.0f);
        wbool joined = wide_int(-1);
        for (int i = 1; i <= how.radius; i++) {
            joined &= wabs(bend_of(&how.nearness, how.axis, x, y, i)) < allowed;
            sum += pick(joined, bend_of(&how.from, how.axis, x, y, i), 0.0f);
            count += pick(joined, 2.0f, 0.0f);
        }
        wstore(usea_floats_row(&how.to, y) + x, tap(&how.from, how.axis, x, y, 0) + sum / count);
    }
}

/* Sums for a line by least squares. */
typedef struct line_fit {
    wfloat count, x, xx, y, xy;
} line_fit;

/* Follows one side out to its first step: a jump that the pixels after it do not carry on. */
KERNEL void add_side(const usea_smoothing *how, int x, int y, int way, line_fit *fit) {
    const wfloat centre = tap(&how->nearness, how->axis, x, y, 0), allowed = centre * how->tolerance;
    wfloat last = wide(0.0f);
    wbool joined = wide_int(-1);
    for (int i = way; i * way <= how->radius; i += way) {
        const wfloat rise = tap(&how->nearness, how->axis, x, y, i) - centre, gain = rise - last,
                     further = tap(&how->nearness, how->axis, x, y, i + USEA_LOOK_AHEAD * way) - centre;
        joined &= wmin(wabs(further - rise - (float)USEA_LOOK_AHEAD * gain), wabs(gain)) < allowed;
        const wfloat weight = pick(joined, 1.0f, 0.0f), height = pick(joined, rise, 0.0f);
        fit->count += weight;
        fit->x += weight * (float)i;
        fit->xx += weight * (float)(i * i);
        fit->y += height;
        fit->xy += height * (float)i;
        last = rise;
    }
}

static void slope_row(void *arg, int y, int worker) {
    (void)worker;
    const usea_smoothing how = *(const usea_smoothing *)arg;
    for (int x = 0; x < how.nearness.width; x += LANES) {
        line_fit fit = {.count = wide(1.0f)};
        add_side(&how, x, y, -1, &fit);
        add_side(&how, x, y, 1, &fit);
        /* A sliver's slope is mostly error, so it is left facing the camera. */
        const wfloat trust = wease(0.5f * fit.count - 1.0f);
        wstore(usea_floats_row(&how.to, y) + x,
               trust * (fit.count * fit.xy - fit.x * fit.y) / wmax(fit.count * fit.xx - fit.x * fit.x, 0.5f));
    }
}

const usea_smoothing_jobs USEA_VARIANT(usea_smoothing_jobs_for) = {mean_row, slope_row};
