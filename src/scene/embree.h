/* Ray casting by Embree 3 or 4. */
#ifndef USEA_SCENE_EMBREE_H
#define USEA_SCENE_EMBREE_H

#include "scene/world.h"

extern const usea_caster usea_embree_caster;

#endif
