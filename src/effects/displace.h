/* What displace hands to its vector code. */
#ifndef USEA_EFFECTS_DISPLACE_H
#define USEA_EFFECTS_DISPLACE_H

#include "effects/frame.h"
#include "kernels/displace.h"

typedef struct usea_displace_job {
    usea_pass pass;
    usea_sampler map;
    int channels[2];
    map_axis axes[2];
    /* The target's sample i lies at origin + i * step in the map's pixels, along each axis. */
    double origin[2], step[2];
    int first[2], end[2]; /* The target's samples that lie on the map. */
    bool aligned;         /* Each of them lies on a pixel of the map, and its neighbours on the next. */
} usea_displace_job;

typedef struct usea_displace_rows {
    usea_row_job *displace; /* Takes a usea_displace_job. */
} usea_displace_rows;
USEA_DECLARE_VARIANTS(usea_displace_rows, usea_displace_rows_for);

#endif
