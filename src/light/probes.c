/* Pools the probes' sums with their neighbours', whose directions differ. */
#include "light/probes.h"

#include "base/numbers.h"
#include "light/shot.h"

static void add_sums(usea_probe_sums *to, usea_probe_sums more, float weight) {
    to->all += weight * more.all;
    to->kept += weight * more.kept;
    to->rebound += weight * more.rebound;
}

/* Beside a lone object, the diffuse light that rebounds to a probe is as in open water. Inside an enclosure
 * it is as dim as the probe itself: openness * all = kept + rebound * openness. */
static float openness_of(usea_probe_sums sums) {
    if (!(sums.all > 0)) return 1;
    const double doubt = 0.004 * sums.all, beside = (sums.kept + sums.rebound) / sums.all;
    const double inside = (sums.kept + doubt) / (fmaxf(sums.all - sums.rebound, 0) + doubt);
    return (float)usea_clamp(usea_mix(inside, beside, usea_smoothstep(0, 0.8, inside)), 0, 4);
}

/* The first of `width` probes around `centre`, moved inward at the grid's ends so that all sets are there. */
static int window_start(int centre, int width, int count) {
    return usea_imax(usea_imin(centre - width / 2, count - width), 0);
}

static void pool_solid_row(void *arg, int row, int worker) {
    (void)worker;
    const usea_shot *shot = arg;
    const usea_occlusion *occlusion = &shot->occlusion;
    usea_solid_probe *probes = occlusion->solid_probes.data;
    const int top = window_start(row, USEA_SOLID_SETS, occlusion->rows);
    for (int column = 0; column < occlusion->columns; column++) {
        usea_solid_probe *own = &probes[row * occlusion->columns + column];
        const int left = window_start(column, USEA_SOLID_SETS, occlusion->columns);
        const wvec3 point = wide3(own->point);
        const wfloat reach =
            wsqrt(dot3(point, point)) * (2 * shot->lens.spread * (float)occlusion->spacing) + 1e-6f;
        usea_probe_sums pooled = {0};
        for (int y = top; y < usea_imin(top + USEA_SOLID_SETS, occlusion->rows) && own->id; y++) {
            for (int x = left; x < usea_imin(left + USEA_SOLID_SETS, occlusion->columns); x++) {
                const usea_solid_probe *other = &probes[y * occlusion->columns + x];
                add_sums(
                    &pooled, other->sums,
                    fminf(2 * probe_likeness(other, point, wide3(own->normal), wide_int(own->id), reach)[0],
                          1));
            }
        }
        own->openness = openness_of(pooled);
        own->blurred[0] = (usea_probe_blur){own->openness, 0, own->id != USEA_ID_NONE};
    }
}

/* One pass of a widening blur over the solids' probes. */
typedef struct blur_pass {
    const usea_occlusion *occlusion;
    int number;
} blur_pass;

enum { BLUR_PASSES = 4 };

static float dot_of(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The mean over 3 by 3 probes, `step` apart, that face the same way at about the same range. Probes with no
 * solid take their neighbours' mean, for the solids too thin to have a probe. */
static usea_probe_blur blur_around(const usea_occlusion *occlusion, int column, int row, int step, int from) {
    const usea_solid_probe *probes = occlusion->solid_probes.data,
                           *own = &probes[row * occlusion->columns + column];
    const float per_square_range = own->id == USEA_ID_NONE ? 0 : 9 / (dot_of(own->point, own->point) + 1e-9f);
    usea_probe_blur sum = {1e-9f, 0, 1e-9f};
    for (int y = row - step; y <= row + step; y += step) {
        for (int x = column - step; x <= column + step; x += step) {
            const usea_solid_probe *other =
                &probes[usea_iclamp(y, 0, occlusion->rows - 1) * occlusion->columns +
                        usea_iclamp(x, 0, occlusion->columns - 1)];
            const vec3 apart = {other->point.x - own->point.x, other->point.y - own->point.y,
                                other->point.z - own->point.z};
            const float facing = 0.51f + 0.5f * dot_of(other->normal, own->normal);
            const float weight = other->blurred[from].weight * facing * facing * facing /
                                 (1 + dot_of(apart, apart) * per_square_range);
            sum.openness += weight * other->blurred[from].openness;
            sum.roughness += weight * other->blurred[from].roughness;
            sum.weight += weight;
        }
    }
    return (usea_probe_blur){sum.openness / sum.weight, sum.roughness / sum.weight,
                             own->id != USEA_ID_NONE ? 1 : 0.01f * fminf(sum.weight, 1)};
}

/* Detail that differs from probe to probe would flicker as they slide over the solids, so where there is much
 * of it a wider mean is used. Wider still in an enclosure, whose light bounces off a few sunlit patches: too
 * few rays find them, and each draws a copy of its patch. */
static void blur_solid_row(void *arg, int row, int worker) {
    (void)worker;
    const blur_pass *pass = arg;
    const int from = pass->number % 2;
    for (int column = 0; column < pass->occlusion->columns; column++) {
        usea_solid_probe *own = (usea_solid_probe *)pass->occlusion->solid_probes.data +
                                (ptrdiff_t)row * pass->occlusion->columns + column;
        usea_probe_blur mean = blur_around(pass->occlusion, column, row, 1 << pass->number, from);
        double share = pass->number == 0 || own->id == USEA_ID_NONE;
        if (pass->number == 0) mean.roughness = fabsf(own->openness - mean.openness);
        if (pass->number == 2)
            share = fmax(share, usea_smoothstep(0.012, 0.04, mean.roughness / (mean.openness + 0.01f)));
        if (pass->number == 3) share = 1 - usea_smoothstep(0.12, 0.35, mean.openness);
        own->blurred[!from] = mean;
        own->openness = (float)usea_mix(own->openness, mean.openness, share);
    }
}

static void pool_water_column(void *arg, int index, int worker) {
    (void)worker;
    const usea_occlusion *occlusion = arg;
    usea_water_probes *probes = occlusion->water_probes.data;
    const int column = index % occlusion->water_columns, row = index / occlusion->water_columns;
    usea_probe_sums pooled = {0};
    for (int i = 0; i < USEA_PACKET; i++) {
        /* Where solids hide all the neighbours, the nearer water speaks for them. */
        pooled = (usea_probe_sums){pooled.all * 1e-3f, pooled.kept * 1e-3f, pooled.rebound * 1e-3f};
        for (int y = usea_imax(row - 1, 0); y < usea_imin(row + 2, occlusion->water_rows); y++)
            for (int x = usea_imax(column - 1, 0); x < usea_imin(column + 2, occlusion->water_columns); x++)
                add_sums(&pooled, probes[y * occlusion->water_columns + x].sums[i],
                         (x == column ? 2.0f : 1.0f) * (y == row ? 2.0f : 1.0f));
        probes[index].openness[i] =
            pooled.all > 1e-20f || i == 0 ? openness_of(pooled) : probes[index].openness[i - 1];
    }
}

void usea_pool_probes(usea_shot *shot) {
    usea_occlusion *occlusion = &shot->occlusion;
    usea_parallel(shot->context, pool_solid_row, shot, occlusion->rows);

    for (blur_pass pass = {occlusion, 0}; pass.number < BLUR_PASSES; pass.number++)
        usea_parallel(shot->context, blur_solid_row, &pass, occlusion->rows);
    usea_parallel(shot->context, pool_water_column, occlusion,
                  occlusion->water_columns * occlusion->water_rows);
}
