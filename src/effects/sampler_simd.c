/* Reads pixels at shifted positions, in every format. */
#include "effects/sampler.h"

#include "effects/bilinear.h"
#include "effects/places.h"

/* Takes `side` by `side` taps, 1 or 2, from anywhere. */
KERNEL void take_folded(format f, const usea_sampler *sampler, wint x, wint y, int side, pixels *taps) {
    const usea_image *image = &sampler->image;
    int32_t columns[2][LANES], rows[2][LANES];
    for (int i = 0; i < side; i++) {
        wstore_int(columns[i], fold(x + i, image->width, sampler->edge) * format_bytes(f));
        wstore_int(rows[i], fold(y + i, image->height, sampler->edge));
    }
    _Pragma("GCC unroll 1") for (int t = 0; t < side * side; t++) {
        const char *from[LANES];
        UNROLLED EACH_LANE(i) from[i] = (const char *)usea_row(image, rows[t / 2][i]) + columns[t % 2][i];
        taps[t] = load_scattered(f, from);
        if (sampler->edge != USEA_EDGE_COLOR) continue;
        pixels fill = {0};
        UNROLLED for (int k = 0; k < format_words(f); k++) fill.word[k] = wide_int((int32_t)sampler->fill[k]);
        taps[t] = pick_pixels(f, margin(x + t % 2, y + t / 2, image->width - 1, image->height - 1) < 0, fill,
                              taps[t]);
    }
}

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

/* The next row will want the pixels just below, which `ahead` has brought only as far as the second cache. */
KERNEL void fetch_below(const char *below, const int32_t *offsets) {
    UNROLLED for (int lane = 0; lane < LANES; lane += 4) __builtin_prefetch(below + offsets[lane]);
}

KERNEL void read_nearest(format f, const usea_sampler *sampler, const usea_span *span, char *out) {
    places at;
    find_places(format_bytes(f), USEA_SUBPIXELS / 2, &sampler->image, span, &at);
    const char *base = sampler->image.pixels, *ahead = span->ahead, *target_ahead = span->target_ahead;
    const char *below = base + sampler->image.stride;
    EACH_VECTOR(i, at.inside) {
        fetch_ahead(f, ahead, (int)i);
        fetch_ahead(f, target_ahead, (int)i);
        fetch_below(below, at.offsets + i);
        store_pixels(f, out + i * (size_t)format_bytes(f), take_one(f, base, at.offsets + i));
    }
    EACH_VECTOR(i, at.folded) {
        pixels taken;
        take_folded(f, sampler,
                    lane_index() + (span->x + (int)i) + whole_pixels(span->dx + i, USEA_SUBPIXELS / 2),
                    span->y + whole_pixels(span->dy + i, USEA_SUBPIXELS / 2), 1, &taken);
        store_pixels(f, out + i * (size_t)format_bytes(f), taken);
    }
}

KERNEL wint fractions(const int32_t *shifts) {
    return wload_int(shifts) & (USEA_SUBPIXELS - 1);
}

#if LANES > 4
/* The commonest case, 8-bit RGB or opaque RGBA, mixed as it lies when loaded.  Returns the vectors left over.
 */
KERNEL vector_set read_solid_colours(format f, const usea_sampler *sampler, const usea_span *span,
                                     const places *at, char *out) {
    const char *top = sampler->image.pixels, *bottom = top + sampler->image.stride, *ahead = span->ahead,
               *target_ahead = span->target_ahead;
    const wint alpha = wide_int(f.channels == 4 && sampler->alpha ? (int32_t)0xff000000 : 0);
    const char *below = bottom + sampler->image.stride;
    /* Byte indices that pair each channel of two pixels with itself; `right` moves on to the neighbour. */
    const wint left_twice = repeat_words(0x01010000, 0x03030202, 0x09090808, 0x0b0b0a0a);
    EACH_VECTOR(i, at->inside) {
        fetch_ahead(f, ahead, (int)i);
        fetch_ahead(f, target_ahead, (int)i);
        fetch_below(below, at->offsets + i);
        wint upper[2], lower[2];
        UNROLLED for (int h = 0; h < 2; h++) {
            upper[h] = load_longs(top, at->offsets + i, 2 * h);
            lower[h] = load_longs(bottom, at->offsets + i, 2 * h);
        }
        if (f.channels == 4 && !all_set((upper[0] & upper[1]) & (lower[0] & lower[1]), alpha)) return rest;
        const wshort across = (wshort)fractions(span->dx + i),
                     down = down_weight((wshort)fractions(span->dy + i));
        const wshort weights = across_weights(across);
        const wshort right =
            (wshort)X86(min_epi16)((x86_int)across, X86(set1_epi16)(1)) * (uint16_t)(f.channels << 8);
        x86_int halves[2];
        UNROLLED for (int h = 0; h < 2; h++) {
            const wint each = repeat_words(0x01000100, 0x01000100, 0x05040504, 0x05040504) + h * 0x08080808;
            const wint pairs = left_twice + permute_bytes((wint)right, each);
            halves[h] = mix_byte_pairs(permute_bytes(upper[h], pairs), permute_bytes(lower[h], pairs),
                                       (wshort)permute_bytes((wint)weights, each),
                                       (wshort)permute_bytes((wint)down, each));
        }
        store_pixels(f, out + i * (size_t)format_bytes(f), (pixels){{pack_levels(halves[0], halves[1])}});
    }
    return 0;
}
#endif

KERNEL void read_bilinear(format f, const usea_sampler *sampler, const usea_span *span, char *out) {
    places at;
    find_places(format_bytes(f), 0, &sampler->image, span, &at);
#if LANES > 4
    if (f.sample == USEA_U8 && f.channels >= 3 && !sampler->truncate)
        at.inside = read_solid_colours(f, sampler, span, &at, out);
#endif
    const usea_sampler held = *sampler;
    const char *base = held.image.pixels, *ahead = span->ahead, *target_ahead = span->target_ahead;
    EACH_VECTOR(i, at.inside) {
        fetch_ahead(f, ahead, (int)i);
        fetch_ahead(f, target_ahead, (int)i);
        quad q = {0};
        take_two(f, base, at.offsets + i, &q.tap[0], &q.tap[1]);
        take_two(f, base + held.image.stride, at.offsets + i, &q.tap[2], &q.tap[3]);
        store_pixels(f, out + i * (size_t)format_bytes(f),
                     mix_quad(f, &held, &q, fractions(span->dx + i), fractions(span->dy + i)));
    }
    EACH_VECTOR(i, at.folded) {
        quad q;
        take_folded(f, &held, lane_index() + (span->x + (int)i) + whole_pixels(span->dx + i, 0),
                    span->y + whole_pixels(span->dy + i, 0), 2, q.tap);
        store_pixels(f, out + i * (size_t)format_bytes(f),
                     mix_quad(f, &held, &q, fractions(span->dx + i), fractions(span->dy + i)));
    }
}

void USEA_VARIANT(usea_read_span)(const usea_sampler *sampler, usea_span *span, void *out) {
    span_pixels padded;
    char *to = span->count % LANES ? padded.bytes : out;
    if (sampler->edge == USEA_EDGE_IGNORE) cancel_outside(sampler, span);
    if (sampler->sampling == USEA_NEAREST) {
        WITH_FORMAT(&sampler->image, read_nearest, sampler, span, to)
    } else {
        WITH_FORMAT(&sampler->image, read_bilinear, sampler, span, to)
    }
    if (to != out) memcpy(out, to, (size_t)span->count * (size_t)usea_pixel_bytes(&sampler->image));
}
