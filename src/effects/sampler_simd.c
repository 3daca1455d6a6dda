/* Reads pixels at shifted positions, in every format. */
#include "effects/sampler.h"

#include "effects/bilinear.h"

#include <stdlib.h>

/* Loads of whole words reach up to this many pixels to the right of a position. */
enum { OVERREAD = 3 };

/* For |v| < 2^24, where floats are exact enough to be at most one period off. */
KERNEL wint modulo(wint v, int period) {
    const wint rest = v - to_int(wfloor(to_float(v) * (1.0f / (float)period))) * period;
    return rest + (period & (rest < 0)) - (period & (rest >= period));
}

KERNEL wint fold(wint v, int size, usea_edge edge) {
    if (edge == USEA_EDGE_WRAP) return modulo(v, size);
    if (edge != USEA_EDGE_MIRROR) return wmin_int(wmax_int(v, 0), size - 1);
    const wint place = modulo(v, 2 * size);
    return wmin_int(place, 2 * size - 1 - place);
}

/* Negative in the lanes that are not from (0, 0) to (last_x, last_y). */
KERNEL wint margin(wint x, wint y, int last_x, int last_y) {
    return x | y | (last_x - x) | (last_y - y);
}

/* Takes `count` taps, 1 or 4, from anywhere. */
KERNEL void take_folded(format f, const usea_sampler *sampler, wint x, wint y, int count, pixels *taps) {
    const usea_image *image = &sampler->image;
    _Pragma("GCC unroll 1") for (int t = 0; t < count; t++) {
        const wint tap_x = x + t % 2, tap_y = y + t / 2;
        int32_t columns[LANES], rows[LANES];
        wstore_int(columns, fold(tap_x, image->width, sampler->edge) * format_bytes(f));
        wstore_int(rows, fold(tap_y, image->height, sampler->edge));
        const char *from[LANES];
        EACH_LANE(i) from[i] = (const char *)usea_row(image, rows[i]) + columns[i];
        taps[t] = load_scattered(f, from);
        if (sampler->edge != USEA_EDGE_COLOR) continue;
        pixels fill = {0};
        UNROLLED for (int k = 0; k < format_words(f); k++) fill.word[k] = wide_int((int32_t)sampler->fill[k]);
        taps[t] =
            pick_pixels(f, margin(tap_x, tap_y, image->width - 1, image->height - 1) < 0, fill, taps[t]);
    }
}

static __attribute__((noinline)) void take_near_edge(const usea_sampler *sampler, wint x, wint y, int count,
                                                     pixels *taps){
    WITH_FORMAT(&sampler->image, take_folded, sampler, x, y, count, taps)}

KERNEL pixels take_one(format f, const char *base, const int32_t *offsets) {
    pixels p = {0};
    if (format_words(f) == 1) p.word[0] = load_words(base, offsets);
    if (format_words(f) > 1) load_word_pairs(base, offsets, &p.word[0], &p.word[1]);
    if (format_words(f) > 2) load_word_pairs(base + 8, offsets, &p.word[2], &p.word[3]);
    return p;
}

/* A pixel and the one to its right; small ones come in one load. */
KERNEL void take_two(format f, const char *base, const int32_t *offsets, pixels *left, pixels *right) {
    const int bytes = format_bytes(f);
    if (bytes <= 2) {
        *left = take_one(f, base, offsets);
        right->word[0] = left->word[0] >> 8 * bytes;
    } else if (bytes <= 4) {
        load_word_pairs(base, offsets, &left->word[0], &right->word[0]);
        if (bytes == 3) right->word[0] = (wint)((wuint)left->word[0] >> 24 | (wuint)right->word[0] << 8);
    } else {
        *left = take_one(f, base, offsets);
        *right = take_one(f, base + bytes, offsets);
    }
}

KERNEL pixels mix_quad(format f, const usea_sampler *sampler, const quad *q, wint across, wint down) {
    const bool alpha = f.channels % 2 == 0 && sampler->alpha;
    pixels mixed = mix_plainly(f, q, across, down);
    if (f.sample == USEA_U8 && __builtin_expect(sampler->truncate, 0)) {
        const wint opacity = channel_bits(f, &mixed, f.channels - 1);
        mixed.word[0] = mix_truncated_bytes(q, across, down);
        if (alpha) set_channel_bits(f, &mixed, f.channels - 1, opacity);
    }
    if (!alpha) return mixed;
    const wbool uneven = alphas_differ(f, q);
    return any_lane(uneven) ? weigh_by_alpha(f, q, across, down, uneven, mixed) : mixed;
}

/* Where a span reads, worked out for all of it first: the loads then find their addresses ready. */
typedef struct places {
    _Alignas(USEA_CACHE_LINE) int32_t u[USEA_SPAN], v[USEA_SPAN];
    int32_t offsets[USEA_SPAN];     /* Bytes to the top left tap, in the vectors that are inside. */
    bool inside[USEA_SPAN / LANES]; /* The vector's taps need no folding, and its loads stay in their rows. */
} places;

static void find_places(const usea_sampler *sampler, const usea_span *span, places *at) {
    const usea_image *image = &sampler->image;
    const int width = image->width, height = image->height, count = span->count;
    const uint32_t stride = (uint32_t)image->stride;
    const bool compact = llabs(image->stride) < INT32_MAX / height;
    const int bytes = usea_pixel_bytes(image), last_x = compact ? width - 1 - OVERREAD : -1;
    const int rounding = sampler->sampling == USEA_NEAREST ? USEA_SUBPIXELS / 2 : 0;
    const int last_u = (width - 1) * USEA_SUBPIXELS + rounding,
              last_v = (height - 1) * USEA_SUBPIXELS + rounding;
    const bool ignore = sampler->edge == USEA_EDGE_IGNORE;
    const wint home_v = wide_int(span->y * USEA_SUBPIXELS + rounding);
    wint home_u = (lane_index() + span->x) * USEA_SUBPIXELS + rounding;
    for (int i = 0; i < count; i += LANES, home_u += LANES * USEA_SUBPIXELS) {
        wint u = home_u + wload_int(span->dx + i), v = home_v + wload_int(span->dy + i);
        if (ignore) {
            const int slack = rounding ? rounding - 1 : 0;
            const wbool outside = margin(u, v, last_u + slack, last_v + slack) < 0;
            u = pick_ints(outside, home_u, u);
            v = pick_ints(outside, home_v, v);
        }
        const wint x = u >> USEA_SUBPIXEL_BITS, y = v >> USEA_SUBPIXEL_BITS;
        wstore_int(at->u + i, u);
        wstore_int(at->v + i, v);
        wstore_int(at->offsets + i, (wint)((wuint)y * stride + (wuint)(x * bytes)));
        at->inside[(unsigned)i / LANES] = !lane_bits(margin(x, y, last_x, height - 2));
    }
}

KERNEL void read_nearest(format f, const usea_sampler *sampler, const usea_span *span, const places *at,
                         char *out) {
    const char *base = sampler->image.pixels, *ahead = span->ahead;
    for (int i = 0, count = span->count; i < count; i += LANES) {
        fetch_ahead(f, ahead, i);
        pixels taken;
        if (at->inside[(unsigned)i / LANES]) {
            taken = take_one(f, base, at->offsets + i);
        } else {
            pixels folded;
            take_near_edge(sampler, wload_int(at->u + i) >> USEA_SUBPIXEL_BITS,
                           wload_int(at->v + i) >> USEA_SUBPIXEL_BITS, 1, &folded);
            taken = folded;
        }
        store_some_pixels(f, out + (ptrdiff_t)i * format_bytes(f), taken, count - i);
    }
}

KERNEL void read_bilinear(format f, const usea_sampler *sampler, const usea_span *span, const places *at,
                          char *out) {
    const char *base = sampler->image.pixels, *ahead = span->ahead;
    const ptrdiff_t stride = sampler->image.stride;
    for (int i = 0, count = span->count; i < count; i += LANES) {
        fetch_ahead(f, ahead, i);
        const wint u = wload_int(at->u + i), v = wload_int(at->v + i);
        quad q = {0};
        if (__builtin_expect(at->inside[(unsigned)i / LANES], 1)) {
            take_two(f, base, at->offsets + i, &q.tap[0], &q.tap[1]);
            take_two(f, base + stride, at->offsets + i, &q.tap[2], &q.tap[3]);
        } else {
            pixels folded[4];
            take_near_edge(sampler, u >> USEA_SUBPIXEL_BITS, v >> USEA_SUBPIXEL_BITS, 4, folded);
            UNROLLED for (int t = 0; t < 4; t++) q.tap[t] = folded[t];
        }
        const pixels mixed = mix_quad(f, sampler, &q, u & (USEA_SUBPIXELS - 1), v & (USEA_SUBPIXELS - 1));
        store_some_pixels(f, out + (ptrdiff_t)i * format_bytes(f), mixed, count - i);
    }
}

void USEA_VARIANT(usea_read_span)(const usea_sampler *sampler, const usea_span *span, void *out) {
    places at;
    find_places(sampler, span, &at);
    if (sampler->sampling == USEA_NEAREST) {
        WITH_FORMAT(&sampler->image, read_nearest, sampler, span, &at, out)
    } else {
        WITH_FORMAT(&sampler->image, read_bilinear, sampler, span, &at, out)
    }
}
