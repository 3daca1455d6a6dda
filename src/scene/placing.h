/* From a scene's settings to the solids that rays meet. */
#ifndef USEA_SCENE_PLACING_H
#define USEA_SCENE_PLACING_H

#include "scene/solids.h"

floor_setup usea_floor_setup(const usea_scene *scene);
/* All but its `tree`. */
usea_solid usea_solid_of(const usea_object *object, int index);
/* Reorders the objects and fills the 2 count - 1 nodes. */
void usea_solids_arrange(usea_solids *solids);

#endif
