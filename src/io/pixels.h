/* Moving pixels about without changing what they mean. */
#ifndef USEA_IO_PIXELS_H
#define USEA_IO_PIXELS_H

#include <undersea/base.h>

/* Between `count` samples and floats, where an integer type's largest value is 1. Storing rounds and clamps.
 */
void usea_load_samples(const void *from, usea_sample sample, int count, float *to);
void usea_store_samples(const float *from, int count, usea_sample sample, void *to);

/* Whether an EXIF orientation, 1 to 8, swaps width and height. */
bool usea_orientation_swaps(int orientation);
/* Copies `from`, stored with that orientation, upright into `to`. With 1 it is a plain copy. */
void usea_image_orient(const usea_image *from, int orientation, const usea_image *to);

/* Resamples between pictures with the same channels and sample type, by a tent as wide as the larger pixel.
 * Colours are weighted by alpha. */
usea_status usea_image_resize(usea_context *context, const usea_image *from, const usea_image *to,
                              usea_error *err);

/* Turns premultiplied alpha into straight, in place. */
void usea_image_unpremultiply(const usea_image *image);

#endif
