#include "light/reference.h"

#include "base/context.h"
#include "base/error.h"
#include "base/image.h"
#include "base/numbers.h"
#include "light/reference/beams.h"
#include "light/reference/paths.h"

enum {
    AUTO_SAMPLES = 1024,
    PATHS_PER_THREAD = 1 << 17, /* Between two reports of progress. */
    BEAM_JOBS = 32,             /* In a round. Fixed, so that the sums do not depend on the threads. */
    FEWEST_BEAM_PIXELS = 1024,
};
static const double BEAMS_SHARE = 0.4; /* Of the progress bar. */

typedef struct engine {
    usea_context *context;
    usea_stage stage;
    const usea_image *light;
    const usea_path_tracer *paths;
    const usea_beam_tracer *beams;
    char *pools; /* One for each worker. */
    int first_run;
    usea_aim aim;
    usea_splats *splats; /* One for each job of a round. */
    double (*beam_sums)[USEA_SUN_LAYERS][3];
    int64_t first_beam;
} engine;

static void store_pixel(const engine *e, int pixel, double sums[USEA_LIGHT_LAYERS][3]) {
    const int x = pixel % e->stage.width, y = pixel / e->stage.width;
    for (int layer = 0; layer < USEA_LIGHT_LAYERS; layer++)
        for (int c = 0; c < 3; c++) {
            double value = sums[layer][c] / e->stage.samples;
            if (e->beam_sums && layer < USEA_SUN_LAYERS)
                value += e->beam_sums[pixel][layer][c] / (double)e->stage.beam_count;
            ((float *)usea_row(&e->light[layer], y))[3 * x + c] = (float)value;
        }
}

static void trace_run(void *arg, int index, int worker) {
    const engine *e = arg;
    const int first = (e->first_run + index) * USEA_RUN;
    usea_run run = {.first = first, .count = usea_imin(USEA_RUN, e->stage.width * e->stage.height - first)};
    e->paths->trace(&e->stage, &run, e->pools + (size_t)worker * e->paths->pool_bytes);
    for (int i = 0; i < run.count; i++) store_pixel(e, first + i, run.sums[i]);
}

static usea_status trace_paths(engine *e, double done, usea_error *err) {
    const int threads = usea_context_threads(e->context);
    e->pools = usea_alloc(e->context, (size_t)threads, e->paths->pool_bytes);
    if (!e->pools) return usea_out_of_memory(err);
    const int runs = usea_ceil_div(e->stage.width * e->stage.height, USEA_RUN);
    const int round = threads * usea_ceil_div(PATHS_PER_THREAD, USEA_RUN * e->stage.samples);
    for (e->first_run = 0; e->first_run < runs; e->first_run += round) {
        USEA_TRY(usea_keep_going(e->context, usea_mix(done, 1, (double)e->first_run / runs), err));
        usea_parallel(e->context, trace_run, e, usea_imin(round, runs - e->first_run));
    }
    return USEA_OK;
}

static void shoot(void *arg, int job, int worker) {
    (void)worker;
    const engine *e = arg;
    e->beams->shoot(&e->stage, &e->aim, e->first_beam + (int64_t)job * USEA_BEAMS, &e->splats[job]);
}

static void add_stripe(void *arg, int stripe, int worker) {
    (void)worker;
    const engine *e = arg;
    double(*sums)[3] = (double(*)[3])e->beam_sums;
    for (const usea_splats *from = e->splats; from < e->splats + BEAM_JOBS; from++)
        for (int i = 0; i < from->counts[stripe]; i++) {
            const usea_splat *splat = &from->lists[stripe][i];
            for (int c = 0; c < 3; c++) sums[splat->place][c] += splat->rgb[c];
        }
}

static usea_status trace_beams(engine *e, usea_error *err) {
    const int pixels = e->stage.width * e->stage.height, round = BEAM_JOBS * USEA_BEAMS;
    e->splats = usea_alloc(e->context, BEAM_JOBS, sizeof *e->splats);
    e->beam_sums = usea_alloc(e->context, (size_t)pixels, sizeof *e->beam_sums);
    if (!e->splats || !e->beam_sums) return usea_out_of_memory(err);
    e->beams->survey(&e->stage, &e->aim);
    usea_aim_finish(&e->aim);
    e->stage.beam_count =
        ((int64_t)e->stage.samples * usea_imax(pixels, FEWEST_BEAM_PIXELS) + round - 1) / round * round;
    for (e->first_beam = 0; e->first_beam < e->stage.beam_count; e->first_beam += round) {
        USEA_TRY(usea_keep_going(e->context,
                                 BEAMS_SHARE * (double)e->first_beam / (double)e->stage.beam_count, err));
        usea_parallel(e->context, shoot, e, BEAM_JOBS);
        usea_parallel(e->context, add_stripe, e, USEA_STRIPES);
    }
    return USEA_OK;
}

usea_status usea_reference_render(usea_context *context, const usea_scene *scene, const usea_optics *optics,
                                  const usea_sea *sea, const usea_world *world, const usea_image light[4],
                                  usea_error *err) {
    engine *e = usea_alloc(context, 1, sizeof *e);
    if (!e) return usea_out_of_memory(err);
    e->context = context;
    e->light = light;
    e->paths = USEA_PICK_VARIANT(context, usea_path_tracer_for);
    e->beams = USEA_PICK_VARIANT(context, usea_beam_tracer_for);
    e->stage.world = world;
    e->stage.samples = usea_round_up(scene->samples ? scene->samples : AUTO_SAMPLES, 2);
    usea_status status = usea_stage_set(&e->stage, scene, optics, sea, err);
    if (status == USEA_OK && e->stage.beamed) status = trace_beams(e, err);
    if (status == USEA_OK) status = trace_paths(e, e->stage.beamed ? BEAMS_SHARE : 0, err);
    usea_free(context, e->pools);
    usea_free(context, e->splats);
    usea_free(context, e->beam_sums);
    usea_free(context, e);
    return status;
}
