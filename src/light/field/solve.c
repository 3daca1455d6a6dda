#include "light/field/solve.h"

#include "base/context.h"
#include "base/linear.h"
#include "base/numbers.h"

static const double LEAST_EXTINCTION = 1e-9; /* 1/m; the solver's unit of depth is its inverse. */
static const double LOWEST_SUN = 1e-4;       /* A cosine. */
/* The depths end at this many metres, or after this many e-folds of the clearest band. */
static const double DEEPEST = 2e4, LAST_FOLD = 30;
/* Next to the surface and the floor, depths are this optical path apart; then each gap is this much wider. */
static const double FIRST_GAP = 0.03, GAP_GROWTH = 0.16;

static double in_band(const usea_optics *optics, int band, const double rgb[3]) {
    const float *share = optics->from_rgb[band];
    return share[0] * rgb[0] + share[1] * rgb[1] + share[2] * rgb[2];
}

static double in_peak(const usea_field_tables *t, int band) {
    return (t->optics.scattering[band] - t->optics.molecular[band]) * t->peak->share;
}

static void set_water(usea_field_solver *s, const usea_field_problem *problem) {
    const usea_optics *optics = &problem->optics;
    s->slab.depth = problem->floor_depth;
    for (int b = 0; b < optics->bands; b++) {
        const double scattering = optics->scattering[b] - in_peak(&s->tables, b);
        s->bands[b] = (usea_slab_band){
            .extinction = fmax(optics->absorption[b] + scattering, LEAST_EXTINCTION),
            .scattering = {[USEA_LOBE_PARTICLES] = scattering - optics->molecular[b],
                           [USEA_LOBE_MOLECULES] = optics->molecular[b]},
            .albedo = fmin(in_band(optics, b, problem->floor_albedo), 1),
        };
    }
}

static void set_sun(usea_field_solver *s, const usea_field_problem *problem) {
    usea_field_tables *t = &s->tables;
    const double in_air = fmax(sin(problem->sun_elevation), 0);
    double cosine;
    const double entering = in_air * (1 - usea_cross_surface(in_air, t->optics.ior, &cosine));
    cosine = s->slab.sun_cosine = in_air > 0 ? fmax(cosine, LOWEST_SUN) : 1;
    t->heading[0] = cos(problem->sun_azimuth);
    t->heading[1] = sin(problem->sun_azimuth);
    const double sine = sqrt(1 - cosine * cosine);
    t->toward_sun = (dvec3){sine * t->heading[0], sine * t->heading[1], cosine};
    for (usea_lobe lobe = 0; lobe < USEA_LOBE_COSINE; lobe++)
        usea_lobe_weights(&s->grid, lobe, cosine, s->slab.from_sun[lobe]);
    for (int b = 0; b < t->optics.bands; b++)
        s->bands[b].beam = in_band(&t->optics, b, problem->sun_irradiance) * entering / cosine;
}

static void set_sky(usea_field_solver *s, double sun_azimuth) {
    for (int i = 0; i < USEA_NODES; i++) {
        const double cosine = s->grid.air_cosine[i], sine = sqrt(1 - cosine * cosine);
        for (int j = 0; j < USEA_AZIMUTHS; j++) {
            const double azimuth = sun_azimuth + USEA_PI * j / (USEA_AZIMUTHS - 1);
            float radiance[USEA_MAX_BANDS];
            usea_sky_below(&s->tables, (dvec3){sine * cos(azimuth), sine * sin(azimuth), cosine},
                           s->grid.reflectance[i], radiance);
            for (int b = 0; b < s->tables.optics.bands; b++)
                usea_add_scaled(s->bands[b].sky[i], s->grid.to_modes[j], radiance[b], USEA_AZIMUTHS);
        }
    }
}

static void solve_mode(void *arg, int index, int worker) {
    (void)worker;
    usea_field_solver *s = arg;
    const int band = index / USEA_AZIMUTHS, m = index % USEA_AZIMUTHS;
    usea_mode_solve(&s->modes[band][m], m, &s->grid, &s->slab, &s->bands[band]);
}

static double beam_with_aureole(const usea_field_solver *s, int band, double depth) {
    return s->bands[band].beam * exp(-s->bands[band].extinction * depth / s->slab.sun_cosine);
}

/* Finds how each band ends, and gives the last depth. */
static double set_bottom(usea_field_solver *s) {
    usea_field_tables *t = &s->tables;
    double last = 0;
    for (int b = 0; b < t->optics.bands; b++) {
        const usea_mode *mean = &s->modes[b][0];
        double slowest = INFINITY, radiance[USEA_STREAMS] = {0};
        for (int i = 0; i < USEA_NODES; i++) slowest = fmin(slowest, mean->rate[i] * mean->extinction);
        if (isfinite(s->slab.depth)) usea_mode_radiance(mean, s->slab.depth, radiance);
        t->floor_radiance[b] = (float)fmax(radiance[USEA_NODES], 0);
        t->final_rate[b] = (float)slowest;
        last = fmax(last, fmin(LAST_FOLD / slowest, DEEPEST));
    }
    t->on_floor = s->slab.depth <= last;
    return fmin(last, s->slab.depth);
}

static void place_depths(usea_field_solver *s, double last) {
    usea_field_tables *t = &s->tables;
    double murkiest = 0;
    for (int b = 0; b < t->optics.bands; b++)
        murkiest = fmax(murkiest, s->bands[b].extinction + in_peak(t, b));
    /* Light builds up from the surface in a thin layer too; and floats must tell the depths apart at the
     * floor. */
    const double optical = FIRST_GAP / GAP_GROWTH * s->slab.sun_cosine / murkiest;
    const double core = usea_clamp(optical, t->on_floor ? 1e-5 * last : 0, 0.1 * last);
    const int ends = t->on_floor ? 2 : 1;
    const double folds = log1p(last / ends / core);
    const int steps = usea_imin((int)ceil(folds / GAP_GROWTH), (USEA_FIELD_MAX_DEPTHS - 1) / ends);
    t->depths = ends * steps + 1;
    t->cells = usea_round_up(t->depths * t->optics.bands, USEA_CELL_GROUP);
    for (int i = 0; i <= steps; i++) {
        const double inward = core * expm1(folds * i / steps);
        s->depths[i] = (float)inward;
        if (t->on_floor) s->depths[2 * steps - i] = (float)(last - inward);
    }
}

static float logarithm(double value) {
    return log2f(value > USEA_DARKEST ? (float)value : USEA_DARKEST);
}

static void fill_beam(usea_field_solver *s, int cell, int b, double depth) {
    usea_field_tables *t = &s->tables;
    const double peak = in_peak(t, b), turns = peak * depth / s->slab.sun_cosine,
                 light = beam_with_aureole(s, b, depth);
    t->extinction[cell] = (float)s->bands[b].extinction;
    t->in_peak[cell] = (float)peak;
    t->particles[cell] = t->optics.scattering[b] - t->optics.molecular[b];
    t->molecules[cell] = t->optics.molecular[b];
    t->beam[cell] = fmaxf((float)(light * exp(-turns)), USEA_DARKEST);
    t->aureole[cell] = fmaxf((float)(light * -expm1(-turns)), USEA_DARKEST);
    double rings[USEA_RINGS];
    usea_peak_aureole(t->peak, turns, rings);
    for (int i = 0; i < USEA_RINGS; i++)
        t->aureole_source[i * t->cells + cell] = logarithm(peak * light * rings[i]);
}

static void gather(const usea_ordinates *grid, usea_lobe lobe, int m, const double radiance[USEA_STREAMS],
                   double gain, double rows[USEA_ROWS]) {
    for (int i = 0; i < USEA_STREAMS; i++)
        usea_add_scaled(rows, grid->into_rows[lobe][m][i], gain * radiance[i], USEA_ROWS);
}

static void store_sphere(const usea_field_solver *s, double modes[USEA_AZIMUTHS][USEA_ROWS], float *cell) {
    for (int row = 0; row < USEA_ROWS; row++) {
        double values[USEA_AZIMUTHS] = {0};
        for (int m = 0; m < USEA_AZIMUTHS; m++)
            usea_add_scaled(values, s->grid.to_values[m], modes[m][row], USEA_AZIMUTHS);
        for (int j = 0; j < USEA_AZIMUTHS; j++)
            cell[(ptrdiff_t)(row * USEA_AZIMUTHS + j) * s->tables.cells] = logarithm(values[j]);
    }
}

static void fill_spheres(usea_field_solver *s, int cell, int b, double depth) {
    enum { MOLECULAR_MODES = 3 }; /* Their phase function is a quadratic in the cosine. */
    double source[USEA_AZIMUTHS][USEA_ROWS] = {{0}}, irradiance[USEA_AZIMUTHS][USEA_ROWS] = {{0}};
    const double *scattering = s->bands[b].scattering;
    for (int m = 0; m < USEA_AZIMUTHS; m++) {
        double radiance[USEA_STREAMS];
        usea_mode_radiance(&s->modes[b][m], fmin(depth, s->slab.depth), radiance);
        gather(&s->grid, USEA_LOBE_COSINE, m, radiance, 1, irradiance[m]);
        gather(&s->grid, USEA_LOBE_PARTICLES, m, radiance, scattering[USEA_LOBE_PARTICLES], source[m]);
        if (m < MOLECULAR_MODES)
            gather(&s->grid, USEA_LOBE_MOLECULES, m, radiance, scattering[USEA_LOBE_MOLECULES], source[m]);
    }
    store_sphere(s, source, s->tables.source + cell);
    store_sphere(s, irradiance, s->tables.irradiance + cell);
}

/* The cells that pad the last group repeat the last band. */
static void fill_group(void *arg, int group, int worker) {
    (void)worker;
    usea_field_solver *s = arg;
    usea_field_tables *t = &s->tables;
    for (int cell = group * USEA_CELL_GROUP; cell < (group + 1) * USEA_CELL_GROUP; cell++) {
        const int band = usea_imin(cell / t->depths, t->optics.bands - 1), level = cell % t->depths;
        t->gap[cell] = level ? s->depths[level] - s->depths[level - 1] : 0;
        fill_beam(s, cell, band, s->depths[level]);
        fill_spheres(s, cell, band, s->depths[level]);
    }
}

void usea_field_solver_run(usea_context *context, usea_field_solver *solver,
                           const usea_field_problem *problem) {
    usea_field_tables *t = &solver->tables;
    const usea_optics *optics = &problem->optics;
    if (optics->ior != t->optics.ior || optics->phase.kind != t->optics.phase.kind ||
        optics->phase.anisotropy != t->optics.phase.anisotropy)
        usea_ordinates_init(&solver->grid, &optics->phase, optics->ior);
    t->optics = *optics;
    t->sky = problem->sky;
    t->peak = &solver->grid.peak;
    set_water(solver, problem);
    set_sun(solver, problem);
    set_sky(solver, problem->sun_azimuth);
    usea_parallel(context, solve_mode, solver, optics->bands * USEA_AZIMUTHS);
    place_depths(solver, set_bottom(solver));
    usea_parallel(context, fill_group, solver, t->cells / USEA_CELL_GROUP);
    t->gap[t->cells] = 0;
}
