/* A vector of pixels in their own encoding, and how it moves to and from memory. */
#ifndef USEA_EFFECTS_PIXELS_H
#define USEA_EFFECTS_PIXELS_H

#include "base/image.h"
#include "effects/sampler.h"
#include "kernels/lanes.h"

#define UNROLLED _Pragma("GCC unroll 16")

/* Always a constant where it is used, so that each format gets its own loops. */
typedef struct format {
    usea_sample sample;
    int channels;
} format;

/* Calls `function(format, ...)` with the image's format as a constant. */
#define FORMAT_CASE(sample, channels, function, ...)                                                         \
    case 4 * (sample) + (channels)-1:                                                                        \
        function((format){sample, channels}, __VA_ARGS__);                                                   \
        break;
#define FORMAT_CASES(sample, ...)                                                                            \
    FORMAT_CASE(sample, 1, __VA_ARGS__)                                                                      \
    FORMAT_CASE(sample, 2, __VA_ARGS__)                                                                      \
    FORMAT_CASE(sample, 3, __VA_ARGS__) FORMAT_CASE(sample, 4, __VA_ARGS__)
#define WITH_FORMAT(image, ...)                                                                              \
    switch (4 * (image)->sample + (image)->channels - 1) {                                                   \
        FORMAT_CASES(USEA_U8, __VA_ARGS__)                                                                   \
        FORMAT_CASES(USEA_U16, __VA_ARGS__)                                                                  \
        FORMAT_CASES(USEA_F32, __VA_ARGS__)                                                                  \
    }

/* Each lane holds one pixel's bytes, four to a word, little-endian. Bytes past the pixel may hold anything.
 */
typedef struct pixels {
    wint word[4];
} pixels;

KERNEL int format_bytes(format f) {
    return f.channels << f.sample;
}
KERNEL int format_words(format f) {
    return (format_bytes(f) + 3) / 4;
}

/* The channel's bits, as an unsigned number. */
KERNEL wint channel_bits(format f, const pixels *p, int channel) {
    const int bits = 8 << f.sample, first = channel * bits;
    return (wint)(((wuint)p->word[first / 32] >> first % 32) & (UINT32_MAX >> (32 - bits)));
}

KERNEL wfloat channel_of(format f, const pixels *p, int channel) {
    const wint bits = channel_bits(f, p, channel);
    return f.sample == USEA_F32 ? bits_float(bits) : to_float(bits);
}

KERNEL void set_channel_bits(format f, pixels *p, int channel, wint value) {
    const int bits = 8 << f.sample, first = channel * bits;
    const uint32_t place = UINT32_MAX >> (32 - bits) << first % 32;
    p->word[first / 32] = (wint)(((wuint)p->word[first / 32] & ~place) | (wuint)value << first % 32);
}

/* Integer samples are rounded, and must be in range. */
KERNEL void set_channel(format f, pixels *p, int channel, wfloat value) {
    set_channel_bits(f, p, channel, f.sample == USEA_F32 ? float_bits(value) : to_int(value + 0.5f));
}

KERNEL pixels pick_pixels(format f, wbool mask, pixels yes, pixels no) {
    UNROLLED for (int k = 0; k < format_words(f); k++) no.word[k] = pick_ints(mask, yes.word[k], no.word[k]);
    return no;
}

KERNEL wint load_bytes(const void *from) {
    wint v;
    memcpy(&v, from, sizeof v);
    return v;
}

KERNEL int64_t load_long(const char *from) {
    int64_t v;
    memcpy(&v, from, sizeof v);
    return v;
}

/* The two words at base + offsets[i] in each lane. Plain loads are faster than the gather instructions. */
KERNEL void load_word_pairs(const char *base, const int32_t *offsets, wint *first, wint *second) {
#ifdef X86
    typedef int64_t wlong __attribute__((vector_size(4 * LANES)));
#define TWO(i) load_long(base + offsets[i]), load_long(base + offsets[(i) + 1])
#if LANES == 16
    const wlong low = {TWO(0), TWO(4), TWO(8), TWO(12)}, high = {TWO(2), TWO(6), TWO(10), TWO(14)};
#elif LANES == 8
    const wlong low = {TWO(0), TWO(4)}, high = {TWO(2), TWO(6)};
#else
    const wlong low = {TWO(0)}, high = {TWO(2)};
#endif
#undef TWO
    *first = (wint)X86(shuffle_ps)((wfloat)low, (wfloat)high, 0x88);
    *second = (wint)X86(shuffle_ps)((wfloat)low, (wfloat)high, 0xdd);
#else
    *first = GATHER(base, wload_int(offsets), 1);
    *second = GATHER(base + 4, wload_int(offsets), 1);
#endif
}

/* The word at base + offsets[i] in each lane. */
KERNEL wint load_words(const char *base, const int32_t *offsets) {
    int32_t words[LANES];
    UNROLLED EACH_LANE(i) memcpy(&words[i], base + offsets[i], 4);
    return wload_int(words);
}

/* The pixel at each lane's address, and not a byte more. */
KERNEL pixels load_scattered(format f, const char *const from[LANES]) {
    int32_t words[4][LANES];
    _Pragma("GCC unroll 1") EACH_LANE(i) {
        int32_t pixel[4] = {0};
        memcpy(pixel, from[i], (size_t)format_bytes(f));
        UNROLLED for (int k = 0; k < format_words(f); k++) words[k][i] = pixel[k];
    }
    pixels p = {0};
    UNROLLED for (int k = 0; k < format_words(f); k++) p.word[k] = wload_int(words[k]);
    return p;
}

#if LANES > 4
KERNEL wint permute_words(wint v, wint index) {
#if LANES == 16
    return (wint)_mm512_permutexvar_epi32((__m512i)index, (__m512i)v);
#else
    return (wint)_mm256_permutevar8x32_epi32((__m256i)v, (__m256i)index);
#endif
}

/* Within each 16 bytes, by four words of byte indices. */
KERNEL wint permute_bytes(wint v, int32_t a, int32_t b, int32_t c, int32_t d) {
#if LANES == 16
    return (wint)_mm512_shuffle_epi8((__m512i)v, _mm512_set4_epi32(d, c, b, a));
#else
    return (wint)_mm256_shuffle_epi8((__m256i)v, _mm256_set_epi32(d, c, b, a, d, c, b, a));
#endif
}

/* Between a word for each pixel of 1 to 3 bytes, and those pixels side by side. */
KERNEL wint pack_words(wint v, int bytes) {
    const wint packed = bytes == 1   ? permute_bytes(v, 0x0c080400, 0, 0, 0)
                        : bytes == 2 ? permute_bytes(v, 0x05040100, 0x0d0c0908, 0, 0)
                                     : permute_bytes(v, 0x04020100, 0x09080605, 0x0e0d0c0a, 0);
    return permute_words(packed, lane_index() / bytes * 4 + lane_index() % bytes);
}

KERNEL wint unpack_words(wint v, int bytes) {
    const int32_t first = 0x03020100, step = bytes * 0x01010101;
    const wint spread = permute_words(v, lane_index() / 4 * bytes + lane_index() % 4);
    return permute_bytes(spread, first, first + step, first + 2 * step, first + 3 * step);
}
#endif

/* Asks for the vector of pixels that starts `pixel` after `ahead`. */
KERNEL void fetch_ahead(format f, const char *ahead, int pixel) {
    UNROLLED for (int b = 0; b < format_bytes(f) * LANES; b += USEA_CACHE_LINE)
        __builtin_prefetch(ahead + (ptrdiff_t)pixel * format_bytes(f) + b);
}

/* Neighbouring pixels. Up to a vector's bytes may be read, however few the pixels take. */
KERNEL pixels load_pixels(format f, const char *from) {
    const int bytes = format_bytes(f);
    if (bytes == 4) return (pixels){{load_bytes(from)}};
#if LANES > 4
    if (bytes < 4) return (pixels){{unpack_words(load_bytes(from), bytes)}};
#endif
    const char *each[LANES];
    EACH_LANE(i) each[i] = from + (ptrdiff_t)i * bytes;
    return load_scattered(f, each);
}

/* The first `count` of them, reading no further. */
KERNEL pixels load_some_pixels(format f, const char *from, int count) {
    const int bytes = count * format_bytes(f);
    if (count >= LANES && bytes >= (int)sizeof(wint)) return load_pixels(f, from);
    char padded[sizeof(pixels)] = {0};
    memcpy(padded, from, (size_t)bytes);
    return load_pixels(f, padded);
}

KERNEL void store_pixels(format f, char *to, pixels p) {
    const int bytes = format_bytes(f);
#if LANES > 4
    if (bytes < 4) p.word[0] = pack_words(p.word[0], bytes);
#endif
    if (bytes == 4 || (bytes < 4 && LANES > 4)) {
        memcpy(to, &p.word[0], (size_t)bytes * LANES);
        return;
    }
    int32_t words[4][LANES];
    UNROLLED for (int k = 0; k < format_words(f); k++) wstore_int(words[k], p.word[k]);
    EACH_LANE(i) {
        int32_t pixel[4];
        UNROLLED for (int k = 0; k < format_words(f); k++) pixel[k] = words[k][i];
        memcpy(to + (ptrdiff_t)i * bytes, pixel, (size_t)bytes);
    }
}

/* Writes the first `count` pixels, or all where there are fewer lanes. */
KERNEL void store_some_pixels(format f, char *to, pixels p, int count) {
    char padded[sizeof(pixels)];
    store_pixels(f, count >= LANES ? to : padded, p);
    if (count < LANES) memcpy(to, padded, (size_t)count * (size_t)format_bytes(f));
}

#endif
