/* The caller's picture and layers. */
#ifndef USEA_LIGHT_LAYERS_H
#define USEA_LIGHT_LAYERS_H

#include <undersea/render.h>

usea_status usea_targets_check(const usea_targets *targets, usea_size size, usea_error *err);
/* Writes a block of floats, from a packet for each channel, as far as it is inside an image that is wanted.
 */
void usea_write_block(const usea_image *image, int block_x, int block_y, const float *packets);

#endif
