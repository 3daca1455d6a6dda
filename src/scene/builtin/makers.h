/* The built-in models. Z is up and lengths are metres. What stands has its foot at the origin; what swims or
 * floats is centred there and heads along +X. */
#ifndef USEA_SCENE_BUILTIN_MAKERS_H
#define USEA_SCENE_BUILTIN_MAKERS_H

#include "scene/builtin/parts.h"

typedef void usea_maker(usea_sculpt *s);

usea_maker usea_make_rock, usea_make_reef_rock, usea_make_rubble;
usea_maker usea_make_brain_coral, usea_make_mound_coral, usea_make_plate_coral, usea_make_sponge;
usea_maker usea_make_staghorn_coral, usea_make_bush_coral, usea_make_table_coral, usea_make_fan_coral;
usea_maker usea_make_grass, usea_make_kelp;
usea_maker usea_make_fish, usea_make_school, usea_make_shoal, usea_make_whirl, usea_make_manta;
usea_maker usea_make_boat, usea_make_wreck, usea_make_pile, usea_make_chain;
usea_maker usea_make_pool, usea_make_lane_rope, usea_make_ladder, usea_make_column, usea_make_arch;

/* The variant's entry in an array. */
#define USEA_VARIANT(s, array) ((array)[(s)->variant % USEA_COUNT(array)])

#endif
