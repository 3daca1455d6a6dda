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
    const double lost = sums.all - sums.rebound - sums.kept;
    const double beside = 1 - lost / sums.all,
                 inside = 1 - lost / fmaxf(sums.all - sums.rebound, 0.15f * sums.all);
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
        own->openness = own->blurred[0] = openness_of(pooled);
    }
}

/* One pass of a widening blur over the solids' probes. */
typedef struct blur_pass {
    const usea_occlusion *occlusion;
    int number;
} blur_pass;

enum { BLUR_PASSES = 4 };

/* In an enclosure the light is what bounces off a few sunlit patches. Too few rays find them, and each draws
 * a copy of its patch; so where all around is dim, the mean over a wide area is used. */
static void blur_solid_row(void *arg, int row, int worker) {
    (void)worker;
    const blur_pass *pass = arg;
    const int step = 1 << pass->number, from = pass->number % 2, columns = pass->occlusion->columns,
              rows = pass->occlusion->rows;
    usea_solid_probe *probes = pass->occlusion->solid_probes.data;
    for (int column = 0; column < columns; column++) {
        usea_solid_probe *own = &probes[row * columns + column];
        if (own->id == USEA_ID_NONE) continue;
        const float depth = (float)dlength(precise(own->point));
        float sum = 0, weights = 0;
        for (int y = row - step; y <= row + step; y += step) {
            for (int x = column - step; x <= column + step; x += step) {
                const usea_solid_probe *other =
                    &probes[usea_iclamp(y, 0, rows - 1) * columns + usea_iclamp(x, 0, columns - 1)];
                if (other->id == USEA_ID_NONE) continue;
                const dvec3 apart = dsub(precise(other->point), precise(own->point));
                const float facing = 0.51f + 0.5f * (float)ddot(precise(other->normal), precise(own->normal));
                const float weight = facing * facing * facing * facing /
                                     (1 + 9 * (float)ddot(apart, apart) / (depth * depth + 1e-9f));
                sum += weight * other->blurred[from];
                weights += weight;
            }
        }
        own->blurred[!from] = sum / weights;
        if (pass->number == 0) own->openness = sum / weights;
        if (pass->number + 1 == BLUR_PASSES)
            own->openness =
                (float)usea_mix(sum / weights, own->openness, usea_smoothstep(0.12, 0.35, sum / weights));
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
    const usea_solid_probe *probes = occlusion->solid_probes.data;
    bool dim = false;
    for (int i = 0; i < occlusion->columns * occlusion->rows && !dim; i++) dim = probes[i].openness < 0.35f;
    for (blur_pass pass = {occlusion, 0}; pass.number < (dim ? BLUR_PASSES : 1); pass.number++)
        usea_parallel(shot->context, blur_solid_row, &pass, occlusion->rows);
    usea_parallel(shot->context, pool_water_column, occlusion,
                  occlusion->water_columns * occlusion->water_rows);
}
