/* The tent filter for resizing: as wide as the coarser of the two grids. */
#ifndef USEA_BASE_TENT_H
#define USEA_BASE_TENT_H

#include <math.h>

/* Along one axis, in the source's pixels. `first` and `last` may lie past its edges. */
typedef struct usea_tent {
    double centre, radius;
    int first, last;
} usea_tent;

/* For pixel `index` of the result. */
static inline usea_tent usea_tent_at(int index, int from_size, int to_size) {
    const double zoom = (double)from_size / to_size, centre = (index + 0.5) * zoom - 0.5,
                 radius = fmax(zoom, 1);
    return (usea_tent){centre, radius, (int)floor(centre - radius) + 1, (int)ceil(centre + radius) - 1};
}

/* Weights are not scaled to sum to 1. */
static inline double usea_tent_weight(const usea_tent *tent, int index) {
    return tent->radius - fabs(index - tent->centre);
}

#endif
