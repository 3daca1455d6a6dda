/* How pixels pass to and from libheif. */
#ifndef USEA_IO_HEIF_LAYOUT_H
#define USEA_IO_HEIF_LAYOUT_H

#include <libheif/heif.h>
#include <stdbool.h>

/* Deep samples are big-endian words. */
static inline enum heif_chroma usea_heif_layout(bool deep, bool alpha) {
    if (deep) return alpha ? heif_chroma_interleaved_RRGGBBAA_BE : heif_chroma_interleaved_RRGGBB_BE;
    return alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
}

#endif
