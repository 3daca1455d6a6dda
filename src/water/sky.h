/* The scene's sky. */
#ifndef USEA_WATER_SKY_H
#define USEA_WATER_SKY_H

#include "kernels/sky.h"

#include <undersea/scene.h>

void usea_sky_of(const usea_scene *scene, sky_light *sky);

#endif
