#include "light/caustics.h"

#include "base/numbers.h"

enum { MOST_TAPS = 4 };

/* Asking and reading walk the same tiles, so that what is read has been cast. */
typedef struct walk {
    const usea_volumes *volumes;
    usea_volumes *asking; /* NULL when reading. */
    const usea_receivers *at;
    wvec3 sum;
} walk;

/* Receivers on one grid, in cells. */
typedef struct footprints {
    wfloat x, y, span_x, span_y;
    int taps;
} footprints;

KERNEL footprints on_grid(const usea_receivers *at, usea_grid grid, wbool live) {
    const float endless = 1e8f;
    const wfloat long_x = at->long_u * grid.per_metre, long_y = at->long_v * grid.per_metre;
    const wfloat squared = long_x * long_x + long_y * long_y;
    /* The map's own blur is that of a box about 1.7 cells long; the taps make up the rest. */
    const wfloat rest = pick(live, wclamp(squared - 3.0f, 0.0f, 100.0f), 0.0f),
                 share = wsqrt(rest / wmax(squared, 1e-9f));
    return (footprints){wclamp(at->u * grid.per_metre + grid.camera[0], -endless, endless),
                        wclamp(at->v * grid.per_metre + grid.camera[1], -endless, endless), long_x * share,
                        long_y * share,
                        any_lane(rest > 12.0f)  ? MOST_TAPS
                        : any_lane(rest > 1.0f) ? 2
                                                : 1};
}

KERNEL void ask_tile(usea_volumes *volumes, usea_tile_key key, const footprints *on, wbool mine) {
    /* The extra cell is for the samples that smooth edges, which ask for nothing themselves. */
    const wfloat reach_x = 0.5f * wabs(on->span_x) + 1.0f, reach_y = 0.5f * wabs(on->span_y) + 1.0f;
    const float low[2] = {lane_min(pick(mine, on->x - reach_x, 1e9f)),
                          lane_min(pick(mine, on->y - reach_y, 1e9f))};
    const float high[2] = {lane_max(pick(mine, on->x + reach_x, -1e9f)),
                           lane_max(pick(mine, on->y + reach_y, -1e9f))};
    usea_volumes_ask(volumes, key, low, high);
}

KERNEL wvec3 read_tile(const usea_volumes *volumes, usea_tile_key key, const footprints *on) {
    beam_map map;
    float first[2];
    if (!usea_volumes_find(volumes, key, &map, first)) return calm_beam();
    wvec3 sum = zero3();
    for (int tap = 0; tap < on->taps; tap++) {
        const float along = ((float)tap + 0.5f) / (float)on->taps - 0.5f;
        sum = add3(sum, read_beam(&map, on->x - first[0] + on->span_x * along,
                                  on->y - first[1] + on->span_y * along));
    }
    return scale3(sum, wide(1.0f / (float)on->taps));
}

KERNEL void walk_grid(walk *w, int slice, int level, wfloat weight) {
    wbool left = weight > 0.0f;
    if (!any_lane(left)) return;
    if (level >= w->volumes->slices[slice].calm_level) {
        w->sum.z += weight;
        return;
    }
    const footprints on = on_grid(w->at, w->volumes->grids[slice][level], left);
    const wint tile_x = to_int(wfloor(on.x * (1.0f / USEA_TILE_SIDE))),
               tile_y = to_int(wfloor(on.y * (1.0f / USEA_TILE_SIDE)));
    while (any_lane(left)) {
        const int lane = __builtin_ctz(lane_bits(left));
        const usea_tile_key key = {slice, level, tile_x[lane], tile_y[lane]};
        const wbool mine = both(left, both(tile_x == key.x, tile_y == key.y));
        if (w->asking)
            ask_tile(w->asking, key, &on, mine);
        else
            w->sum = along3(w->sum, read_tile(w->volumes, key, &on), pick(mine, weight, 0.0f));
        left = both(left, negate(mine));
    }
}

/* Interpolates between whole positions, but only over the middle `share` of the way; so most lanes need one.
 */
KERNEL wfloat near_whole(wfloat position, int whole, float share) {
    return wsaturate((0.5f - wabs(position - (float)whole)) * (1.0f / share) + 0.5f);
}

KERNEL void walk_slices(walk *w) {
    const usea_receivers *at = w->at;
    w->sum = pick3(at->live, zero3(), calm_beam());
    if (!any_lane(at->live)) return;
    const wfloat slices = slice_at(w->volumes, at->depth), log_cell = wlog2(wmax(at->cell, 1e-6f));
    const int last = (int)(lane_max(pick(at->live, slices, 0.0f)) + 0.8f);
    for (int slice = (int)(lane_min(pick(at->live, slices, 1e3f)) + 0.2f); slice <= last; slice++) {
        const wfloat weight = pick(at->live, near_whole(slices, slice, 0.6f), 0.0f);
        const wbool here = weight > 0.0f;
        if (!any_lane(here)) continue;
        const usea_slice *of = &w->volumes->slices[slice];
        /* Level 0 adds no detail, and only hides the cells of a magnified pattern. */
        const wfloat wanted = log_cell - wlog2(wide(of->cell));
        const wfloat levels = wclamp(wmax(wanted, wmin(wanted + 1.0f, 1.0f)), 0.0f, (float)of->calm_level);
        const int top = (int)(lane_max(pick(here, levels, 0.0f)) + 0.75f);
        for (int level = (int)(lane_min(pick(here, levels, 1e3f)) + 0.25f); level <= top; level++)
            walk_grid(w, slice, level, weight * near_whole(levels, level, 0.5f));
    }
}

void USEA_VARIANT(usea_ask_caustics)(usea_volumes *volumes, const usea_receivers *receivers) {
    walk w = {.volumes = volumes, .asking = volumes, .at = receivers};
    walk_slices(&w);
}

wvec3 USEA_VARIANT(usea_read_caustics)(const usea_volumes *volumes, const usea_receivers *receivers) {
    walk w = {.volumes = volumes, .at = receivers};
    walk_slices(&w);
    return w.sum;
}
