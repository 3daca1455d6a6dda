#include "io/colors.h"

#include "base/error.h"
#include "base/image.h"
#include "base/numbers.h"
#include "base/vector.h"
#include "io/frame.h"
#include "io/pixels.h"
#include "io/profile.h"

#include <string.h>

enum { SPAN = 256, BAND_ROWS = 16 };

struct usea_recolor {
    bool keeps_colors, tone_map;
    usea_color_model from, to;
    float matrix[3][3];
    float per_peak[3];
    /* Codes at even steps of the fourth root of the share of the peak: the curves are steep near black. */
    float codes[3][USEA_CURVE_STEPS + 2];
};

/* `at` is clamped to [0, 1], and NaN is 0. */
static inline float look_up(const float *table, float at) {
    const float low = at > 0 ? at : 0, position = (low < 1 ? low : 1) * USEA_CURVE_STEPS;
    const int step = (int)position;
    return table[step] + (position - (float)step) * (table[step + 1] - table[step]);
}

static void invert_curve(const float *curve, float *codes) {
    int step = 0;
    for (int i = 0; i <= USEA_CURVE_STEPS; i++) {
        const double root = (double)i / USEA_CURVE_STEPS,
                     light = root * root * root * root * curve[USEA_CURVE_STEPS];
        while (step < USEA_CURVE_STEPS - 1 && curve[step + 1] < light) step++;
        const double share = (light - curve[step]) / (curve[step + 1] - curve[step]);
        codes[i] = (float)((step + usea_clamp(share, 0, 1)) / USEA_CURVE_STEPS);
    }
    codes[USEA_CURVE_STEPS + 1] = codes[USEA_CURVE_STEPS];
}

static dvec3 column(const usea_color_model *model, int c) {
    return (dvec3){model->to_xyz[0][c], model->to_xyz[1][c], model->to_xyz[2][c]};
}

/* Each of the source's primaries as a mix of the target's, by Cramer's rule. */
static void find_matrix(usea_recolor *recolor) {
    for (int row = 0; row < 3; row++) {
        const dvec3 normal = dcross(column(&recolor->to, (row + 1) % 3), column(&recolor->to, (row + 2) % 3));
        for (int c = 0; c < 3; c++)
            recolor->matrix[row][c] =
                (float)(ddot(column(&recolor->from, c), normal) / ddot(column(&recolor->to, row), normal));
    }
}

/* The many profiles called sRGB differ by less than this. */
static bool is_nearly_identity(const usea_recolor *recolor) {
    for (int c = 0; c < 3; c++) {
        for (int row = 0; row < 3; row++)
            if (fabsf(recolor->matrix[row][c] - (float)(row == c)) > 1e-3F) return false;
        for (int i = 0; i <= USEA_CURVE_STEPS; i++)
            if (fabsf(recolor->from.curves[c][i] - recolor->to.curves[c][i]) > 2e-4F) return false;
    }
    return true;
}

static usea_status prepare(usea_recolor *recolor, const usea_colors *from, const usea_colors *to,
                           usea_error *err) {
    recolor->keeps_colors = usea_same_colors(from, to);
    if (recolor->keeps_colors) return USEA_OK;
    USEA_TRY(usea_color_model_of(from, &recolor->from, err));
    USEA_TRY(usea_color_model_of(to, &recolor->to, err));
    find_matrix(recolor);
    recolor->keeps_colors = is_nearly_identity(recolor);
    recolor->tone_map = usea_is_hdr(from) && !usea_is_hdr(to) && !recolor->to.linear;
    for (int c = 0; c < 3; c++) {
        recolor->per_peak[c] = 1 / recolor->to.curves[c][USEA_CURVE_STEPS];
        invert_curve(recolor->to.curves[c], recolor->codes[c]);
    }
    return USEA_OK;
}

usea_status usea_recolor_create(usea_context *context, const usea_colors *from, const usea_colors *to,
                                usea_recolor **recolor, usea_error *err) {
    usea_recolor *made = usea_alloc(context, 1, sizeof *made);
    if (!made) return usea_out_of_memory(err);
    const usea_status status = prepare(made, from, to, err);
    if (status == USEA_OK)
        *recolor = made;
    else
        usea_free(context, made);
    return status;
}

void usea_recolor_destroy(usea_context *context, usea_recolor *recolor) {
    usea_free(context, recolor);
}

bool usea_recolor_keeps_colors(const usea_recolor *recolor) {
    return recolor->keeps_colors;
}

/* A run of pixels, one array to a channel. */
typedef struct span {
    int count;
    float rgb[3][SPAN], alpha[SPAN];
} span;

static void load_span(const usea_image *image, int x, int y, span *pixels) {
    const int channels = image->channels;
    float samples[4 * SPAN];
    usea_load_samples((char *)usea_row(image, y) + (ptrdiff_t)x * usea_pixel_bytes(image), image->sample,
                      pixels->count * channels, samples);
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < pixels->count; i++)
            pixels->rgb[c][i] = samples[i * channels + (channels < 3 ? 0 : c)];
    const bool opaque = !usea_has_alpha(channels);
    for (int i = 0; i < pixels->count; i++) pixels->alpha[i] = opaque ? 1 : samples[(i + 1) * channels - 1];
}

/* Rec. 709's weights, in a form that leaves a grey exactly as it is. */
static float grey_of(float r, float g, float b) {
    return r == g && g == b ? g : 0.2126F * r + 0.7152F * g + 0.0722F * b;
}

static void store_span(const span *pixels, const usea_image *image, int x, int y) {
    const int channels = image->channels;
    const bool has_alpha = usea_has_alpha(channels);
    float samples[4 * SPAN];
    for (int i = 0; i < pixels->count; i++) {
        float *pixel = samples + (ptrdiff_t)i * channels;
        const float r = pixels->rgb[0][i], g = pixels->rgb[1][i], b = pixels->rgb[2][i];
        const float cover = has_alpha ? 1 : pixels->alpha[i];
        if (channels < 3) {
            pixel[0] = cover * grey_of(r, g, b);
        } else {
            pixel[0] = cover * r;
            pixel[1] = cover * g;
            pixel[2] = cover * b;
        }
        if (has_alpha) pixel[channels - 1] = pixels->alpha[i];
    }
    usea_store_samples(samples, pixels->count * channels, image->sample,
                       (char *)usea_row(image, y) + (ptrdiff_t)x * usea_pixel_bytes(image));
}

static void mix_primaries(const float matrix[3][3], span *pixels) {
    for (int i = 0; i < pixels->count; i++) {
        const float r = pixels->rgb[0][i], g = pixels->rgb[1][i], b = pixels->rgb[2][i];
        for (int c = 0; c < 3; c++)
            pixels->rgb[c][i] = matrix[c][0] * r + matrix[c][1] * g + matrix[c][2] * b;
    }
}

/* Leaves what is below the knee alone, and rolls the rest off toward 1 with its hue kept. */
static void tone_map(span *pixels) {
    const float knee = 0.5F;
    for (int i = 0; i < pixels->count; i++) {
        float peak = knee;
        for (int c = 0; c < 3; c++) peak = pixels->rgb[c][i] > peak ? pixels->rgb[c][i] : peak;
        const float over = peak - knee, gain = (knee + over / (1 + over / (1 - knee))) / peak;
        for (int c = 0; c < 3; c++) pixels->rgb[c][i] *= gain;
    }
}

static void change_colors(const usea_recolor *recolor, span *pixels) {
    for (int c = 0; c < 3 && !recolor->from.linear; c++)
        for (int i = 0; i < pixels->count; i++)
            pixels->rgb[c][i] = look_up(recolor->from.curves[c], pixels->rgb[c][i]);
    mix_primaries(recolor->matrix, pixels);
    if (recolor->tone_map) tone_map(pixels);
    for (int c = 0; c < 3 && !recolor->to.linear; c++)
        for (int i = 0; i < pixels->count; i++)
            pixels->rgb[c][i] =
                look_up(recolor->codes[c], sqrtf(sqrtf(pixels->rgb[c][i] * recolor->per_peak[c])));
}

static void add_opaque_alpha(const uint8_t *restrict rgb, int count, uint8_t *restrict rgba) {
    for (ptrdiff_t i = 0; i < count; i++) {
        memcpy(rgba + 4 * i, rgb + 3 * i, 3);
        rgba[4 * i + 3] = UINT8_MAX;
    }
}

void usea_recolor_rows(const usea_recolor *recolor, const usea_image *from, const usea_image *to, int first,
                       int end) {
    if (recolor->keeps_colors && from->channels == 3 && to->channels == 4 && from->sample == USEA_U8 &&
        to->sample == USEA_U8) {
        for (int y = first; y < end; y++) add_opaque_alpha(usea_row(from, y), from->width, usea_row(to, y));
        return;
    }
    span pixels;
    for (int y = first; y < end; y++)
        for (int x = 0; x < from->width; x += SPAN) {
            pixels.count = usea_imin(SPAN, from->width - x);
            load_span(from, x, y, &pixels);
            if (!recolor->keeps_colors) change_colors(recolor, &pixels);
            store_span(&pixels, to, x, y);
        }
}

typedef struct recolor_job {
    const usea_recolor *recolor;
    const usea_image *from, *to;
} recolor_job;

static void recolor_band(void *arg, int band, int worker) {
    (void)worker;
    const recolor_job *job = arg;
    usea_recolor_rows(job->recolor, job->from, job->to, band * BAND_ROWS,
                      usea_imin((band + 1) * BAND_ROWS, job->from->height));
}

void usea_recolor_image(usea_context *context, const usea_recolor *recolor, const usea_image *from,
                        const usea_image *to) {
    recolor_job job = {recolor, from, to};
    usea_parallel(context, recolor_band, &job, usea_ceil_div(from->height, BAND_ROWS));
}
