/* A scene's solids, the floor and the objects, ready for rays. The water's surface is not among them. */
#ifndef USEA_SCENE_WORLD_H
#define USEA_SCENE_WORLD_H

#include "scene/rays.h"

#include <undersea/scene.h>

typedef struct usea_world usea_world;

/* Casts rays at models: see caster.h. */
typedef struct usea_caster usea_caster;

typedef struct usea_bounds {
    float low[3], high[3];
} usea_bounds;

/* Whether a packet's rays run close together. It changes the speed, not the result. */
typedef enum usea_coherence { USEA_SCATTERED, USEA_COHERENT } usea_coherence;

/* With no `caster` the world refuses scenes that have models; spheres and boxes need none. */
usea_status usea_world_create(usea_context *context, const usea_caster *caster, usea_world **world,
                              usea_error *err);
void usea_world_destroy(usea_world *world);
/* Puts the solids where a checked scene has them. A model's tree is built once, and shared. */
usea_status usea_world_place(usea_world *world, const usea_scene *scene, usea_error *err);

/* The calls below may run on many threads at once. */

/* Around all the objects; NULL where there are none. */
const usea_bounds *usea_world_bounds(const usea_world *world);
/* The first solid on each ray. Patterns are filtered over a footprint of `spread` radians times the range. */
void usea_world_trace(const usea_world *world, const usea_rays *rays, float spread, usea_coherence coherence,
                      usea_hits *hits);
/* With no filtering. `facets` are the true surfaces' normals, on the same side, and of about unit length. */
void usea_world_trace_exactly(const usea_world *world, const usea_rays *rays, usea_coherence coherence,
                              usea_hits *hits, float facets[3][USEA_PACKET]);
/* Shortens each ray's reach to the first object on it. The floor is left out. */
void usea_world_stop(const usea_world *world, usea_rays *rays, usea_coherence coherence);
/* Bit i is set where an object lies on ray i. The floor is left out. */
unsigned usea_world_blocked(const usea_world *world, const usea_rays *rays, usea_coherence coherence);

#endif
