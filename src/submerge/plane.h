/* A float for each pixel, with room for whole vectors and a filter's taps past either end of a row. */
#ifndef USEA_SUBMERGE_PLANE_H
#define USEA_SUBMERGE_PLANE_H

#include "base/context.h"
#include "base/numbers.h"
#include "light/shot.h"

enum { USEA_PLANE_MARGIN = 48 };

typedef struct usea_floats {
    float *values;
    int width, height;
    ptrdiff_t stride;
} usea_floats;

static inline float *usea_floats_row(const usea_floats *plane, int y) {
    return plane->values + y * plane->stride;
}

static inline int usea_floats_stride(int width) {
    return usea_round_up(width, USEA_PACKET) + 2 * USEA_PLANE_MARGIN;
}

/* Lays out `count` planes in `memory`, with rows to spare for whole blocks. False if there is no room. */
static inline bool usea_floats_reserve(usea_context *context, usea_buffer *memory, usea_size size, int count,
                                       usea_floats *planes) {
    const ptrdiff_t stride = usea_floats_stride(size.width),
                    each = stride * usea_round_up(size.height, USEA_BLOCK_SIDE);
    if ((double)each * count * sizeof(float) > (double)PTRDIFF_MAX) return false;
    float *all = usea_reserve(context, memory, (size_t)(each * count) * sizeof *all);
    for (int i = 0; all && i < count; i++)
        planes[i] = (usea_floats){all + i * each + USEA_PLANE_MARGIN, size.width, size.height, stride};
    return all;
}

/* Repeats the last column and row outward, to the end of a vector and of a block. */
static inline void usea_floats_extend(const usea_floats *plane) {
    for (int y = 0; y < plane->height; y++) {
        float *row = usea_floats_row(plane, y);
        for (int x = plane->width; x < plane->width + USEA_PACKET; x++) row[x] = row[plane->width - 1];
    }
    for (int y = plane->height; y % USEA_BLOCK_SIDE; y++)
        memcpy(usea_floats_row(plane, y), usea_floats_row(plane, y - 1),
               (size_t)(plane->width + USEA_PACKET) * sizeof(float));
}

#endif
