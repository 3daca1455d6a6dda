#include "io/pixels.h"

#include "base/context.h"
#include "base/error.h"
#include "base/image.h"
#include "base/numbers.h"
#include "base/tent.h"

#include <string.h>

bool usea_orientation_swaps(int orientation) {
    return orientation >= 5;
}

static inline void gather_sized(const char *from, ptrdiff_t step, int count, size_t size, char *to) {
    for (int i = 0; i < count; i++) memcpy(to + i * size, from + i * step, size);
}

/* The common sizes are constants, so that each copy is one move. */
static void gather(const char *from, ptrdiff_t step, int count, size_t size, char *to) {
    switch (size) {
    case 1: gather_sized(from, step, count, 1, to); break;
    case 2: gather_sized(from, step, count, 2, to); break;
    case 3: gather_sized(from, step, count, 3, to); break;
    case 4: gather_sized(from, step, count, 4, to); break;
    default: gather_sized(from, step, count, size, to);
    }
}

void usea_image_orient(const usea_image *from, int orientation, const usea_image *to) {
    enum { STRIP = 32 }; /* Columns at a time, so that the rows being crossed stay in the cache. */
    const ptrdiff_t size = usea_pixel_bytes(from);
    const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const char *origin = (char *)usea_row(from, from_bottom ? from->height - 1 : 0) +
                         (from_right ? (from->width - 1) * size : 0);
    const ptrdiff_t along = from_right ? -size : size, across = from_bottom ? -from->stride : from->stride;
    if (usea_orientation_swaps(orientation)) {
        for (int x = 0; x < to->width; x += STRIP)
            for (int y = 0; y < to->height; y++)
                gather(origin + y * along + x * across, across, usea_imin(STRIP, to->width - x), (size_t)size,
                       (char *)usea_row(to, y) + x * size);
        return;
    }
    for (int y = 0; y < to->height; y++) {
        if (from_right)
            gather(origin + y * across, along, to->width, (size_t)size, usea_row(to, y));
        else
            memcpy(usea_row(to, y), origin + y * across, (size_t)(to->width * size));
    }
}

static void divide_by_alpha(float *pixel, int channels) {
    const float alpha = pixel[channels - 1];
    if (alpha > 0)
        for (int c = 0; c < channels - 1; c++) pixel[c] /= alpha;
}

void usea_image_unpremultiply(const usea_image *image) {
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            void *stored = (char *)usea_row(image, y) + (ptrdiff_t)x * usea_pixel_bytes(image);
            float pixel[4] = {0};
            usea_load_samples(stored, image->sample, image->channels, pixel);
            divide_by_alpha(pixel, image->channels);
            usea_store_samples(pixel, image->channels, image->sample, stored);
        }
}

/* Cut at the source's edges. */
static usea_tent tent_at(int index, int from_size, int to_size) {
    usea_tent tent = usea_tent_at(index, from_size, to_size);
    tent.first = usea_imax(tent.first, 0);
    tent.last = usea_imin(tent.last, from_size - 1);
    return tent;
}

/* Sums rows into `sum`, with alpha multiplied in, and returns their total weight. */
static float blend_rows(const usea_image *from, usea_tent filter, float *row, float *sum) {
    const int channels = from->channels, count = from->width * channels;
    float total = 0;
    memset(sum, 0, (size_t)count * sizeof *sum);
    for (int y = filter.first; y <= filter.last; y++) {
        const float weight = (float)usea_tent_weight(&filter, y);
        usea_load_samples(usea_row(from, y), from->sample, count, row);
        if (usea_has_alpha(channels))
            for (int i = 0; i < count; i += channels)
                for (int c = 0; c < channels - 1; c++) row[i + c] *= row[i + channels - 1];
        for (int i = 0; i < count; i++) sum[i] += weight * row[i];
        total += weight;
    }
    return total;
}

static void blend_columns(const float *sum, float row_weight, usea_tent filter, int channels, float *pixel) {
    float total = 0, blended[4] = {0};
    for (int x = filter.first; x <= filter.last; x++) {
        const float weight = (float)usea_tent_weight(&filter, x);
        for (int c = 0; c < channels; c++) blended[c] += weight * sum[x * channels + c];
        total += weight;
    }
    for (int c = 0; c < channels; c++) pixel[c] = blended[c] / (total * row_weight);
    if (usea_has_alpha(channels)) divide_by_alpha(pixel, channels);
}

usea_status usea_image_resize(usea_context *context, const usea_image *from, const usea_image *to,
                              usea_error *err) {
    const int channels = from->channels;
    const size_t longest = (size_t)usea_imax(from->width, to->width) * (size_t)channels;
    float *row = usea_alloc(context, 2 * longest, sizeof *row);
    if (!row) return usea_out_of_memory(err);
    float *sum = row + longest;
    for (int y = 0; y < to->height; y++) {
        const float weight = blend_rows(from, tent_at(y, from->height, to->height), row, sum);
        for (int x = 0; x < to->width; x++)
            blend_columns(sum, weight, tent_at(x, from->width, to->width), channels,
                          row + (ptrdiff_t)x * channels);
        usea_store_samples(row, to->width * channels, to->sample, usea_row(to, y));
    }
    usea_free(context, row);
    return USEA_OK;
}
