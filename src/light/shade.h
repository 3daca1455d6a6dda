/* The light that reaches the camera along a packet of rays. For vector code only. */
#ifndef USEA_LIGHT_SHADE_H
#define USEA_LIGHT_SHADE_H

#include "light/view.h"

/* The first four are the layers of the same names. */
enum {
    USEA_LIGHT_DIRECT = USEA_LAYER_DIRECT,
    USEA_LIGHT_SHAFTS = USEA_LAYER_SHAFTS,
    USEA_LIGHT_SURFACE = USEA_LAYER_SURFACE,
    USEA_LIGHT_AMBIENT = USEA_LAYER_AMBIENT, /* Less its halo. */
    USEA_LIGHT_HALO,    /* To be blurred, and added to the ambient layer and the picture. */
    USEA_LIGHT_PICTURE, /* The sum of the four, with the look's gains. */
    USEA_LIGHT_SOLID,   /* The part of that which the solid reflects. Filled only for a photo. */
    USEA_LIGHT_CLEAR,   /* Filled only if that layer is wanted. */
    USEA_LIGHTS
};

void USEA_VARIANT(usea_shade)(const usea_shot *shot, const usea_samples *samples, const usea_hits *hits,
                              usea_colours light[USEA_LIGHTS]);

#endif
