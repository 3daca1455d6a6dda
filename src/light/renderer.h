/* The core's renderer, which leaves the casting of rays at models to whoever links it. */
#ifndef USEA_LIGHT_RENDERER_H
#define USEA_LIGHT_RENDERER_H

#include "scene/world.h"

#include <undersea/render.h>

/* `caster` may be NULL: see usea_world_create. */
usea_status usea_renderer_create_with(usea_context *context, const usea_caster *caster,
                                      usea_renderer **renderer, usea_error *err);

#endif
