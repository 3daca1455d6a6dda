/* Shifts from a displacement map. */
#ifndef USEA_KERNELS_DISPLACE_H
#define USEA_KERNELS_DISPLACE_H

#include "kernels/lanes.h"

/* One axis of the filter, in the map's own sample units. */
STRUCT(map_axis) {
    float neutral;
    float gain;     /* 256ths of a pixel for each unit from neutral. */
    float rounding; /* 1/2, or 0 to truncate. */
};

/* In whole 256ths of a pixel, within 2^29. A NaN in the map shifts nothing. */
KERNEL wint map_shift(REF(map_axis) axis, wfloat value) {
    wfloat shift = (value - axis->neutral) * axis->gain + axis->rounding;
    return to_int(wfloor(wclamp(pick(wabs(shift) >= 0.0f, shift, 0.0f), -536870912.0f, 536870912.0f)));
}

#endif
