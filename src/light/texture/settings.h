/* From a texture's settings to its water. */
#ifndef USEA_LIGHT_TEXTURE_SETTINGS_H
#define USEA_LIGHT_TEXTURE_SETTINGS_H

#include "water/sea.h"

#include <undersea/caustics.h>

/* One frame's water, which repeats after `tiling.size`. */
typedef struct usea_tiled_water {
    usea_size pixels;
    double pixel; /* Metres. */
    usea_tiling tiling;
    usea_sea sea;
} usea_tiled_water;

/* Checks the settings first. */
usea_status usea_tiled_water_at(const usea_caustics_desc *desc, const usea_scene *scene, usea_size pixels,
                                double time, usea_tiled_water *water, usea_error *err);

#endif
