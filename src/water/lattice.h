/* The sea's height and slopes on a patch of a square lattice. For vector code only. */
#ifndef USEA_WATER_LATTICE_H
#define USEA_WATER_LATTICE_H

#include "base/dispatch.h"
#include "water/sea.h"

#include <stdalign.h>

enum { USEA_PATCH_SIDE = 64 };

typedef struct usea_patch {
    alignas(64) float height[USEA_PATCH_SIDE][USEA_PATCH_SIDE];
    float slope[2][USEA_PATCH_SIDE][USEA_PATCH_SIDE];
    /* Working memory: the sine and cosine of each wave's phase down the rows, and along some columns. */
    float by_row[USEA_SEA_WAVES][2][USEA_PATCH_SIDE], by_column[USEA_SEA_WAVES][2][16];
} usea_patch;

/* Fills at least `columns` by `rows` points; point (i, j) is at origin + spacing * (i, j). */
void USEA_VARIANT(usea_fill_patch)(const usea_sea *sea, const double origin[2], double spacing, int columns,
                                   int rows, usea_patch *patch);

#endif
