/* Between planar YUV and interleaved RGB of the same size: the conversion that every frame of a clip may
 * need, and that swscale does several times more slowly at this accuracy. */
#ifndef USEA_IO_YUV_H
#define USEA_IO_YUV_H

#include "base/dispatch.h"

/* Both sides have 8-bit samples, or both have 16-bit ones. */
typedef struct usea_yuv_job {
    usea_image planes[3], rgb;
    int shift_x, shift_y;
    float origin[2];             /* Of the first chroma sample, in luma pixels. */
    float red_share, blue_share; /* Of luma. */
    float black, luma_range;     /* These and the rest are in sample units. */
    float neutral, chroma_range, peak;
} usea_yuv_job;

typedef struct usea_yuv_kernels {
    void (*to_rgb)(const usea_yuv_job *job);
    void (*from_rgb)(const usea_yuv_job *job);
} usea_yuv_kernels;

USEA_DECLARE_VARIANTS(usea_yuv_kernels, usea_yuv_kernels_for);

#endif
