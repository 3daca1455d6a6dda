/* Between rows of pixels in any format and planes of floats, where white is 1. For vector code. */
#ifndef USEA_SUBMERGE_ROWS_H
#define USEA_SUBMERGE_ROWS_H

#include "base/dispatch.h"
#include "kernels/lanes.h"

/* Red, green, blue and alpha, each with room for whole vectors. Grey fills the first three. */
typedef struct usea_channels {
    float *of[4];
} usea_channels;

KERNEL void store_channels(const usea_channels *to, int x, wvec3 rgb) {
    wstore(to->of[0] + x, rgb.x);
    wstore(to->of[1] + x, rgb.y);
    wstore(to->of[2] + x, rgb.z);
}

void USEA_VARIANT(usea_unpack_row)(const usea_image *image, int y, const usea_channels *to);
/* Grey is taken from the first. Integers are rounded and clamped. */
void USEA_VARIANT(usea_pack_row)(const usea_channels *from, const usea_image *image, int y);

#endif
