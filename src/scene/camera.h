/* From a scene's camera to a kernel's. */
#ifndef USEA_SCENE_CAMERA_H
#define USEA_SCENE_CAMERA_H

#include "kernels/camera.h"

#include <undersea/scene.h>

/* `ior` is the water's. A dome is taken as centred on the lens, where it bends no ray. */
pinhole usea_pinhole_of(const usea_camera *camera, usea_size size, double ior);

#endif
