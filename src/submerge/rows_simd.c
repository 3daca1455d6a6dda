#include "submerge/rows.h"

#include "effects/frame.h"
#include "effects/pixels.h"

KERNEL void unpack(format f, const char *from, int width, usea_channels to) {
    const float per_white = (float)(1 / usea_full_scale(f.sample));
    for (int x = 0; x < width; x += LANES) {
        const char *first = from + (ptrdiff_t)x * format_bytes(f);
        const bool roomy = (width - x) * format_bytes(f) >= (int)sizeof(wint) && width - x >= LANES;
        const pixels p =
            roomy ? load_pixels(f, first) : load_some_pixels(f, first, usea_imin(width - x, LANES));
        UNROLLED for (int c = 0; c < 3; c++)
            wstore(to.of[c] + x, channel_of(f, &p, f.channels < 3 ? 0 : c) * per_white);
        wstore(to.of[3] + x, f.channels % 2 ? wide(1.0f) : channel_of(f, &p, f.channels - 1) * per_white);
    }
}

void USEA_VARIANT(usea_unpack_row)(const usea_image *image, int y, const usea_channels *to){
    WITH_FORMAT(image, unpack, usea_row(image, y), image->width, *to)}

KERNEL void pack(format f, usea_channels from, int width, char *to) {
    const float white = (float)usea_full_scale(f.sample);
    for (int x = 0; x < width; x += LANES) {
        pixels p = {0};
        UNROLLED for (int c = 0; c < f.channels; c++) {
            const wfloat value = wload(from.of[f.channels == 2 && c == 1 ? 3 : c] + x);
            set_channel(f, &p, c, f.sample == USEA_F32 ? value : wsaturate(value) * white);
        }
        store_some_pixels(f, to + (ptrdiff_t)x * format_bytes(f), p, width - x);
    }
}

void USEA_VARIANT(usea_pack_row)(const usea_channels *from, const usea_image *image, int y) {
    WITH_FORMAT(image, pack, *from, image->width, usea_row(image, y))
}
