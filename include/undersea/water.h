/* What a water is like. Its settings are in scene.h. */
#ifndef UNDERSEA_WATER_H
#define UNDERSEA_WATER_H

#include <undersea/scene.h>

/* A few words on a type; NULL past the last. Its name is a choice of `type` in usea_water_params. */
USEA_API const char *usea_water_summary(usea_water_type type);
/* The horizontal range in metres at which a black target's contrast in daylight falls to 2%. It is infinite
 * where the water never dims it so far. `water` must be one that usea_scene_check accepts. */
USEA_API double usea_water_visibility(const usea_water *water);

#endif
