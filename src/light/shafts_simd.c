/* Sums the illumination volumes along the rays of a group of half-planes. */
#include "light/shaft_group.h"

#include "base/numbers.h"

/* One row's rays, and their integrals so far. */
typedef struct row_sums {
    wvec3 look;
    wfloat metres_per_radius, end, longest, rate, per_phase;
    wfloat range, decayed[3], seen[3], calm[3];
} row_sums;

typedef struct workspace {
    wvec3 beams[USEA_MOST_SLICES / 2 + 1][STEPS][PARTS];
    row_sums rows[USEA_MOST_SHAFT_ROWS][PARTS];
    shade shade;
} workspace;

static bool near_picture(const group *g, int row) {
    const usea_shafts *shafts = g->shafts;
    const float width = (float)shafts->size.width, height = (float)shafts->size.height;
    const float shear = 1 + shafts->light->space.shear,
                reach = 2 * shear * (shafts->table.tilt_step + shafts->table.turn_step);
    for (int part = 0; part < PARTS; part++) {
        const wvec3 look = unit3(row_direction(g, row, part)), at = pinhole_project(&shafts->lens, look);
        const wvec3 edge = pinhole_ray(&shafts->lens, wclamp(at.x, 0.0f, width), wclamp(at.y, 0.0f, height)),
                    off = sub3(edge, look);
        if (any_lane(either(dot3(off, off) < reach * reach, at.z <= 0.0f))) return true;
    }
    return false;
}

static group group_of(const usea_shafts *shafts, int index) {
    const shaft_table *table = &shafts->table;
    group g = {.shafts = shafts,
               .end_row = table->rows,
               .ends = (float(*)[USEA_PACKET])shafts->ends.data + (ptrdiff_t)index * table->rows};
    for (int part = 0; part < PARTS; part++) {
        const wfloat turns =
            (table->first_turn + to_float(lane_index() + (index * PARTS + part) * LANES) * table->turn_step) /
            (2 * PI_F);
        g.out_u[part] = table->zero_u * wcos_turns(turns) - table->zero_v * wsin_turns(turns);
        g.out_v[part] = table->zero_v * wcos_turns(turns) + table->zero_u * wsin_turns(turns);
    }
    while (g.first_row < g.end_row && !near_picture(&g, g.first_row)) g.first_row++;
    while (g.first_row < g.end_row && !near_picture(&g, g.end_row - 1)) g.end_row--;
    return g;
}

static void count_segments(group *g) {
    for (int row = g->first_row; row < g->end_row; row++) {
        float farthest = 0;
        EACH_PART(at) farthest = fmaxf(farthest, lane_max(wload(g->ends[row] + at)));
        const float nodes =
            wlog2(wide(1 + farthest / SHAFT_RADIUS_BIAS))[0] * g->shafts->table.nodes_per_octave;
        g->row_segments[row] = usea_imin((int)nodes + 1, g->shafts->row_segments[row]);
    }
}

/* The first and last of the shafts' slices that a segment reads; false if it has no live row. */
static bool slices_of(const group *g, int segment, int span[2]) {
    span[0] = USEA_MOST_SLICES;
    span[1] = -1;
    for (int row = g->first_row; row < g->end_row; row++) {
        if (segment >= g->row_segments[row]) continue;
        const usea_shaft_step *steps = steps_of(g->shafts, segment, row);
        span[0] = usea_imin(span[0], usea_imin(steps[0].slice, steps[STEPS - 1].slice));
        span[1] = usea_imax(span[1], usea_imax(steps[0].slice, steps[STEPS - 1].slice) + 1);
    }
    return span[1] >= 0;
}

/* The cells that a segment covers on one slice. */
typedef struct sector {
    usea_tile_key key;
    usea_grid grid;
    float low[2], high[2];
} sector;

/* False where the light is even. */
static bool sector_of(const group *g, int segment, int slice, sector *s) {
    const usea_shafts *shafts = g->shafts;
    const usea_slice *of = &shafts->volumes->slices[slice];
    const float *radius = &shafts->radius[(ptrdiff_t)segment * STEPS];
    const float cell = (radius[STEPS / 2] + SHAFT_RADIUS_BIAS) * shafts->cell_angle;
    const int level = usea_imax((int)(wlog2(wide(cell / of->cell))[0] + 0.5f), 1);
    if (level >= of->calm_level) return false;
    s->grid = shafts->volumes->grids[slice][level];
    int tile[2];
    for (int axis = 0; axis < 2; axis++) {
        const wfloat *out = axis ? g->out_v : g->out_u;
        const float ends[2] = {out[0][0] * s->grid.per_metre, out[PARTS - 1][LANES - 1] * s->grid.per_metre};
        const float least = fminf(ends[0], ends[1]), most = fmaxf(ends[0], ends[1]), bulge = 0.5f;
        s->low[axis] = s->grid.camera[axis] + least * radius[least < 0 ? STEPS : 0] - bulge;
        s->high[axis] = s->grid.camera[axis] + most * radius[most > 0 ? STEPS : 0] + bulge;
        tile[axis] = (int)floorf((s->low[axis] + s->high[axis]) / (2 * USEA_TILE_SIDE));
    }
    s->key = (usea_tile_key){slice, level, tile[0], tile[1]};
    return true;
}

static void ask(void *arg, int index, int worker) {
    (void)worker;
    const usea_shafts *shafts = arg;
    group g = group_of(shafts, index);
    USEA_VARIANT(usea_find_ray_ends)(&g);
    count_segments(&g);
    int span[2];
    sector s;
    for (int segment = 0; segment < shafts->segments && slices_of(&g, segment, span); segment++)
        for (int slice = span[0]; slice <= span[1]; slice++)
            if (sector_of(&g, segment, 2 * slice, &s))
                usea_volumes_ask(shafts->volumes, s.key, s.low, s.high);
}

static void read_beams(const group *g, int segment, int slice, wvec3 beams[STEPS][PARTS]) {
    sector s;
    beam_map map;
    float first[2];
    const bool wavy =
        sector_of(g, segment, slice, &s) && usea_volumes_find(g->shafts->volumes, s.key, &map, first);
    const float *radius = &g->shafts->radius[(ptrdiff_t)segment * STEPS];
    for (int i = 0; i < STEPS; i++) {
        for (int part = 0; part < PARTS; part++) {
            beams[i][part] = calm_beam();
            if (!wavy) continue;
            const float cells = (radius[i] + radius[i + 1]) / 2 * s.grid.per_metre;
            beams[i][part] = read_beam(&map, g->out_u[part] * cells + (s.grid.camera[0] - first[0]),
                                       g->out_v[part] * cells + (s.grid.camera[1] - first[1]));
        }
    }
}

static row_sums start_row(const group *g, int row, int part) {
    const usea_shafts *shafts = g->shafts;
    const sun_space *sun = &shafts->light->space;
    const wvec3 look = unit3(row_direction(g, row, part));
    const float depth = -shafts->lens.position.z;
    const wfloat per_radius = 1.0f / wmax(shaft_angles(&shafts->table, sun, look).z, 1e-9f);
    const wfloat to_boundary = pick(look.z > 0.0f, depth, fminf(shafts->floor_depth - depth, USEA_ENDLESS)) /
                               wmax(wabs(look.z), 1e-6f);
    const wfloat end = wload(g->ends[row] + (ptrdiff_t)part * LANES);
    return (row_sums){.look = look,
                      .metres_per_radius = per_radius,
                      .end = end,
                      .longest = wmin(to_boundary, end * per_radius),
                      .rate = 1.0f - look.z * sun->secant,
                      .per_phase =
                          1.0f /
                          (lookup(shafts->mean_phase, phase_node(look, wide3(sun->in_water))) * sun->secant),
                      .decayed = {wide(1.0f), wide(1.0f), wide(1.0f)}};
}

/* Over the steps that lie wholly before the radius `end`, or the first step alone. */
KERNEL wvec3 mean_beam(const workspace *work, const usea_shaft_step steps[STEPS],
                       const float radius[STEPS + 1], wfloat end, int part) {
    const bool ending = any_lane(end < radius[STEPS]);
    wvec3 sum = zero3();
    wfloat all = wide(0.0f);
    for (int i = 0; i < STEPS; i++) {
        wfloat weight = wide(steps[i].weight);
        if (ending)
            weight *= wclamp((end - radius[i]) / (radius[i + 1] - radius[i]) - 0.7f, i ? 0.0f : 1e-3f, 1.0f);
        all += weight;
        if (work->shade.any)
            weight -= weight * work->shade.cover[i][part] *
                      wsaturate((steps[i].depth - work->shade.from[i][part]) * steps[i].per_drop + 0.5f);
        sum = along3(sum,
                     mix3(work->beams[steps[i].slice][i][part], work->beams[steps[i].slice + 1][i][part],
                          wide(steps[i].lower)),
                     weight);
    }
    return ending ? scale3(sum, 1.0f / all) : sum;
}

KERNEL void add_segment(const usea_shafts *shafts, int segment, wvec3 beam, row_sums *sums) {
    const wfloat per_flux = 1.0f / wmax(beam.z, 1e-6f);
    const wvec3 up = up_the_beam(&shafts->light->space, beam.x * per_flux, beam.y * per_flux);
    const wfloat secant = wsqrt(dot3(up, up));
    const wfloat phase =
        lookup(shafts->segment_phase[segment], phase_node(sums->look, scale3(up, 1.0f / secant)));
    const wfloat strength = beam.z * secant * phase * sums->per_phase;
    const wfloat range =
        wmin(shafts->radius[(ptrdiff_t)(segment + 1) * STEPS] * sums->metres_per_radius, sums->longest);
    for (int c = 0; c < 3; c++) {
        const wfloat rate = sums->rate * shafts->extinction[c], decayed = wexp(-rate * range);
        const wfloat weight = decay_integral(sums->decayed[c], decayed, rate, range - sums->range);
        sums->decayed[c] = decayed;
        sums->seen[c] += weight * strength;
        sums->calm[c] += weight;
    }
    sums->range = range;
}

KERNEL wint packed_ratio(const row_sums *sums) {
    wfloat ratio[3];
    for (int c = 0; c < 3; c++) ratio[c] = sums->seen[c] / wmax(sums->calm[c], 1e-30f);
    return pack_shaft_ratio(make3(ratio[0], ratio[1], ratio[2]));
}

static void integrate(void *arg, int index, int worker) {
    const usea_shafts *shafts = arg;
    workspace *work = (workspace *)shafts->scratch.data + worker;
    group g = group_of(shafts, index);
    count_segments(&g);
    const int nodes = shafts->table.nodes;
    int32_t(*entries)[USEA_PACKET] =
        (int32_t(*)[USEA_PACKET])shafts->ratios.data + (ptrdiff_t)index * shafts->table.rows * nodes;
    for (int row = g.first_row; row < g.end_row; row++)
        for (int part = 0; part < PARTS; part++) work->rows[row][part] = start_row(&g, row, part);
    int span[2];
    for (int segment = 0; segment < shafts->segments && slices_of(&g, segment, span); segment++) {
        for (int slice = span[0]; slice <= span[1]; slice++)
            read_beams(&g, segment, 2 * slice, work->beams[slice]);
        USEA_VARIANT(usea_find_shade)(&g, segment, &work->shade);
        for (int row = g.first_row; row < g.end_row; row++) {
            for (int part = 0; part < PARTS && segment < g.row_segments[row]; part++) {
                row_sums *sums = &work->rows[row][part];
                add_segment(shafts, segment,
                            mean_beam(work, steps_of(shafts, segment, row),
                                      &shafts->radius[(ptrdiff_t)segment * STEPS], sums->end, part),
                            sums);
                wstore_int(&entries[row * nodes + segment + 1][(ptrdiff_t)part * LANES], packed_ratio(sums));
            }
        }
    }
    /* The ratio holds before the first node and past the last. Rows outside the picture are never read. */
    for (int row = g.first_row; row < g.end_row; row++) {
        int32_t(*along)[USEA_PACKET] = entries + (ptrdiff_t)row * nodes;
        memcpy(along[0], along[1], sizeof along[0]);
        for (int node = g.row_segments[row] + 1; node < nodes; node++)
            memcpy(along[node], along[node - 1], sizeof along[0]);
    }
}

const usea_shaft_jobs USEA_VARIANT(usea_shaft_jobs_for) = {sizeof(workspace), ask, integrate};
