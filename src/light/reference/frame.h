/* Puts the reference engine's light where the renderer's last pass looks for it. */
#ifndef USEA_LIGHT_REFERENCE_FRAME_H
#define USEA_LIGHT_REFERENCE_FRAME_H

#include "light/shot.h"

/* Fills the shot's `picture` and `sums`, and the direct, shafts and surface layers. `memory` is for working.
 */
usea_status usea_reference_frame(const usea_shot *shot, const usea_optics *optics, const usea_sea *sea,
                                 usea_buffer *memory, usea_error *err);

#endif
