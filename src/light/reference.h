/* The Monte Carlo engine, with every order of scattering. See docs/reference-engine.md. */
#ifndef USEA_LIGHT_REFERENCE_H
#define USEA_LIGHT_REFERENCE_H

#include "scene/world.h"
#include "water/optics.h"
#include "water/sea.h"

/* `light` is four float RGB images of the scene's size: direct, shafts, surface and ambient. Light that is
 * bluer than the primaries can mix has negative red. */
usea_status usea_reference_render(usea_context *context, const usea_scene *scene, const usea_optics *optics,
                                  const usea_sea *sea, const usea_world *world, const usea_image light[4],
                                  usea_error *err);

#endif
