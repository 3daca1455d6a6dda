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

KERNEL void fetch_run_ahead(const row_runs *row, ptrdiff_t start) {
    __builtin_prefetch(row->ahead + start);
    __builtin_prefetch(row->out_ahead + start);
}

/* Each store runs on into the next run, which then overwrites it. */
static void copy_runs(row_runs row) {
    for (const usea_run *run = row.first; run < row.end; run++) {
        const ptrdiff_t start = run->start;
        fetch_run_ahead(&row, start);
        memcpy(row.out + start, row.rows[run->rows] + start + row.shift, sizeof(wint));
    }
}

/* Mixes a word of samples in each lane, each by its own fraction in `down`. */
KERNEL pixels mix_words(usea_sample sample, const quad *q, wint across, pixels down) {
    const format word = {sample, 4 >> sample};
    pixels mixed = {0};
    if (sample == USEA_U8) {
        const wshort a = in_both_halves(across), b = (wshort)down.word[0];
        mixed.word[0] = join_high_bytes(mix_alternate_bytes(q, false, a, b << 8),
                                        mix_alternate_bytes(q, true, a, b & 0xff00));
    } else {
        UNROLLED for (int c = 0; c < word.channels; c++)
            set_channel(word, &mixed, c, mix_channel(word, q, c, across, channel_bits(word, &down, c)));
    }
    return mixed;
}

/* Weighs by alpha where a pixel is a word of bytes. Returns the bits in which any run's taps were unlike. */
KERNEL wint mix_runs(usea_sample sample, bool rgba8, row_runs row, int pixel_bytes) {
    const format rgba = {USEA_U8, 4};
    const wint across = wide_int(row.across);
    wint unlike = {0};
    for (const usea_run *run = row.first; run < row.end; run++) {
        const ptrdiff_t start = run->start;
        fetch_run_ahead(&row, start);
        quad q = {0};
        UNROLLED for (int t = 0; t < 4; t++) q.tap[t].word[0] =
            load_bytes(row.rows[run->rows + t / 2] + start + row.shift + t % 2 * pixel_bytes);
        const pixels down = {{load_bytes(row.fractions + start)}};
        pixels mixed = mix_words(sample, &q, across, down);
        if (rgba8 && __builtin_expect(any_lane(alphas_differ(rgba, &q)), 0))
            mixed = weigh_by_alpha(rgba, &q, across, down.word[0] & 255, alphas_differ(rgba, &q), mixed);
        unlike |= unlike_bits(&q, 0);
        memcpy(row.out + start, &mixed.word[0], sizeof(wint));
    }
    return unlike;
}

/* False where alpha varies in a format that only the general sampler can weigh. */
static bool read_runs(const usea_sampler *sampler, const row_runs *row) {
    const usea_sample sample = sampler->image.sample;
    const int bytes = usea_pixel_bytes(&sampler->image);
    wint unlike = {0};
    if (sampler->sampling == USEA_NEAREST)
        copy_runs(*row);
    else if (sample == USEA_U8 && !sampler->alpha)
        mix_runs(USEA_U8, false, *row, bytes);
    else if (sample == USEA_U8 && bytes == 4)
        mix_runs(USEA_U8, true, *row, 4);
    else
        unlike = sample == USEA_U8    ? mix_runs(USEA_U8, false, *row, bytes)
                 : sample == USEA_U16 ? mix_runs(USEA_U16, false, *row, bytes)
                                      : mix_runs(USEA_F32, false, *row, bytes);
    if (!sampler->alpha || !any_lane(unlike != 0)) return true;
    const char *differences = (const char *)&unlike;
    for (int b = 0; b < (int)sizeof unlike; b++)
        if (differences[b] && (b & (bytes - 1)) >= bytes - usea_sample_bytes(sample)) return false;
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
        .ahead = job->rows[y + job->pass.reach],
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

const usea_warp_rows USEA_VARIANT(usea_warp_rows_for) = {sizeof(wint), warp_row};
