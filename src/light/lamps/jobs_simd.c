#include "light/lamps.h"

#include "base/numbers.h"
#include "light/lamps/lamplight.h"

static void prepare(void *arg, int index, int worker) {
    (void)worker;
    const usea_lamps *lamps = &((const usea_shot *)arg)->lamps;
    const usea_lit_lamp *lamp = &lamps->lamps[index];
    usea_beam_tables *tables = lamp->tables;
    if (tables->revision == lamps->revision && tables->outer_cosine == lamp->light.outer_cosine &&
        tables->fade_gain == lamp->light.fade_gain)
        return;
    USEA_VARIANT(usea_beam_tabulate)(lamp, lamps->spread);
    tables->revision = lamps->revision;
    tables->outer_cosine = lamp->light.outer_cosine;
    tables->fade_gain = lamp->light.fade_gain;
}

static void weigh_row(void *arg, int row, int worker) {
    (void)worker;
    const usea_lamps *lamps = &((const usea_shot *)arg)->lamps;
    int lamp = 0;
    while (row >= lamps->fans[lamp].rows) row -= lamps->fans[lamp++].rows;
    USEA_VARIANT(usea_fan_weigh_row)(&lamps->fans[lamp], &lamps->lamps[lamp], lamps->spread, row);
}

static void sum_sheaf(void *arg, int sheaf, int worker) {
    const usea_shot *shot = arg;
    const usea_lamps *lamps = &shot->lamps;
    int lamp = 0;
    while (sheaf >= lamps->fans[lamp].sheaves) sheaf -= lamps->fans[lamp++].sheaves;
    USEA_VARIANT(usea_fan_sum_sheaf)
    (&lamps->fans[lamp], &lamps->lamps[lamp], shot->world, sheaf, (usea_sheaf *)lamps->sheaves.data + worker);
}

/* The typical radiance of what the lamps light: a mean that weighs each place by its own square root. It pays
 * no heed to the dark around a beam, and little to a small bright thing that passes. */
static double meter(const usea_shot *shot) {
    enum { PLACES = 1597, STRIDE = 987 }; /* A Fibonacci lattice. */
    double upper = 0, lower = 1e-30;
    for (int i = 0; i < PLACES; i++) {
        const int x = (int)((i + 0.5) / PLACES * shot->blocks_x),
                  y = (int)((i * STRIDE % PLACES + 0.5) / PLACES * shot->blocks_y);
        usea_samples samples;
        usea_lamplight light[PACKET_PARTS];
        aim_at_centres(shot, x, y, &samples);
        USEA_VARIANT(usea_lamplight_of)
        (shot, &samples, &shot->view[(ptrdiff_t)y * shot->blocks_x + x], light);
        for (const usea_lamplight *part = light; part < light + PACKET_PARTS; part++) {
            const wvec3 rgb = add3(add3(add3(part->direct, part->diffuse), part->blurred_solid),
                                   add3(part->shafts, part->glow));
            const wfloat root = wsqrt(wmax(luminance(rgb), 0.0f));
            upper += lane_sum(root * root);
            lower += lane_sum(root);
        }
    }
    return pow(upper / lower, 2);
}

const usea_lamp_jobs USEA_VARIANT(usea_lamp_jobs_for) = {prepare, weigh_row, sum_sheaf, meter};
