/* Interpolation in a table of several dimensions without gathers: visits each cell that some lane is in. It
 * pays where the lanes are close together, as a block's pixels are. */
#ifndef USEA_LIGHT_CELLS_H
#define USEA_LIGHT_CELLS_H

#include "kernels/lanes.h"

typedef struct cell_walk {
    wint cells;
    wbool lanes; /* Those in `cell`. */
    unsigned left;
    int cell;
} cell_walk;

KERNEL cell_walk walk_cells(wint cells, wbool live) {
    return (cell_walk){.cells = pick_int(live, cells, -1), .left = lane_bits(live)};
}

KERNEL bool next_cell(cell_walk *walk) {
    if (!walk->left) return false;
    walk->cell = walk->cells[__builtin_ctz(walk->left)];
    walk->lanes = walk->cells == walk->cell;
    walk->left &= ~lane_bits(walk->lanes);
    return true;
}

/* Top left, top right, bottom left, bottom right. */
typedef struct corner_weights {
    wfloat at[4];
} corner_weights;

KERNEL corner_weights weigh_corners(wfloat total, wfloat right, wfloat below) {
    const wfloat lower = total * below, upper = total - lower;
    return (corner_weights){{upper - upper * right, upper * right, lower - lower * right, lower * right}};
}

#endif
