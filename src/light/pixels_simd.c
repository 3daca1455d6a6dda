#include "light/pixels.h"

#include "base/numbers.h"
#include "light/photo.h"
#include "light/shade.h"

enum { HIT_WORDS = sizeof(usea_hits) / sizeof(float) };

typedef struct neighbours {
    wint id;
    wfloat nearness; /* 1 over the range, which is linear across a plane. */
    wvec3 normal;
} neighbours;

KERNEL neighbours neighbours_of(const usea_shot *shot, int block_x, int block_y, int at, int step_x,
                                int step_y) {
    const int left = block_x * USEA_BLOCK_SIDE, top = block_y * USEA_BLOCK_SIDE;
    const wint x = wmin_int(wmax_int(((lane_index() + at) & 3) + step_x, -left),
                            shot->blocks_x * USEA_BLOCK_SIDE - 1 - left);
    const wint y = wmin_int(wmax_int(((lane_index() + at) >> 2) + step_y, -top),
                            shot->blocks_y * USEA_BLOCK_SIDE - 1 - top);
    const wint word =
        ((y >> 2) * shot->blocks_x + (x >> 2)) * HIT_WORDS + (y & 3) * USEA_BLOCK_SIDE + (x & 3);
    const usea_hits *own = &shot->view[(ptrdiff_t)block_y * shot->blocks_x + block_x];
    return (neighbours){
        fetch_int(own->id, word), 1.0f / fetch(own->range, word),
        make3(fetch(own->normal[0], word), fetch(own->normal[1], word), fetch(own->normal[2], word))};
}

/* Outlines and creases are looked for only on and beside objects. */
static bool near_objects(const usea_shot *shot, int block_x, int block_y) {
    const int32_t *own = &shot->block_ids[(ptrdiff_t)block_y * shot->blocks_x + block_x];
    return *own < 0 || *own >= USEA_ID_FIRST_OBJECT || (block_x > 0 && own[-1] != *own) ||
           (block_x + 1 < shot->blocks_x && own[1] != *own) ||
           (block_y > 0 && own[-shot->blocks_x] != *own) ||
           (block_y + 1 < shot->blocks_y && own[shot->blocks_x] != *own);
}

/* A bit for each pixel beside an outline, a step or a crease. */
static unsigned find_edges(const usea_shot *shot, int block_x, int block_y, const usea_hits *hits) {
    unsigned edges = 0;
    EACH_PART(at) {
        const wint id = wload_int(hits->id + at);
        const wfloat nearness = 1.0f / wload(hits->range + at);
        const wvec3 normal = load3(hits->normal, at);
        wbool edge = wide_int(0);
        for (int axis = 0; axis < 2; axis++) {
            const neighbours before = neighbours_of(shot, block_x, block_y, at, axis - 1, -axis),
                             after = neighbours_of(shot, block_x, block_y, at, 1 - axis, axis);
            const wbool bent = wmin(dot3(normal, before.normal), dot3(normal, after.normal)) < 0.8f;
            const wbool stepped =
                wabs(before.nearness + after.nearness - 2.0f * nearness) > nearness * (8 * shot->lens.spread);
            const wbool outline =
                both(either(before.id != id, after.id != id),
                     wmax(wmax(before.nearness, after.nearness), nearness) > 0.125f * shot->clearest);
            edge |= either(outline, both(id >= USEA_ID_FIRST_OBJECT, either(bent, stepped)));
        }
        edges |= lane_bits(edge) << at;
    }
    return edges;
}

/* Objects seen by way of the surface have no outline in the view, so theirs are found by their contrast. */
static unsigned find_mirrored_edges(const usea_colours light[USEA_LIGHTS]) {
    alignas(64) float seen[USEA_PACKET + USEA_BLOCK_SIDE] = {0};
    EACH_PART(at) wstore(seen + at, luminance(load3(light[USEA_LIGHT_SURFACE].rgb, at)));
    unsigned across = 0, down = 0;
    EACH_PART(at) {
        const wfloat step =
            0.12f * (wload(seen + at) + luminance(add3(load3(light[USEA_LIGHT_SHAFTS].rgb, at),
                                                       load3(light[USEA_LIGHT_AMBIENT].rgb, at))));
        across |= lane_bits(wabs(wload(seen + at + 1) - wload(seen + at)) > step) << at & 0x7777;
        down |= lane_bits(wabs(wload(seen + at + USEA_BLOCK_SIDE) - wload(seen + at)) > step) << at & 0x0fff;
    }
    return across | across << 1 | down | down << USEA_BLOCK_SIDE;
}

/* Shades edge pixels again, at places that share no row or column within the pixel. */
static void smooth_edges(const usea_shot *shot, const usea_samples *centres, unsigned edges, int lights,
                         usea_colours light[USEA_LIGHTS]) {
    const int each = shot->effort->edge_samples, side = each == 4 ? 2 : 4;
    while (edges) {
        usea_samples samples = {.block_x = centres->block_x, .block_y = centres->block_y, .shared = ~0U};
        int pixels[USEA_PACKET], count = 0;
        for (; edges && count * each < USEA_PACKET; edges &= edges - 1)
            pixels[count++] = __builtin_ctz(edges);
        for (int i = 0; i < USEA_PACKET; i++) {
            const int pixel = pixels[i / each % count], column = i % side, row = i % each / side;
            samples.x[i] = centres->x[pixel] + ((float)(column * side + row) + 0.5f) / (float)each - 0.5f;
            samples.y[i] =
                centres->y[pixel] + ((float)(row * side + side - 1 - column) + 0.5f) / (float)each - 0.5f;
        }
        usea_hits hits;
        usea_colours more[USEA_LIGHTS];
        aim_samples(shot, &samples);
        USEA_VARIANT(usea_trace_samples)(shot, &samples, &hits);
        USEA_VARIANT(usea_shade)(shot, &samples, &hits, more);
        for (int plane = 0; plane < 3 * lights; plane++) {
            for (int i = 0; i < count; i++) {
                float *own = &light[plane / 3].rgb[plane % 3][pixels[i]], sum = *own;
                for (int j = 0; j < each; j++) sum += more[plane / 3].rgb[plane % 3][i * each + j];
                *own = sum / (float)(each + 1);
            }
        }
    }
}

static void store_halo(const usea_shot *shot, ptrdiff_t block, const usea_colours *halo) {
    wvec3 rgb = zero3();
    wfloat size = wide(0.0f), range = wide(0.0f);
    EACH_PART(at) {
        const wvec3 light = load3(halo->rgb, at);
        rgb = add3(rgb, light);
        size += wabs(luminance(light));
        range +=
            wabs(luminance(light)) * wmin(wload(shot->view[block].range + at), 4 / (shot->clearest + 1e-4f));
    }
    shot->halo.levels[0].texels[block] = (usea_halo_texel){lane_sum(rgb.x), lane_sum(rgb.y), lane_sum(rgb.z),
                                                           lane_sum(size), lane_sum(range)} *
                                         (1.0f / USEA_PACKET);
}

/* Light that is bluer than the primaries can mix loses its negative red in the layers. */
static void store_layers(const usea_shot *shot, int block_x, int block_y, usea_colours light[USEA_LIGHTS]) {
    usea_colours rest = {0};
    for (int layer = USEA_LAYER_DIRECT; layer <= USEA_LAYER_SURFACE; layer++) {
        EACH_PART(at) {
            store3(light[layer].rgb, at, positive3(load3(light[layer].rgb, at)));
            store3(rest.rgb, at, add3(load3(rest.rgb, at), load3(light[layer].rgb, at)));
        }
        usea_write_block(&shot->targets->layers[layer], block_x, block_y, light[layer].rgb[0]);
    }
    usea_write_block(&shot->targets->layers[USEA_LAYER_CLEAR], block_x, block_y,
                     light[USEA_LIGHT_CLEAR].rgb[0]);
    if (shot->sums)
        shot->sums[(ptrdiff_t)block_y * shot->blocks_x + block_x] =
            (usea_layer_sums){light[USEA_LIGHT_AMBIENT], rest};
}

static void shade_row(void *arg, int block_y, int worker) {
    (void)worker;
    const usea_shot *shot = arg;
    const int lights = usea_wants(shot, USEA_LAYER_CLEAR) ? USEA_LIGHTS : USEA_LIGHT_CLEAR;
    const bool smooth = shot->effort->edge_samples && !shot->photo && usea_world_bounds(shot->world);
    const bool layers = usea_wants_light(shot);
    for (int block_x = 0; block_x < shot->blocks_x; block_x++) {
        const ptrdiff_t block = (ptrdiff_t)block_y * shot->blocks_x + block_x;
        usea_samples centres;
        usea_colours light[USEA_LIGHTS];
        aim_at_centres(shot, block_x, block_y, &centres);
        if (smooth && near_objects(shot, block_x, block_y))
            centres.shared = find_edges(shot, block_x, block_y, &shot->view[block]);
        USEA_VARIANT(usea_shade)(shot, &centres, &shot->view[block], light);
        if (shot->photo)
            USEA_VARIANT(usea_photo_store_gain)(shot, block_x, block_y, &light[USEA_LIGHT_SOLID]);
        if (smooth && shot->block_ids[block] == USEA_ID_NONE) centres.shared |= find_mirrored_edges(light);
        smooth_edges(shot, &centres, centres.shared, lights, light);
        shot->picture[block] = light[USEA_LIGHT_PICTURE];
        store_halo(shot, block, &light[USEA_LIGHT_HALO]);
        if (layers) store_layers(shot, block_x, block_y, light);
    }
}

const usea_job_table USEA_VARIANT(usea_pixels_pass) = {shade_row};
