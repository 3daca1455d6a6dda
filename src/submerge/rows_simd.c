#include "submerge/rows.h"

#include "effects/frame.h"
#include "effects/pixels.h"

KERNEL void unpack(format f, const char *from, int first, int end, usea_channels to) {
    const float per_white = (float)(1 / usea_full_scale(f.sample));
    for (int x = first; x < end; x += LANES) {
        const pixels p = load_pixels(f, from + (ptrdiff_t)(x - first) * format_bytes(f));
        UNROLLED for (int c = 0; c < 3; c++)
            wstore(to.of[c] + x, channel_of(f, &p, f.channels < 3 ? 0 : c) * per_white);
        wstore(to.of[3] + x, f.channels % 2 ? wide(1.0f) : channel_of(f, &p, f.channels - 1) * per_white);
    }
}

void USEA_VARIANT(usea_unpack_row)(const usea_image *image, int y, const usea_channels *to) {
    span_pixels spare;
    for (int x = 0; x < image->width; x += USEA_SPAN) {
        const int count = usea_imin(image->width - x, USEA_SPAN);
        const char *from = loadable_pixels(image, x, y, count, &spare);
        WITH_FORMAT(image, unpack, from, x, x + count, *to)
    }
}

KERNEL void pack(format f, usea_channels from, int width, char *to) {
    const float white = (float)usea_full_scale(f.sample);
    char last[sizeof(pixels)];
    for (int x = 0; x < width; x += LANES) {
        pixels p = {0};
        UNROLLED for (int c = 0; c < f.channels; c++) {
            const wfloat value = wload(from.of[f.channels == 2 && c == 1 ? 3 : c] + x);
            set_channel(f, &p, c, f.sample == USEA_F32 ? value : wsaturate(value) * white);
        }
        store_pixels(f, x + LANES <= width ? to + (ptrdiff_t)x * format_bytes(f) : last, p);
    }
    const ptrdiff_t whole = width - width % LANES;
    if (whole < width)
        memcpy(to + whole * format_bytes(f), last, (size_t)((width - whole) * format_bytes(f)));
}

void USEA_VARIANT(usea_pack_row)(const usea_channels *from, const usea_image *image, int y) {
    WITH_FORMAT(image, pack, *from, image->width, usea_row(image, y))
}
