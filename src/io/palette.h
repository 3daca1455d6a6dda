/* Reducing frames to 255 colours and one clear index, for GIF. A palette is kept for as long as it fits the
 * frames, and the dither is ordered, so that what stands still does not flicker. A picture with few enough
 * colours keeps exactly those. */
#ifndef USEA_IO_PALETTE_H
#define USEA_IO_PALETTE_H

#include <undersea/base.h>

#define USEA_PALETTE_SIZE 256

typedef struct usea_palette usea_palette;

/* NULL if there is no memory. Release it with usea_free. */
usea_palette *usea_palette_create(usea_context *context);
/* From 8-bit RGB or RGBA to one index a pixel, and the palette as 0xAARRGGBB. */
void usea_palette_map(usea_palette *palette, const usea_image *from, const usea_image *indices,
                      uint32_t colors[USEA_PALETTE_SIZE]);

#endif
