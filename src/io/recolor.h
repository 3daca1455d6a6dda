/* What a colour conversion has worked out, for the vector code that applies it. */
#ifndef USEA_IO_RECOLOR_H
#define USEA_IO_RECOLOR_H

#include "base/dispatch.h"
#include "io/profile.h"

typedef struct usea_recolor_kernels {
    void (*convert_row)(const usea_recolor *recolor, const usea_image *from, const usea_image *to, int y);
} usea_recolor_kernels;

USEA_DECLARE_VARIANTS(usea_recolor_kernels, usea_recolor_kernels_for);

struct usea_recolor {
    const usea_recolor_kernels *kernels;
    bool keeps_colors, tone_map;
    usea_color_model from, to;
    float matrix[3][3];
    float per_peak[3];
    /* Codes at even steps of the fourth root of the share of the peak: the curves are steep near black. */
    float codes[3][USEA_CURVE_STEPS + 2];
};

#endif
