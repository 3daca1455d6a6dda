#include "light/halo.h"

#include "base/numbers.h"

static const usea_halo_texel *row_of(const usea_halo_level *level, int y) {
    return level->texels + (ptrdiff_t)usea_iclamp(y, 0, level->height - 1) * level->width;
}

/* By the binomial filter 1 3 3 1. */
static void shrink(void *arg, int y, int worker) {
    (void)worker;
    const usea_halo_step *step = arg;
    const usea_halo_level *to = &step->halo->levels[step->level], *from = to - 1;
    const usea_halo_texel *rows[4] = {row_of(from, 2 * y - 1), row_of(from, 2 * y), row_of(from, 2 * y + 1),
                                      row_of(from, 2 * y + 2)};
    usea_halo_texel columns[4] = {0};
    for (int x = -1; x < to->width; x++) {
        for (int i = 0; i < 2; i++) {
            const int at = usea_iclamp(2 * x + 1 + i, 0, from->width - 1);
            columns[i] = columns[i + 2];
            columns[i + 2] = rows[0][at] + rows[3][at] + 3.0f * (rows[1][at] + rows[2][at]);
        }
        if (x >= 0)
            to->texels[(ptrdiff_t)y * to->width + x] =
                (columns[0] + columns[3] + 3.0f * (columns[1] + columns[2])) * (1.0f / 64);
    }
}

static void keep_own_share(const usea_halo *halo, const usea_halo_level *level, usea_halo_texel *row) {
    for (int x = 0; x < level->width; x += LANES) {
        const wint texel = wmin_int(lane_index() + x, level->width - 1) * (int)(sizeof *row / sizeof(float));
        const wfloat range = fetch((const float *)row + USEA_HALO_RANGE, texel) /
                             (fetch((const float *)row + USEA_HALO_SIZE, texel) + 1e-37f);
        const wfloat share = lookup(level->share, halo_node(halo, range));
        for (int i = 0; i < usea_imin(LANES, level->width - x); i++) row[x + i] *= share[i];
    }
}

static void spread(void *arg, int y, int worker) {
    (void)worker;
    const usea_halo_step *step = arg;
    const usea_halo_level *to = &step->halo->levels[step->level], *from = to + 1;
    usea_halo_texel *row = to->texels + (ptrdiff_t)y * to->width;
    keep_own_share(step->halo, to, row);
    if (step->level + 1 == step->halo->level_count) return;
    const usea_halo_texel *near = row_of(from, y / 2), *far = row_of(from, y / 2 + (y % 2 ? 1 : -1));
    for (int x = 0; x < to->width; x++) {
        const int own = x / 2, beside = usea_iclamp(own + (x % 2 ? 1 : -1), 0, from->width - 1);
        row[x] += (9.0f * near[own] + 3.0f * (near[beside] + far[own]) + far[beside]) * (1.0f / 16);
    }
}

const usea_halo_jobs USEA_VARIANT(usea_halo_jobs_for) = {shrink, spread};
