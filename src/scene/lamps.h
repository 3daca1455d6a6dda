/* From a scene's lamps to a kernel's. */
#ifndef USEA_SCENE_LAMPS_H
#define USEA_SCENE_LAMPS_H

#include "kernels/camera.h"
#include "kernels/lamp.h"

#include <undersea/scene.h>

lamp_light usea_lamp_of(const usea_lamp *lamp, const pinhole *lens);

#endif
