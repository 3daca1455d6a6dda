/* Quantities that follow from a scene's settings. */
#ifndef USEA_SCENE_SCENE_H
#define USEA_SCENE_SCENE_H

#include <undersea/scene.h>

/* Infinite where the sea is bottomless. */
static inline double usea_floor_depth(const usea_floor *floor) {
    return floor->kind == USEA_FLOOR_NONE ? INFINITY : floor->depth;
}

/* The same view in a picture of another size. */
static inline usea_scene usea_scene_resized(usea_scene scene, usea_size size) {
    if (size.width == scene.image.width && size.height == scene.image.height) return scene;
    double *intrinsics = scene.camera.intrinsics;
    const double zoom[2] = {(double)size.width / scene.image.width, (double)size.height / scene.image.height};
    for (int axis = 0; axis < 2; axis++) {
        intrinsics[axis] *= zoom[axis];
        intrinsics[2 + axis] = (intrinsics[2 + axis] + 0.5) * zoom[axis] - 0.5;
    }
    scene.image = size;
    return scene;
}

#endif
