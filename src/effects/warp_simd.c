#include "effects/warp.h"

#include "effects/bilinear.h"

/* A group of rows, and those of its runs whose loads and stores stay inside them. */
typedef struct group {
    const usea_run *first, *end;
    const char *const *rows;       /* The source's, counted from the group's first. */
    const char *ahead, *out_ahead; /* The source's lowest row within reach, and the target's second. */
    const char *fractions;
    const int32_t *dx;
    char *out;
    ptrdiff_t stride;
    int height;
    int shift; /* The whole part of the rows' shifts, in bytes. */
} group;

/* Each run fetches its own column, so that few rows need to stay in the cache, however far the shifts reach.
 */
KERNEL void fetch_source(const char *const *rows, ptrdiff_t start) {
    __builtin_prefetch(rows[USEA_ROWS_AHEAD] + start);
}

/* For a group of one row. Each store runs on into the next run, which then overwrites it. */
static void copy_runs(group g) {
    for (const usea_run *run = g.first; run < g.end; run++) {
        const ptrdiff_t start = run->start;
        __builtin_prefetch(g.ahead + start); /* Faster than fetch_source, while the rows fit in the cache. */
        __builtin_prefetch(g.out_ahead + start);
        memcpy(g.out + start, g.rows[run->rows] + start + g.shift, sizeof(wint));
    }
}

#ifdef X86
/* Stores whole cache lines without reading them first, as a large memcpy does. */
KERNEL void stream_bytes(char *to, const char *from, ptrdiff_t count) {
    const ptrdiff_t head = usea_imin((int)(-(uintptr_t)to % USEA_CACHE_LINE), (int)count),
                    tail = count - (count - head) % USEA_CACHE_LINE;
    if (head) memcpy(to, from, (size_t)head);
    for (ptrdiff_t b = head; b < tail; b += sizeof(wint))
        X86(stream_ps)((float *)(to + b), (wfloat)load_bytes(from + b));
    if (tail < count) memcpy(to + tail, from + tail, (size_t)(count - tail));
}

/* As copy_runs, but put together in chunks that end on the target's cache lines. */
static void stream_runs(group g) {
    enum { CHUNK = 2048 };
    _Alignas(USEA_CACHE_LINE) char chunk[CHUNK + 2 * USEA_CACHE_LINE];
    const ptrdiff_t end = g.end->start;
    const usea_run *run = g.first;
    for (ptrdiff_t first = run->start, next = 0; first < end; first = next) {
        const ptrdiff_t line = first - (ptrdiff_t)((uintptr_t)(g.out + first) % USEA_CACHE_LINE);
        next = line + CHUNK < end ? line + CHUNK : end;
        const ptrdiff_t origin = line - USEA_CACHE_LINE; /* The run that straddles `first` fits, too. */
        for (run -= run->start > first; run->start < next; run++) {
            const ptrdiff_t start = run->start;
            fetch_source(g.rows + run->rows, start);
            memcpy(chunk + (start - origin), g.rows[run->rows] + start + g.shift, sizeof(wint));
        }
        stream_bytes(g.out + first, chunk + (first - origin), next - first);
    }
    /* The next row's ends are not whole lines. */
    __builtin_prefetch(g.out_ahead + g.first->start);
    __builtin_prefetch(g.out_ahead + end);
}
#else
#define stream_runs copy_runs
#endif

/* A vector of one source row, and its right-hand neighbours. It serves two rows of the target. */
typedef struct tap_row {
    wint left, right;
#if LANES > 4
    wint pairs[2]; /* Their bytes side by side, as signed numbers. */
#endif
} tap_row;

KERNEL tap_row take_row(const char *row, const ptrdiff_t from[2]) {
    tap_row taps = {.left = load_bytes(row + from[0]), .right = load_bytes(row + from[1])};
#if LANES > 4
    __asm__("" : "+v"(taps.left), "+v"(taps.right)); /* Or the compiler repeats these unaligned loads. */
    taps.pairs[0] = signed_levels((wint)X86(unpacklo_epi8)((x86_int)taps.left, (x86_int)taps.right));
    taps.pairs[1] = signed_levels((wint)X86(unpackhi_epi8)((x86_int)taps.left, (x86_int)taps.right));
#endif
    return taps;
}

KERNEL quad quad_of(const tap_row *top, const tap_row *bottom) {
    return (quad){{{{top->left}}, {{top->right}}, {{bottom->left}}, {{bottom->right}}}};
}

/* Mixes each sample of a vector by its own fraction in `down`. Bytes take `across` as `weights`. */
KERNEL pixels mix_words(usea_sample sample, const tap_row *top, const tap_row *bottom, wint across,
                        wshort weights, pixels down) {
    const format word = {sample, 4 >> sample};
    const quad q = quad_of(top, bottom);
    pixels mixed = {0};
    if (sample != USEA_U8) {
        UNROLLED for (int c = 0; c < word.channels; c++)
            set_channel(word, &mixed, c, mix_channel(word, &q, c, across, channel_bits(word, &down, c)));
        return mixed;
    }
#if LANES > 4
    const x86_int fractions = (x86_int)down.word[0], zero = {0};
    mixed.word[0] = pack_levels(mix_byte_pairs(top->pairs[0], bottom->pairs[0], weights,
                                               down_weight((wshort)X86(unpacklo_epi8)(fractions, zero))),
                                mix_byte_pairs(top->pairs[1], bottom->pairs[1], weights,
                                               down_weight((wshort)X86(unpackhi_epi8)(fractions, zero))));
#else
    mixed.word[0] = join_high_bytes(mix_alternate_bytes(&q, false, weights, byte_of(down.word[0], false)),
                                    mix_alternate_bytes(&q, true, weights, byte_of(down.word[0], true)));
#endif
    return mixed;
}

/* What is known of a group's alpha as its runs are mixed. */
typedef enum alpha_use { NO_ALPHA, OPAQUE_RGBA8, WEIGHED_RGBA8, EVEN_ALPHA } alpha_use;

/* Returns bits that show where the alpha was not as assumed. */
KERNEL wint mix_runs(usea_sample sample, alpha_use alpha, group g, int pixel_bytes) {
    enum { TARGET_AHEAD = 8 * USEA_CACHE_LINE };
    const format rgba = {USEA_U8, 4};
    const int sideways = g.dx[0] % USEA_SUBPIXELS || sample != USEA_U8 ? pixel_bytes : 0;
    wint across[USEA_MAX_GROUP], unlike = {0}, common = ~unlike;
    wshort weights[USEA_MAX_GROUP];
    for (int y = 0; y < g.height; y++) {
        across[y] = wide_int(g.dx[y] & (USEA_SUBPIXELS - 1));
        weights[y] = in_both_halves(across[y]);
#if LANES > 4
        weights[y] = across_weights(weights[y]);
#endif
    }
    for (const usea_run *run = g.first; run < g.end; run++) {
        const ptrdiff_t start = run->start, from[2] = {start + g.shift, start + g.shift + sideways};
        const char *const *rows = g.rows + run->rows;
        const pixels down = {{load_bytes(g.fractions + start)}};
        char *out = g.out + start;
        tap_row top = take_row(rows[0], from);
        common &= top.left & top.right;
        for (int y = 0; y < g.height; y++, out += g.stride) {
            fetch_source(rows + y, start);
            __builtin_prefetch(out + TARGET_AHEAD);
            const tap_row bottom = take_row(rows[y + 1], from);
            const quad q = quad_of(&top, &bottom);
            pixels mixed = mix_words(sample, &top, &bottom, across[y], weights[y], down);
            if (alpha == WEIGHED_RGBA8 && any_lane(alphas_differ(rgba, &q)))
                mixed =
                    weigh_by_alpha(rgba, &q, across[y], down.word[0] & 255, alphas_differ(rgba, &q), mixed);
            memcpy(out, &mixed.word[0], sizeof(wint));
            common &= bottom.left & bottom.right;
            unlike |= unlike_bits(&q, 0);
            top = bottom;
        }
    }
    return alpha == EVEN_ALPHA ? unlike : ~common;
}

static bool alpha_is_marked(wint marks, const usea_image *image) {
    const int bytes = usea_pixel_bytes(image), first = bytes - usea_sample_bytes(image->sample);
    const wint word_start = lane_index() * 4;
    wint alpha = {0};
    for (int b = 0; b < 4; b++)
        alpha |= (((word_start + b) & (bytes - 1)) >= first) & (int32_t)(0xffU << 8 * b);
    return any_lane((marks & alpha) != 0);
}

/* False where the general sampler must do the group, to weigh its alpha. */
static bool read_runs(const usea_warp_job *job, const group *g) {
    const usea_sampler *sampler = &job->pass.sampler;
    const usea_image *image = &sampler->image;
    const int bytes = usea_pixel_bytes(image);
    if (sampler->sampling == USEA_NEAREST) {
        (job->streams ? stream_runs : copy_runs)(*g);
    } else if (sampler->alpha && g->dx[0] % USEA_SUBPIXELS == 0) {
        return false; /* The right-hand taps, whose alpha counts, might not be loaded. */
    } else if (image->sample == USEA_U8 && !sampler->alpha) {
        mix_runs(USEA_U8, NO_ALPHA, *g, bytes);
    } else if (image->sample == USEA_U8 && bytes == 4) {
        const bool seems_opaque = (uint8_t)g->rows[0][3] == UINT8_MAX;
        if (!seems_opaque || alpha_is_marked(mix_runs(USEA_U8, OPAQUE_RGBA8, *g, 4), image))
            mix_runs(USEA_U8, WEIGHED_RGBA8, *g, 4);
    } else {
        const wint unlike = image->sample == USEA_U8    ? mix_runs(USEA_U8, EVEN_ALPHA, *g, bytes)
                            : image->sample == USEA_U16 ? mix_runs(USEA_U16, EVEN_ALPHA, *g, bytes)
                                                        : mix_runs(USEA_F32, EVEN_ALPHA, *g, bytes);
        return !sampler->alpha || !alpha_is_marked(unlike, image);
    }
    return true;
}

static void read_columns(const usea_warp_job *job, int y, int first, int end) {
    usea_span span;
    for (int x = first; x < end; x += USEA_SPAN) {
        usea_span_aim(&span, &job->pass, x, end, y);
        for (int i = 0; i < span.count; i += LANES) {
            wstore_int(span.dx + i, wide_int(job->dx[y]));
            wstore_int(span.dy + i, wload_int(job->dy + x + i));
        }
        USEA_VARIANT(usea_read_span)(&job->pass.sampler, &span, usea_pixel(&job->pass.target, x, y));
    }
}

static void warp_group(const void *arg, int y, int worker) {
    (void)worker;
    const usea_warp_job *job = arg;
    if (!job->groups[y]) return;
    const usea_image *target = &job->pass.target;
    const int bytes = usea_pixel_bytes(target), height = job->groups[y];
    group g = {
        .first = job->runs,
        .end = job->runs + job->run_count,
        .rows = job->rows + y,
        .ahead = job->rows[y + job->pass.reach[1]],
        .out_ahead = usea_row(target, usea_imin(y + 1, target->height - 1)),
        .fractions = job->fractions,
        .dx = job->dx + y,
        .out = usea_row(target, y),
        .stride = target->stride,
        .height = height,
        .shift = (job->dx[y] >> USEA_SUBPIXEL_BITS) * bytes,
    };
    const int last_start = target->width * bytes - (int)sizeof(wint) - usea_imax(g.shift + bytes, 0);
    while (g.first < g.end && g.first->start + g.shift < 0) g.first++;
    while (g.first < g.end && g.end[-1].start > last_start) g.end--;
    if (!read_runs(job, &g)) g.end = g.first;
    for (int row = y; row < y + height; row++) {
        read_columns(job, row, 0, g.first->start / bytes);
        read_columns(job, row, g.end->start / bytes, target->width);
    }
}

const usea_warp_rows USEA_VARIANT(usea_warp_rows_for) = {
    .vector_bytes = sizeof(wint),
    .warp = warp_group,
#if LANES == 16
    .narrower = &usea_warp_rows_for_avx2,
#endif
};
