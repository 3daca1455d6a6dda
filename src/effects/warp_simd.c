#include "effects/warp.h"

#include "effects/bilinear.h"

/* The runs of one row whose loads and stores stay inside it. */
typedef struct row_runs {
    const usea_run *first, *end;
    const char *const *rows; /* The source's, counted from this one. */
    const char *fractions, *ahead;
    char *out;
    const char *out_ahead;
    int shift;  /* The whole part of the row's shift, in bytes. */
    int across; /* Its fraction. */
} row_runs;

KERNEL void fetch_run_ahead(const row_runs *row, const usea_run *run) {
    __builtin_prefetch(row->ahead + run->start);
    __builtin_prefetch(row->out_ahead + run->start);
}

/* Each store runs on into the next run, which then overwrites it. */
static void copy_runs(row_runs row) {
    for (const usea_run *run = row.first; run < row.end; run++) {
        const ptrdiff_t start = run->start;
        fetch_run_ahead(&row, run);
        memcpy(row.out + start, row.rows[run->rows] + start + row.shift, sizeof(wint));
    }
}

/* Mixes each sample of a vector by its own fraction in `down`. */
KERNEL pixels mix_words(usea_sample sample, const quad *q, wint across, pixels down) {
    const format word = {sample, 4 >> sample};
    pixels mixed = {0};
    if (sample != USEA_U8) {
        UNROLLED for (int c = 0; c < word.channels; c++)
            set_channel(word, &mixed, c, mix_channel(word, q, c, across, channel_bits(word, &down, c)));
        return mixed;
    }
    const wshort a = in_both_halves(across);
#if LANES > 4
#define PAIRS(half, left, right) X86(unpack##half##_epi8)((x86_int)(left), (x86_int)(right))
#define MIX(half)                                                                                            \
    mix_byte_pairs((wint)PAIRS(half, q->tap[0].word[0], q->tap[1].word[0]),                                  \
                   (wint)PAIRS(half, q->tap[2].word[0], q->tap[3].word[0]), across_weights(a),               \
                   down_weight((wshort)PAIRS(half, down.word[0], (wint){0})))
    mixed.word[0] = pack_levels(MIX(lo), MIX(hi));
#else
    mixed.word[0] = join_high_bytes(mix_alternate_bytes(q, false, a, byte_of(down.word[0], false)),
                                    mix_alternate_bytes(q, true, a, byte_of(down.word[0], true)));
#endif
    return mixed;
}

/* What is known of a row's alpha as its runs are mixed. */
typedef enum alpha_use { NO_ALPHA, OPAQUE_RGBA8, WEIGHED_RGBA8, EVEN_ALPHA } alpha_use;

/* Returns bits that show where the alpha was not as assumed. */
KERNEL wint mix_runs(usea_sample sample, alpha_use alpha, row_runs row, int pixel_bytes) {
    const format rgba = {USEA_U8, 4};
    const wint across = wide_int(row.across);
    const ptrdiff_t sideways[2] = {row.shift,
                                   row.shift + (row.across || sample != USEA_U8 ? pixel_bytes : 0)};
    wint unlike = {0}, common = ~unlike;
    for (const usea_run *run = row.first; run < row.end; run++) {
        const ptrdiff_t start = run->start;
        fetch_run_ahead(&row, run);
        quad q = {0};
        UNROLLED for (int t = 0; t < 4; t++) {
            q.tap[t].word[0] = load_bytes(row.rows[run->rows + t / 2] + start + sideways[t % 2]);
            common &= q.tap[t].word[0];
        }
        const pixels down = {{load_bytes(row.fractions + start)}};
        pixels mixed = mix_words(sample, &q, across, down);
        if (alpha == WEIGHED_RGBA8 && any_lane(alphas_differ(rgba, &q)))
            mixed = weigh_by_alpha(rgba, &q, across, down.word[0] & 255, alphas_differ(rgba, &q), mixed);
        unlike |= unlike_bits(&q, 0);
        memcpy(row.out + start, &mixed.word[0], sizeof(wint));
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

/* False where the general sampler must do the row, to weigh its alpha. */
static bool read_runs(const usea_sampler *sampler, const row_runs *row) {
    const usea_image *image = &sampler->image;
    const int bytes = usea_pixel_bytes(image);
    if (sampler->sampling == USEA_NEAREST) {
        copy_runs(*row);
    } else if (sampler->alpha && !row->across) {
        return false; /* The right-hand taps, whose alpha counts, might not be loaded. */
    } else if (image->sample == USEA_U8 && !sampler->alpha) {
        mix_runs(USEA_U8, NO_ALPHA, *row, bytes);
    } else if (image->sample == USEA_U8 && bytes == 4) {
        const bool seems_opaque = (uint8_t)row->rows[0][3] == UINT8_MAX;
        if (!seems_opaque || alpha_is_marked(mix_runs(USEA_U8, OPAQUE_RGBA8, *row, 4), image))
            mix_runs(USEA_U8, WEIGHED_RGBA8, *row, 4);
    } else {
        const wint unlike = image->sample == USEA_U8    ? mix_runs(USEA_U8, EVEN_ALPHA, *row, bytes)
                            : image->sample == USEA_U16 ? mix_runs(USEA_U16, EVEN_ALPHA, *row, bytes)
                                                        : mix_runs(USEA_F32, EVEN_ALPHA, *row, bytes);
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

static void warp_row(const void *arg, int y, int worker) {
    (void)worker;
    const usea_warp_job *job = arg;
    const usea_image *target = &job->pass.target;
    const int bytes = usea_pixel_bytes(target);
    row_runs row = {
        .first = job->runs,
        .end = job->runs + job->run_count,
        .rows = job->rows + y,
        .fractions = job->fractions,
        .ahead = job->rows[y + job->pass.reach[1]],
        .out = usea_row(target, y),
        .out_ahead = usea_row(target, usea_imin(y + 1, target->height - 1)),
        .shift = (job->dx[y] >> USEA_SUBPIXEL_BITS) * bytes,
        .across = job->dx[y] & (USEA_SUBPIXELS - 1),
    };
    const int last_start = target->width * bytes - (int)sizeof(wint) - usea_imax(row.shift + bytes, 0);
    while (row.first < row.end && row.first->start + row.shift < 0) row.first++;
    while (row.first < row.end && row.end[-1].start > last_start) row.end--;
    if (!read_runs(&job->pass.sampler, &row)) row.end = row.first;
    read_columns(job, y, 0, row.first->start / bytes);
    read_columns(job, y, row.end->start / bytes, target->width);
}

const usea_warp_rows USEA_VARIANT(usea_warp_rows_for) = {
    .vector_bytes = sizeof(wint),
    .warp = warp_row,
#if LANES == 16
    .narrower = &usea_warp_rows_for_avx2,
#endif
};
