/* Quantities that follow from a scene's settings. */
#ifndef USEA_SCENE_SCENE_H
#define USEA_SCENE_SCENE_H

#include <undersea/scene.h>

/* Infinite where the sea is bottomless. */
static inline double usea_floor_depth(const usea_floor *floor) {
    return floor->kind == USEA_FLOOR_NONE ? INFINITY : floor->depth;
}

#endif
