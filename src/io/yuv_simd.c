#include "io/yuv.h"

#include "base/image.h"
#include "base/numbers.h"

/* So that each sample size gets loops of its own. */
#define INLINE static inline __attribute__((always_inline))

/* Rows are worked in spans of luma pixels. Each array has a margin of one sample on either side. */
enum { SPAN = 512, PADDED = SPAN + 2 };

INLINE float read_sample(const void *row, ptrdiff_t i, bool deep) {
    return deep ? (float)((const uint16_t *)row)[i] : (float)((const uint8_t *)row)[i];
}

INLINE void write_sample(void *row, ptrdiff_t i, float value, int peak, bool deep) {
    const float rounded = value + 0.5F;
    const int code = usea_iclamp((int)rounded, 0, peak);
    if (deep)
        ((uint16_t *)row)[i] = (uint16_t)code;
    else
        ((uint8_t *)row)[i] = (uint8_t)code;
}

INLINE void *sample_at(const usea_image *image, int x, int y) {
    return (char *)usea_row(image, usea_iclamp(y, 0, image->height - 1)) +
           (ptrdiff_t)x * usea_pixel_bytes(image);
}

/* One chroma plane at the luma pixels from (x, y) on, by linear interpolation, less its neutral value. */
INLINE void spread_chroma(const usea_yuv_job *job, const usea_image *plane, int x, int y, int count,
                          bool deep, float *restrict spread) {
    const float row = ((float)y - job->origin[1]) / (float)(1 << job->shift_y), above = floorf(row),
                down = row - above;
    const int first = x >> job->shift_x, samples = usea_ceil_div(count, 1 << job->shift_x);
    const void *upper = sample_at(plane, first, (int)above), *lower = sample_at(plane, first, (int)above + 1);
    const int before = first > 0, after = first + samples < plane->width;
    float padded[PADDED], *line = padded + 1;
    line[0] = line[samples - 1] = 0;
    for (int i = -before; i < samples + after; i++)
        line[i] =
            (1 - down) * read_sample(upper, i, deep) + down * read_sample(lower, i, deep) - job->neutral;
    line[-1] = line[-before];
    line[samples] = line[samples - 1 + after];
    const float back = job->origin[0] / 2, on = 0.5F - back;
    if (job->shift_x) {
        for (ptrdiff_t i = 0; i < samples; i++) {
            spread[2 * i] = line[i] + back * (line[i - 1] - line[i]);
            spread[2 * i + 1] = line[i] + on * (line[i + 1] - line[i]);
        }
    } else {
        for (int i = 0; i < samples; i++) spread[i] = line[i];
    }
}

INLINE void span_to_rgb(const usea_yuv_job *job, int x, int y, int count, bool deep) {
    float cb[SPAN] = {0}, cr[SPAN] = {0};
    spread_chroma(job, &job->planes[1], x, y, count, deep, cb);
    spread_chroma(job, &job->planes[2], x, y, count, deep, cr);
    const int white = deep ? UINT16_MAX : UINT8_MAX;
    const float kr = job->red_share, kb = job->blue_share, per_green = 1 / (1 - kr - kb), black = job->black;
    const float per_luma = (float)white / job->luma_range, per_chroma = 2 * (float)white / job->chroma_range;
    const void *restrict lumas = sample_at(&job->planes[0], x, y);
    void *restrict rgb = sample_at(&job->rgb, x, y);
    for (ptrdiff_t i = 0; i < count; i++) {
        const float luma = (read_sample(lumas, i, deep) - black) * per_luma;
        const float red = (1 - kr) * per_chroma * cr[i], blue = (1 - kb) * per_chroma * cb[i];
        write_sample(rgb, 3 * i, luma + red, white, deep);
        write_sample(rgb, 3 * i + 1, luma - (kr * red + kb * blue) * per_green, white, deep);
        write_sample(rgb, 3 * i + 2, luma + blue, white, deep);
    }
}

static void to_rgb(const usea_yuv_job *job) {
    for (int y = 0; y < job->rgb.height; y++)
        for (int x = 0; x < job->rgb.width; x += SPAN) {
            const int count = usea_imin(SPAN, job->rgb.width - x);
            if (job->rgb.sample == USEA_U8)
                span_to_rgb(job, x, y, count, false);
            else
                span_to_rgb(job, x, y, count, true);
        }
}

/* Writes a span of luma, and adds `weight` times its blue and red differences to the sums. */
INLINE void split_rgb(const usea_yuv_job *job, int x, int y, int count, float weight, bool deep,
                      float *restrict blues, float *restrict reds) {
    const float kr = job->red_share, kb = job->blue_share, black = job->black;
    const float gain = job->luma_range / (float)(deep ? UINT16_MAX : UINT8_MAX);
    const int peak = (int)job->peak;
    const void *restrict rgb = sample_at(&job->rgb, x, y);
    void *restrict lumas = sample_at(&job->planes[0], x, y);
    for (ptrdiff_t i = 0; i < count; i++) {
        const float red = read_sample(rgb, 3 * i, deep), blue = read_sample(rgb, 3 * i + 2, deep);
        const float luma = kr * red + (1 - kr - kb) * read_sample(rgb, 3 * i + 1, deep) + kb * blue;
        write_sample(lumas, i, black + gain * luma, peak, deep);
        blues[i] += weight * (blue - luma);
        reds[i] += weight * (red - luma);
    }
}

/* Filters a span of differences down to the plane's samples: (1 2 1) / 4 where they are sited on a luma
 * pixel, and (1 1) / 2 where they lie between two. */
INLINE void gather_chroma(const usea_yuv_job *job, const float *restrict line, int count, float share,
                          bool deep, void *restrict samples) {
    const float gain = job->chroma_range / (2 * (1 - share) * (float)(deep ? UINT16_MAX : UINT8_MAX)),
                neutral = job->neutral;
    const float left = 0.25F - job->origin[0] / 2, right = 0.5F - left;
    const int peak = (int)job->peak;
    if (job->shift_x) {
        for (ptrdiff_t i = 0; i < (count + 1) / 2; i++)
            write_sample(samples, i,
                         neutral +
                             gain * (left * line[2 * i - 1] + 0.5F * line[2 * i] + right * line[2 * i + 1]),
                         peak, deep);
    } else {
        for (int i = 0; i < count; i++) write_sample(samples, i, neutral + gain * line[i], peak, deep);
    }
}

/* One row of chroma, and the luma rows that it covers. */
INLINE void row_from_rgb(const usea_yuv_job *job, int row, bool deep) {
    float last[2] = {0};
    for (int x = 0; x < job->rgb.width; x += SPAN) {
        const int count = usea_imin(SPAN, job->rgb.width - x), y = row << job->shift_y;
        float sums[2][PADDED] = {0};
        split_rgb(job, x, y, count, 1 - job->origin[1], deep, sums[0] + 1, sums[1] + 1);
        if (job->shift_y) split_rgb(job, x, y + 1, count, job->origin[1], deep, sums[0] + 1, sums[1] + 1);
        for (int c = 0; c < 2; c++) {
            sums[c][0] = x ? last[c] : sums[c][1];
            sums[c][count + 1] = last[c] = sums[c][count];
            gather_chroma(job, sums[c] + 1, count, c ? job->red_share : job->blue_share, deep,
                          sample_at(&job->planes[1 + c], x >> job->shift_x, row));
        }
    }
}

static void from_rgb(const usea_yuv_job *job) {
    for (int row = 0; row < job->planes[1].height; row++) {
        if (job->rgb.sample == USEA_U8)
            row_from_rgb(job, row, false);
        else
            row_from_rgb(job, row, true);
    }
}

const usea_yuv_kernels USEA_VARIANT(usea_yuv_kernels_for) = {to_rgb, from_rgb};
