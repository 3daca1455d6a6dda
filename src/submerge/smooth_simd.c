#include "submerge/shape.h"

/* The value `offset` pixels along the axis; NaN outside the picture. */
KERNEL wfloat tap(const usea_smoothing *how, int x, int y, int offset) {
    if (!how->axis) return wload(usea_floats_row(&how->from, y) + x + offset);
    if (y + offset < 0 || y + offset >= how->from.height) return wide(NAN);
    return wload(usea_floats_row(&how->from, y + offset) + x);
}

/* Taps count in pairs, whose mean is the centre's on a plane of any tilt. */
static void mean_row(void *arg, int y, int worker) {
    (void)worker;
    const usea_smoothing *how = arg;
    for (int x = 0; x < how->from.width; x += LANES) {
        const wfloat centre = tap(how, x, y, 0), allowed = centre * how->tolerance;
        wfloat sum = wide(0.0f), count = wide(1.0f);
        for (int i = how->spacing; i <= how->taps * how->spacing; i += how->spacing) {
            const wfloat bend = tap(how, x, y, -i) + tap(how, x, y, i) - 2.0f * centre;
            const wbool kept = wabs(bend) < allowed;
            sum += pick(kept, bend, 0.0f);
            count += pick(kept, 2.0f, 0.0f);
        }
        wstore(usea_floats_row(&how->to, y) + x, centre + sum / count);
    }
}

/* Sums for a line by least squares. */
typedef struct line_fit {
    wfloat count, x, xx, y, xy;
} line_fit;

KERNEL void add_point(line_fit *fit, wbool kept, float x, wfloat y) {
    const wfloat weight = pick(kept, 1.0f, 0.0f), height = pick(kept, y, 0.0f);
    fit->count += weight;
    fit->x += weight * x;
    fit->xx += weight * (x * x);
    fit->y += height;
    fit->xy += height * x;
}

/* Each side is followed out to its first step. */
static void slope_row(void *arg, int y, int worker) {
    (void)worker;
    const usea_smoothing *how = arg;
    for (int x = 0; x < how->from.width; x += LANES) {
        const wfloat centre = tap(how, x, y, 0), allowed = centre * how->tolerance;
        line_fit fit = {.count = wide(1.0f)};
        wfloat last[2] = {0};
        wbool joined[2] = {wide_int(-1), wide_int(-1)};
        for (int i = how->spacing; i <= how->taps * how->spacing; i += how->spacing) {
            const wfloat rise[2] = {tap(how, x, y, -i) - centre, tap(how, x, y, i) - centre};
            const wbool straight = wabs(rise[0] + rise[1]) < allowed;
            for (int side = 0; side < 2; side++) {
                const wfloat gain = rise[side] - last[side],
                             next_gain =
                                 tap(how, x, y, (side ? 1 : -1) * (i + how->spacing)) - centre - rise[side];
                joined[side] &= either(straight, wmin(wabs(next_gain - gain), wabs(gain)) < allowed);
                add_point(&fit, joined[side], (float)(side ? i : -i), rise[side]);
                last[side] = rise[side];
            }
        }
        wstore(usea_floats_row(&how->to, y) + x,
               (fit.count * fit.xy - fit.x * fit.y) / wmax(fit.count * fit.xx - fit.x * fit.x, 0.5f));
    }
}

const usea_smoothing_jobs USEA_VARIANT(usea_smoothing_jobs_for) = {mean_row, slope_row};
