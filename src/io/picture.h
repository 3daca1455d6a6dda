/* Reading still pictures: PNG, JPEG, WebP, TIFF, HEIC, AVIF, EXR, GIF, BMP, TGA, DDS and more. The content
 * decides the format. Errors start with the file's name. */
#ifndef USEA_IO_PICTURE_H
#define USEA_IO_PICTURE_H

#include "io/colors.h"

typedef struct usea_picture {
    usea_image image; /* Upright and tightly packed, at the file's own depth. Palettes and CMYK become RGB. */
    usea_colors colors; /* The picture owns the profile. */
    int orientation;    /* The EXIF orientation, 1 to 8, that has been applied to make it upright. */
} usea_picture;

/* `path` may be "-" for standard input. On failure there is nothing to free. */
usea_status usea_picture_read(usea_context *context, const char *path, usea_picture *picture,
                              usea_error *err);
/* `name` is only for messages. */
usea_status usea_picture_decode(usea_context *context, const char *name, const void *bytes, size_t size,
                                usea_picture *picture, usea_error *err);
/* Converts in place to `channels` and `sample` in the standard colours: integers sRGB, floats linear Rec.
 * 709. */
usea_status usea_picture_standardize(usea_context *context, usea_picture *picture, int channels,
                                     usea_sample sample, usea_error *err);
/* The same, to any colours. */
usea_status usea_picture_convert(usea_context *context, usea_picture *picture, const usea_colors *colors,
                                 int channels, usea_sample sample, usea_error *err);
/* A zeroed picture may be freed too. */
void usea_picture_free(usea_context *context, usea_picture *picture);

#endif
