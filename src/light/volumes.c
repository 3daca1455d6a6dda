#include "light/volumes.h"

#include "base/error.h"
#include "base/numbers.h"

#include <limits.h>
#include <stdlib.h>

enum { SLOTS = 1 << 15, MOST_TILES = SLOTS * 3 / 4, OVERHANG = (USEA_SECTION_SIDE - USEA_TILE_SIDE) / 2 };

/* A caustic line moves by about its own width from one slice to the next. */
static const double SLICE_RATIO = 1.09;

static void clear_tile(usea_tile *tile) {
    atomic_init(&tile->key, 0);
    for (int axis = 0; axis < 2; axis++) {
        atomic_init(&tile->low[axis], INT_MAX);
        atomic_init(&tile->high[axis], INT_MIN);
    }
}

usea_status usea_volumes_init(usea_context *context, usea_volumes *volumes, usea_error *err) {
    volumes->context = context;
    volumes->slots = usea_alloc(context, SLOTS, sizeof(usea_tile));
    volumes->tiles = usea_alloc(context, SLOTS, sizeof(usea_tile *));
    if (!volumes->slots || !volumes->tiles) return usea_out_of_memory(err);
    for (int i = 0; i < SLOTS; i++) clear_tile(&volumes->slots[i]);
    return USEA_OK;
}

void usea_volumes_free(usea_volumes *volumes) {
    if (!volumes->context) return;
    usea_free(volumes->context, volumes->slots);
    usea_free(volumes->context, volumes->tiles);
    usea_buffer_free(volumes->context, &volumes->texels);
    usea_buffer_free(volumes->context, &volumes->scratch);
}

void usea_slice_of(const usea_sunlight *light, double depth, double overfocused, usea_slice *slice) {
    const double faint = 0.012;
    const double gain = sqrt((double)light->slope_gain[0] * light->slope_gain[1]),
                 grazing = fmin(0.3 / light->space.in_air.z, 3);
    double stretch_variance = 0, kept_variance = 0, blur_variance = 0, contrast_variance = 0,
           folded_variance = 0, longest_seen = 0;
    for (int i = 0; i < light->sea.count; i++) {
        const double k = light->sea.waves[i].k, slope = light->sea.waves[i].amplitude * k,
                     stretch = slope * k * gain * depth;
        const double focused = 1 - usea_smoothstep(overfocused - 1, overfocused + 1, sqrt(stretch_variance));
        slice->focused[i] = (float)(focused * fmin(2 * overfocused / fmax(stretch, 1e-9), 1));
        stretch_variance += stretch * stretch / 2;
        folded_variance +=
            slope * slope / 4 * gain * gain * usea_smoothstep(0.7, 2.5, sqrt(stretch_variance));
        kept_variance += stretch * stretch / 2 * slice->focused[i] * slice->focused[i];
        blur_variance += slope * slope / 4 * (1 - slice->focused[i] * slice->focused[i]) * gain * gain;
        contrast_variance += (stretch * stretch + slope * slope * grazing * grazing) / 2;
        if (longest_seen == 0 && contrast_variance > faint * faint) longest_seen = 2 * USEA_PI / k;
    }
    const double disc =
        fmaxf(fminf(light->disc_deviation[0], light->disc_deviation[1]), light->disc_deviation[1] / 2);
    slice->depth = (float)depth;
    slice->blur = (float)(depth * sqrt(disc * disc + blur_variance));
    slice->cell = (float)fmax(0.55 * slice->blur, 0.0006 * depth + 0.001);
    slice->calm_level = (int)usea_clamp(
        ceil(log2(fmax(longest_seen / (USEA_SHORTEST_IN_CELLS * slice->cell), 1))), 0, USEA_MOST_LEVELS);
    slice->stretch = (float)sqrt(kept_variance);
    slice->spread = (float)sqrt(folded_variance);
}

static double cell_size(const usea_volumes *volumes, int slice, int level) {
    return (double)volumes->slices[slice].cell * (1 << level);
}

static usea_grid grid_of(const usea_volumes *volumes, int slice, int level) {
    const double per_metre = 1 / cell_size(volumes, slice, level);
    return (usea_grid){(float)per_metre,
                       {(float)usea_fract(volumes->camera[0] * per_metre),
                        (float)usea_fract(volumes->camera[1] * per_metre)}};
}

void usea_volumes_begin(usea_volumes *volumes, const usea_sunlight *light, dvec3 camera, double floor_depth,
                        const usea_effort *effort) {
    for (int i = 0; i < volumes->tile_count; i++) clear_tile(volumes->tiles[i]);
    volumes->tile_count = 0;
    volumes->light = light;
    volumes->extra_rays = effort->extra_rays;
    const sun_space *sun = &light->space;
    volumes->camera[0] = camera.x * sun->heading_x + camera.y * sun->heading_y + camera.z * sun->shear;
    volumes->camera[1] = camera.y * sun->heading_x - camera.x * sun->heading_y;
    volumes->camera[2] = -camera.z;
    const double deviation = fmaxf(light->slope_gain[0] * sqrtf(light->slope_variance[0]),
                                   light->slope_gain[1] * sqrtf(light->slope_variance[1]));
    volumes->deviation_step = (float)fmax(4.5 * deviation / 127, 1e-6);

    const double scale = 1 / log2(SLICE_RATIO),
                 anchor = log2((isfinite(floor_depth) ? floor_depth : 0) + USEA_SLICE_BIAS) * scale;
    const double offset = 2 * ceil((anchor - log2f(USEA_SLICE_BIAS) * scale) / 2) - anchor;
    const double deepest = log2(fmin(floor_depth + 0.2, 300 - camera.z) + USEA_SLICE_BIAS) * scale + offset;
    volumes->slice_scale = (float)scale;
    volumes->slice_offset = (float)offset;
    volumes->slice_count = usea_imin(2 * (int)ceil(deepest / 2) + 1, USEA_MOST_SLICES - 1);
    for (int i = 0; i < volumes->slice_count; i++) {
        usea_slice_of(light, fmax(exp2((i - offset) / scale) - USEA_SLICE_BIAS, 0), effort->overfocused,
                      &volumes->slices[i]);
        for (int level = 0; level < volumes->slices[i].calm_level; level++)
            volumes->grids[i][level] = grid_of(volumes, i, level);
    }
}

static uint64_t packed(usea_tile_key key) {
    return 1ULL << 63 | (uint64_t)key.slice << 53 | (uint64_t)key.level << 48 |
           (uint64_t)(key.x & 0xffffff) << 24 | (uint64_t)(key.y & 0xffffff);
}

/* The key's slot, or the free one where it belongs. */
static usea_tile *slot_of(const usea_volumes *volumes, uint64_t key) {
    for (uint64_t i = key * 0x9e3779b97f4a7c15U >> 40;; i++) {
        usea_tile *slot = &volumes->slots[i % SLOTS];
        const uint64_t held = atomic_load_explicit(&slot->key, memory_order_relaxed);
        if (held == key || held == 0) return slot;
    }
}

static int whole_below(float v) {
    return (int)v - ((float)(int)v > v);
}

/* Moves a bound out to `value`, in the direction of `sign`. */
static void widen(atomic_int *bound, int value, int sign) {
    int held = atomic_load_explicit(bound, memory_order_relaxed);
    while ((sign < 0 ? value < held : value > held) && !atomic_compare_exchange_weak(bound, &held, value)) {
    }
}

void usea_volumes_ask(usea_volumes *volumes, usea_tile_key key, const float low[2], const float high[2]) {
    const uint64_t wanted = packed(key);
    usea_tile *tile = slot_of(volumes, wanted);
    while (atomic_load_explicit(&tile->key, memory_order_relaxed) != wanted) {
        if (volumes->tile_count >= MOST_TILES) return;
        uint64_t free_key = 0;
        if (atomic_compare_exchange_strong(&tile->key, &free_key, wanted))
            volumes->tiles[volumes->tile_count++] = tile;
        tile = slot_of(volumes, wanted);
    }
    for (int axis = 0; axis < 2; axis++) {
        const int first = (axis ? key.y : key.x) * USEA_TILE_SIDE - OVERHANG,
                  last = first + USEA_SECTION_SIDE - 1;
        widen(&tile->low[axis], usea_iclamp(whole_below(low[axis]), first, last - 1), -1);
        widen(&tile->high[axis], usea_iclamp(whole_below(high[axis]), first, last - 1) + 1, 1);
    }
}

static int side_of(const usea_tile *tile, int axis) {
    return atomic_load_explicit(&tile->high[axis], memory_order_relaxed) -
           atomic_load_explicit(&tile->low[axis], memory_order_relaxed) + 1;
}

static int area_of(const usea_tile *tile) {
    return side_of(tile, 0) * side_of(tile, 1);
}

static int larger_first(const void *a, const void *b) {
    return area_of(*(usea_tile *const *)b) - area_of(*(usea_tile *const *)a);
}

/* Volumes that are stretched wide need more rays, or the gaps between them show. */
static int rays_for(const usea_volumes *volumes, const usea_slice *slice, double cell) {
    const usea_sunlight *light = volumes->light;
    double variance = 0;
    for (int i = 0;
         i < light->sea.count && light->sea.waves[i].k * cell < 2 * USEA_PI / (USEA_SHORTEST_IN_CELLS + 1);
         i++) {
        const double curvature =
            light->sea.waves[i].amplitude * slice->focused[i] * light->sea.waves[i].k * light->sea.waves[i].k;
        variance += curvature * curvature / 2;
    }
    variance *= (double)light->slope_gain[0] * light->slope_gain[1] * slice->depth * slice->depth;
    return 2 + (variance > 1.5) + (variance > 14) + volumes->extra_rays;
}

static void cast_tile(void *arg, int index, int worker) {
    const usea_volumes *volumes = arg;
    const usea_tile *tile = volumes->tiles[index];
    const int slice_index = (int)(tile->key >> 53 & 0xff), level = (int)(tile->key >> 48 & 31);
    const usea_slice *slice = &volumes->slices[slice_index];
    usea_section section = {.depth = slice->depth,
                            .cell = cell_size(volumes, slice_index, level),
                            .rays = rays_for(volumes, slice, cell_size(volumes, slice_index, level)),
                            .deviation_step = volumes->deviation_step,
                            .focused = slice->focused,
                            .texels = (int32_t *)volumes->texels.data + tile->offset};
    for (int axis = 0; axis < 2; axis++) {
        section.first_cell[axis] =
            (int64_t)floor(volumes->camera[axis] * (1 / section.cell)) + tile->low[axis];
        section.size[axis] = side_of(tile, axis);
    }
    const usea_beam_caster *caster = USEA_PICK_VARIANT(volumes->context, usea_beam_caster_for);
    caster->cast(volumes->light, &section,
                 (char *)volumes->scratch.data + (size_t)worker * caster->scratch_bytes);
}

usea_status usea_volumes_cast(usea_volumes *volumes, usea_error *err) {
    const int count = volumes->tile_count;
    if (count >= MOST_TILES)
        return usea_fail(err, USEA_ERR_LIMIT, "the view needs more than %d tiles of caustics", MOST_TILES);
    qsort(volumes->tiles, (size_t)count, sizeof(usea_tile *), larger_first);
    size_t texels = 0;
    for (int i = 0; i < count; i++) {
        volumes->tiles[i]->offset = texels;
        texels += (size_t)area_of(volumes->tiles[i]);
    }
    const size_t scratch = USEA_PICK_VARIANT(volumes->context, usea_beam_caster_for)->scratch_bytes;
    if (!usea_reserve(volumes->context, &volumes->texels, texels * sizeof(int32_t)) ||
        !usea_reserve(volumes->context, &volumes->scratch,
                      scratch * (size_t)usea_context_threads(volumes->context)))
        return usea_out_of_memory(err);
    usea_parallel(volumes->context, cast_tile, volumes, count);
    return USEA_OK;
}

bool usea_volumes_find(const usea_volumes *volumes, usea_tile_key key, beam_map *map, float first_cell[2]) {
    const usea_tile *tile = slot_of(volumes, packed(key));
    if (!tile->key) return false;
    *map = (beam_map){.texels = (const int32_t *)volumes->texels.data + tile->offset,
                      .width = side_of(tile, 0),
                      .last_x = (float)side_of(tile, 0) - 1.001f,
                      .last_y = (float)side_of(tile, 1) - 1.001f,
                      .deviation_step = volumes->deviation_step};
    for (int axis = 0; axis < 2; axis++)
        first_cell[axis] = (float)atomic_load_explicit(&tile->low[axis], memory_order_relaxed);
    return true;
}
