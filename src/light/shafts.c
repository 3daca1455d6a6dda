#include "light/shafts.h"

#include "base/error.h"
#include "base/numbers.h"
#include "light/shot.h"

static wvec3 ray_through(const usea_shafts *shafts, double x, double y) {
    return pinhole_ray(&shafts->lens, wide((float)(x * shafts->size.width)),
                       wide((float)(y * shafts->size.height)));
}

static bool sees(const usea_shafts *shafts, dvec3 direction) {
    const wvec3 at = pinhole_project(&shafts->lens, wide3(vec3_of(direction)));
    return at.z[0] > 0 && at.x[0] > -2 && at.y[0] > -2 && at.x[0] < (float)shafts->size.width + 2 &&
           at.y[0] < (float)shafts->size.height + 2;
}

/* The turns and tilts that the picture spans, from its border and from whether the sunbeam is inside it. */
static void find_view(usea_shafts *shafts, double turn[2], double tilt[2]) {
    enum { BORDER_POINTS = 48 };
    const sun_space *sun = &shafts->light->space;
    const wvec3 middle = to_sun_space(sun, ray_through(shafts, 0.5, 0.5));
    const double zero = atan2((double)middle.y[0], middle.x[0]);
    shafts->table.zero_u = (float)cos(zero);
    shafts->table.zero_v = (float)sin(zero);
    turn[0] = tilt[0] = INFINITY;
    turn[1] = tilt[1] = -INFINITY;
    for (int side = 0; side < 4; side++) {
        for (int i = 0; i <= BORDER_POINTS; i++) {
            const double along = (double)i / BORDER_POINTS, across = side % 2;
            const wvec3 angles = shaft_angles(&shafts->table, sun,
                                              side < 2 ? ray_through(shafts, along, across)
                                                       : ray_through(shafts, across, along));
            turn[0] = fmin(turn[0], angles.x[0]), turn[1] = fmax(turn[1], angles.x[0]);
            tilt[0] = fmin(tilt[0], angles.y[0]), tilt[1] = fmax(tilt[1], angles.y[0]);
        }
    }
    const bool toward = sees(shafts, precise(sun->in_water)),
               away = sees(shafts, dscale(precise(sun->in_water), -1));
    if (toward) tilt[0] = 0;
    if (away) tilt[1] = USEA_PI;
    if (toward || away) turn[0] = -USEA_PI, turn[1] = USEA_PI;
}

static void lay_out_angles(usea_shafts *shafts, const usea_effort *effort) {
    double turn[2], tilt[2];
    find_view(shafts, turn, tilt);
    const double pixels = hypot(shafts->size.width, shafts->size.height);
    const double view =
        dlength(dsub(lane_of(ray_through(shafts, 0, 0), 0), lane_of(ray_through(shafts, 1, 1), 0)));
    const double widest =
        tilt[0] < USEA_PI / 2 && tilt[1] > USEA_PI / 2 ? 1 : fmax(sin(tilt[0]), sin(tilt[1]));
    const double step =
        fmin(view / fmin(effort->shaft_planes, pixels / 2) / fmax(widest, 1e-3), effort->shaft_cell);
    shafts->groups = (int)usea_clamp(ceil((turn[1] - turn[0]) / step / USEA_PACKET), 1,
                                     2.5 * effort->shaft_planes / USEA_PACKET);
    shaft_table *table = &shafts->table;
    table->planes = shafts->groups * USEA_PACKET;
    table->first_turn = (float)turn[0];
    table->turn_step = (float)(fmax(turn[1] - turn[0], 1e-5) / (table->planes - 1));
    /* Rows stand half a step inside the view's ends, since the sunbeam itself has no radius. */
    table->rows = effort->shaft_rows;
    table->tilt_step = (float)(fmax(tilt[1] - tilt[0], 1e-4) / table->rows);
    table->first_tilt = (float)tilt[0] + table->tilt_step / 2;
}

static void pick_extinctions(usea_shafts *shafts) {
    const water_bands *water = &shafts->light->water;
    const double typical_path = 3 + fmin(shafts->volumes->camera[2], 10);
    for (int c = 0; c < 3; c++) {
        double sum = 0, weights = 1e-300;
        for (int k = 0; k < water->count; k++) {
            const water_band *band = &water->band[k];
            const double colour = c == 0 ? band->to_rgb.x : c == 1 ? band->to_rgb.y : band->to_rgb.z;
            const double weight = fmax(colour, 0) * exp(-fmin(band->extinction * typical_path, 200));
            sum += weight * band->extinction;
            weights += weight;
        }
        shafts->extinction[c] = (float)(sum / weights);
    }
}

/* A segment's mean deviation carries the waves that are longer than it; the others spread its phase function.
 */
static void mix_phases(usea_shafts *shafts, const usea_shot *shot) {
    const usea_sea *sea = &shafts->light->sea;
    const float particles = usea_particle_share(&shot->typical);
    const usea_sun_phases *phases = &shot->phases;
    shafts->mean_phase = shot->typical_phase;
    for (int segment = 0; segment < shafts->segments; segment++) {
        const float *radius = &shafts->radius[(ptrdiff_t)segment * USEA_SEGMENT_STEPS];
        double carried = 0, all = 1e-30;
        for (int i = 0; i < sea->count; i++) {
            const double slope = sea->waves[i].amplitude * sea->waves[i].k,
                         radians = sea->waves[i].k * (radius[USEA_SEGMENT_STEPS] - radius[0]);
            carried += slope * slope / (1 + radians * radians / 16);
            all += slope * slope;
        }
        for (int i = 0; i < PHASE_NODES; i++)
            shafts->segment_phase[segment][i] =
                shot->typical_phase[i] +
                (phases->local[i] - phases->mean[i]) * particles * (float)(carried / all);
    }
}

static double row_slope(const usea_shafts *shafts, int row) {
    return -1 / tan(shafts->table.first_tilt + (double)row * shafts->table.tilt_step);
}

static void lay_out_radii(usea_shafts *shafts) {
    const double growth = 1.3 * shafts->cell_angle, depth = shafts->volumes->camera[2];
    const double clearest = fminf(fminf(shafts->extinction[0], shafts->extinction[1]), shafts->extinction[2]);
    const double sight = fmin(6 / fmax(clearest, 1e-6), 100) * (1 + shafts->light->space.shear);
    shafts->table.nodes_per_octave = (float)(log(2) / (growth * USEA_SEGMENT_STEPS));
    shafts->segments = 1;
    for (int row = 0; row < shafts->table.rows; row++) {
        const double slope = row_slope(shafts, row),
                     to_boundary = (slope < 0 ? depth : shafts->floor_depth - depth) / fabs(slope);
        /* Toward the sun, the light gains about as fast as the view loses it. */
        const double reach = fmin(to_boundary, (sight + (slope < 0 ? depth : 0)) / hypot(1, slope));
        shafts->row_segments[row] =
            (int)usea_clamp(ceil(log2(1 + reach / SHAFT_RADIUS_BIAS) * shafts->table.nodes_per_octave), 1,
                            USEA_MOST_SEGMENTS);
        shafts->segments = usea_imax(shafts->segments, shafts->row_segments[row]);
    }
    shafts->table.nodes = shafts->segments + 1;
    for (int i = 0; i <= shafts->segments * USEA_SEGMENT_STEPS; i++)
        shafts->radius[i] = (float)(SHAFT_RADIUS_BIAS * expm1(growth * i));
}

static void plan_row(void *arg, int row, int worker) {
    (void)worker;
    const usea_shafts *shafts = arg;
    const float slope = (float)row_slope(shafts, row), camera_depth = (float)shafts->volumes->camera[2];
    const float last_slice = (float)(shafts->volumes->slice_count - 1) / 2 - 1e-3f;
    for (int segment = 0; segment < shafts->row_segments[row]; segment++) {
        usea_shaft_step *steps = (usea_shaft_step *)shafts->steps.data +
                                 ((ptrdiff_t)segment * shafts->table.rows + row) * USEA_SEGMENT_STEPS;
        const float *radius = &shafts->radius[(ptrdiff_t)segment * USEA_SEGMENT_STEPS];
        float total = 0;
        for (int i = 0; i < USEA_SEGMENT_STEPS; i++) {
            const float length = radius[i + 1] - radius[i],
                        per_drop = 1 / fmaxf(fabsf(slope) * length, 0.01f);
            const float free_depth = camera_depth + slope * (radius[i] + length / 2);
            const float depth = (float)usea_clamp(free_depth, 0, shafts->floor_depth);
            const float inside = (float)usea_clamp(
                0.5f + fminf(free_depth, shafts->floor_depth - free_depth) * per_drop, 1e-4, 1);
            const float slice = fminf(slice_at(shafts->volumes, wide(depth))[0] / 2, last_slice);
            steps[i] = (usea_shaft_step){(int)slice, slice - floorf(slice), length * inside, depth, per_drop};
            total += steps[i].weight;
        }
        for (int i = 0; i < USEA_SEGMENT_STEPS; i++) steps[i].weight /= total;
    }
}

usea_status usea_shafts_plan(usea_shot *shot, usea_error *err) {
    usea_shafts *shafts = &shot->shafts;
    shafts->even = !shot->sun.shines || (!shot->sun.sea.count && !usea_world_bounds(shot->world));
    if (shafts->even) return USEA_OK;
    shafts->light = &shot->sun;
    shafts->volumes = &shot->volumes;
    shafts->world = shot->world;
    shafts->lens = shot->lens;
    /* Whole blocks are shaded, also where they overhang the picture. */
    shafts->size = (usea_size){shot->blocks_x * USEA_BLOCK_SIDE, shot->blocks_y * USEA_BLOCK_SIDE};
    shafts->floor_depth = shot->floor_depth;
    shafts->cell_angle = shot->effort->shaft_cell;
    lay_out_angles(shafts, shot->effort);
    pick_extinctions(shafts);
    lay_out_radii(shafts);
    mix_phases(shafts, shot);

    const usea_shaft_jobs *jobs = USEA_PICK_VARIANT(shot->context, usea_shaft_jobs_for);
    const size_t entries = (size_t)shafts->table.rows * (size_t)shafts->table.nodes;
    shafts->table.ratios = usea_reserve(shot->context, &shafts->ratios,
                                        entries * (size_t)shafts->table.planes * sizeof(int32_t));
    if (!shafts->table.ratios ||
        !usea_reserve(shot->context, &shafts->ends,
                      (size_t)shafts->table.rows * (size_t)shafts->table.planes * sizeof(float)) ||
        !usea_reserve(shot->context, &shafts->steps,
                      entries * USEA_SEGMENT_STEPS * sizeof(usea_shaft_step)) ||
        !usea_reserve(shot->context, &shafts->scratch,
                      jobs->scratch_bytes * (size_t)usea_context_threads(shot->context)))
        return usea_out_of_memory(err);
    usea_parallel(shot->context, plan_row, shafts, shafts->table.rows);
    usea_parallel(shot->context, jobs->ask, shafts, shafts->groups);
    return USEA_OK;
}

void usea_shafts_integrate(usea_context *context, usea_shafts *shafts) {
    if (!shafts->even)
        usea_parallel(context, USEA_PICK_VARIANT(context, usea_shaft_jobs_for)->integrate, shafts,
                      shafts->groups);
}

void usea_shafts_free(usea_context *context, usea_shafts *shafts) {
    usea_buffer_free(context, &shafts->ends);
    usea_buffer_free(context, &shafts->steps);
    usea_buffer_free(context, &shafts->ratios);
    usea_buffer_free(context, &shafts->scratch);
}
