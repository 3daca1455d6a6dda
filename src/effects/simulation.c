/* Waves that bounce off the shore: the wave equation on a grid, at a fixed time step.
 *
 * A frame must not depend on the frames before it, nor cost more the later it is. So time is cut into epochs.
 * The drops of each epoch are simulated on their own, from still water, and the equation is linear, so the
 * last three add up to the pond. Waves fade out during their third epoch, when damping has left little of
 * them. An epoch's state is kept, and carried on from if nothing that went into it has changed. */
#include "effects/ripple.h"

#include "base/error.h"

enum {
    CELLS_PER_WAVELENGTH = 8,
    LEAST_CELLS_PER_UNIT = 128,
    MAX_CELLS = 500000,
    MAX_CELLS_ALONG = 4096,
    MARGIN = 24, /* Cells around the frame that soak up waves, as open water would. */
    STEPS_PER_CYCLE = 2 * CELLS_PER_WAVELENGTH, /* Waves cross half a cell in a step. */
    SPLASH_STEPS = 3 * STEPS_PER_CYCLE,
    SPLASH_RADIUS = 4, /* Cells. */
};
enum { NEIGHBOURS, KEEP, SUM, FIRST_HEIGHTS, FLOAT_ARRAYS = FIRST_HEIGHTS + 2 * USEA_EPOCHS };

static const double epoch_in_lives = 1.6, largest_drop_size = 2;
static const double margin_damping = 0.25; /* For each step, at the grid's rim. */
static const double splash_force = 0.8;

typedef struct grid {
    int columns, rows; /* Columns are a whole number of vectors. The outermost cells are land. */
    double left, top, cell;
    double step_seconds, keep;
    float *arrays;
} grid;

/* A whole number of them make a loop, so that the rain's waves loop too. */
double usea_epoch_seconds(const usea_ripple_desc *desc) {
    const double loop = usea_loop_seconds(desc);
    return loop / ceil(loop / (epoch_in_lives * desc->drop_life));
}

static size_t cell_count(const grid *g) {
    return (size_t)g->columns * (size_t)g->rows;
}

static float *array_of(const grid *g, int index) {
    return g->arrays + (size_t)index * cell_count(g);
}

static grid lay_grid(const usea_view *view) {
    double left = 0, top = 0, right = 0, bottom = 0, unused = 0;
    usea_view_to_water(view, -0.5, -0.5, &left, &top);
    usea_view_to_water(view, view->width - 0.5, -0.5, &right, &unused);
    usea_view_to_water(view, 0, view->height - 0.5, &unused, &bottom);
    const double width = right - left, height = bottom - top;
    const double finest = fmax(sqrt(width * height / MAX_CELLS), fmax(width, height) / MAX_CELLS_ALONG);
    const double cell =
        fmax(fmin(view->wavelength / CELLS_PER_WAVELENGTH, 1.0 / LEAST_CELLS_PER_UNIT), finest);
    const double steps_in_life = 2 *
                                 usea_clamp(view->drop_size, CELLS_PER_WAVELENGTH * cell,
                                            fmax(largest_drop_size, CELLS_PER_WAVELENGTH * cell)) /
                                 cell;
    return (grid){
        .columns = usea_round_up((int)ceil(width / cell) + 2 * MARGIN, USEA_MAX_LANES),
        .rows = (int)ceil(height / cell) + 2 * MARGIN,
        .left = left - MARGIN * cell,
        .top = top - MARGIN * cell,
        .cell = cell,
        .step_seconds = view->desc->drop_life / steps_in_life,
        .keep = exp(-0.6 / steps_in_life),
    };
}

static void lay_shore(const usea_pond *pond, const usea_view *view, const grid *g) {
    float *keep = array_of(g, KEEP), *neighbours = array_of(g, NEIGHBOURS);
    for (int j = 1; j < g->rows - 1; j++) {
        for (int i = 1; i < g->columns - 1; i++) {
            double x = 0, y = 0;
            usea_view_to_frame(view, g->left + i * g->cell, g->top + j * g->cell, &x, &y);
            const int inward = usea_imin(usea_imin(i, g->columns - 1 - i), usea_imin(j, g->rows - 1 - j));
            const double outside = (double)usea_imax(MARGIN - inward, 0) / MARGIN;
            keep[j * g->columns + i] = usea_is_water(pond, view, x, y)
                                           ? (float)(g->keep * (1 - margin_damping * outside * outside))
                                           : 0;
        }
    }
    for (int i = g->columns; i < (g->rows - 1) * g->columns; i++)
        neighbours[i] = (float)((keep[i - 1] > 0) + (keep[i + 1] > 0) + (keep[i - g->columns] > 0) +
                                (keep[i + g->columns] > 0));
}

static usea_status prepare_grid(usea_pond *pond, const usea_view *view, grid *g, usea_error *err) {
    usea_simulation *simulation = &pond->simulation;
    *g = lay_grid(view);
    const uint64_t key =
        usea_hash_numbers(
            0, (double[]){view->width, view->height, view->desc->tilt, g->cell, g->step_seconds, g->keep},
            6) |
        1;
    const size_t bytes = cell_count(g) * (FLOAT_ARRAYS * sizeof(float) + 2 * sizeof(uint16_t));
    const bool known = simulation->key == key;
    simulation->key = 0;
    g->arrays = usea_reserve(pond->effects.context, &simulation->memory, bytes);
    if (!g->arrays) return usea_out_of_memory(err);
    if (!known) {
        memset(g->arrays, 0, bytes);
        memset(simulation->epochs, 0, sizeof simulation->epochs);
        lay_shore(pond, view, g);
    }
    simulation->key = key;
    return USEA_OK;
}

/* A drop bobs on the water for a few cycles. `age` is in steps. */
static void push_water(const grid *g, const usea_splash *splash, double age, float *heights) {
    const double x = (splash->u - g->left) / g->cell, y = (splash->v - g->top) / g->cell;
    if (!(x >= SPLASH_RADIUS && x < g->columns - SPLASH_RADIUS && y >= SPLASH_RADIUS &&
          y < g->rows - SPLASH_RADIUS))
        return;
    const double force = splash_force * splash->strength * sin(USEA_PI * age / SPLASH_STEPS) *
                         cos(2 * USEA_PI * age / STEPS_PER_CYCLE);
    const float *keep = array_of(g, KEEP);
    for (int j = (int)y - SPLASH_RADIUS + 1; j <= (int)y + SPLASH_RADIUS; j++) {
        for (int i = (int)x - SPLASH_RADIUS + 1; i <= (int)x + SPLASH_RADIUS; i++) {
            const double bump = 1 - ((i - x) * (i - x) + (j - y) * (j - y)) / (SPLASH_RADIUS * SPLASH_RADIUS);
            if (bump > 0 && keep[j * g->columns + i] > 0)
                heights[j * g->columns + i] += (float)(force * bump * bump * bump);
        }
    }
}

/* One epoch on the frame's clock. */
typedef struct epoch_run {
    int slot;
    double start;
    const usea_splash *splashes;
    size_t count;
} epoch_run;

/* In steps, and rounded so that it is the same in every loop. */
static double step_of(const grid *g, const epoch_run *run, const usea_splash *splash) {
    return round((splash->time - run->start) / g->step_seconds * 256) / 256;
}

static uint64_t epoch_key(const grid *g, const epoch_run *run, int steps) {
    uint64_t key = 1;
    for (const usea_splash *splash = run->splashes; splash < run->splashes + run->count; splash++) {
        const double step = step_of(g, run, splash);
        if (step < steps)
            key = usea_hash_numbers(key, (double[]){splash->u, splash->v, step, splash->strength}, 4);
    }
    return key;
}

static float *heights_at(const grid *g, int slot, int step) {
    return array_of(g, FIRST_HEIGHTS + 2 * slot + (step & 1));
}

/* Leaves the heights after `steps` and after one fewer. */
static void advance(usea_pond *pond, const grid *g, const epoch_run *run, int steps) {
    usea_epoch *epoch = &pond->simulation.epochs[run->slot];
    if (epoch->steps > steps || epoch->key != epoch_key(g, run, epoch->steps)) {
        memset(heights_at(g, run->slot, 0), 0, 2 * cell_count(g) * sizeof(float));
        epoch->steps = 0;
    }
    const usea_ripple_rows *rows = USEA_PICK_VARIANT(pond->effects.context, usea_ripple_rows_for);
    const int first = g->columns;
    for (int step = epoch->steps + 1; step <= steps; step++) {
        float *next = heights_at(g, run->slot, step);
        rows->step_waves(&(usea_wave_step){next + first, heights_at(g, run->slot, step - 1) + first,
                                           array_of(g, NEIGHBOURS) + first, array_of(g, KEEP) + first,
                                           (g->rows - 2) * g->columns, g->columns});
        for (const usea_splash *splash = run->splashes; splash < run->splashes + run->count; splash++) {
            const double age = step - step_of(g, run, splash);
            if (age > 1 && age < SPLASH_STEPS + 1) push_water(g, splash, age - 1, next);
        }
    }
    *epoch = (usea_epoch){epoch_key(g, run, steps), steps};
}

/* Adds the waves of the epoch that lies `back` before the present one. */
static usea_status add_epoch(usea_pond *pond, const usea_view *view, const grid *g, int back,
                             usea_error *err) {
    const double length = usea_epoch_seconds(view->desc), index = floor(view->now / length) - back;
    const double slot =
        USEA_EPOCHS * usea_fract((round(view->loop_start / length) + index + 0.5) / USEA_EPOCHS);
    epoch_run run = {.slot = usea_imin((int)slot, USEA_EPOCHS - 1), .start = index * length};
    USEA_TRY(usea_find_splashes(pond, view, run.start, (index + 1) * length, &run.splashes, &run.count, err));
    if (!run.count) return USEA_OK;
    const double age = fmax(view->now - run.start, 0), place = age / g->step_seconds;
    const int steps = (int)place + 1;
    advance(pond, g, &run, steps);
    const double weight = 1 - usea_smoothstep(USEA_EPOCHS - 1, USEA_EPOCHS, age / length);
    const float later = (float)(weight * usea_fract(place)), earlier = (float)weight - later;
    const float *before = heights_at(g, run.slot, steps - 1), *after = heights_at(g, run.slot, steps);
    float *sum = array_of(g, SUM);
    for (size_t i = 0, count = cell_count(g); i < count; i++)
        sum[i] += earlier * before[i] + later * after[i];
    return USEA_OK;
}

/* Central differences, from -1 to 1. */
static wave_table slope_table(const grid *g, int axis) {
    const float *sum = array_of(g, SUM);
    uint16_t *values = (uint16_t *)array_of(g, FLOAT_ARRAYS) + (size_t)axis * cell_count(g);
    const int apart = axis ? g->columns : 1, end = (g->rows - 1) * g->columns;
    for (int i = g->columns; i < end; i++)
        values[i] =
            (uint16_t)usea_iclamp((int)((sum[i + apart] - sum[i - apart]) * 2048 + 32768.5f), 0, UINT16_MAX);
    for (int i = 0; i < g->columns; i++) values[i] = values[end + i] = 32768;
    return (wave_table){values, g->columns - 1, g->rows - 1};
}

usea_status usea_simulate(usea_pond *pond, const usea_view *view, wave_patch *waves, usea_error *err) {
    grid g;
    USEA_TRY(prepare_grid(pond, view, &g, err));
    memset(array_of(&g, SUM), 0, cell_count(&g) * sizeof(float));
    for (int back = 0; back < USEA_EPOCHS; back++) USEA_TRY(add_epoch(pond, view, &g, back, err));
    *waves = (wave_patch){slope_table(&g, 0),
                          slope_table(&g, 1),
                          (float)g.left,
                          (float)g.top,
                          (float)(1 / (g.cell * (g.columns - 1))),
                          (float)(1 / (g.cell * (g.rows - 1))),
                          4};
    return USEA_OK;
}
