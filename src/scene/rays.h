/* Rays and what they hit, sixteen at a time. */
#ifndef USEA_SCENE_RAYS_H
#define USEA_SCENE_RAYS_H

#include <stdalign.h>
#include <stdint.h>

enum { USEA_PACKET = 16 };
enum { USEA_ID_NONE, USEA_ID_FLOOR, USEA_ID_FIRST_OBJECT };

#define USEA_ENDLESS 1e6f /* Metres: the reach of a ray that nothing limits. */

typedef struct usea_rays {
    alignas(64) float origin[3][USEA_PACKET];
    float direction[3][USEA_PACKET]; /* Unit length. */
    float reach[USEA_PACKET];        /* Metres; a ray with 0 is not cast. */
} usea_rays;

/* Where nothing is hit, `range` is the ray's reach and the rest is zero. */
typedef struct usea_hits {
    alignas(64) float range[USEA_PACKET];
    int32_t id[USEA_PACKET];
    float normal[3][USEA_PACKET]; /* Unit, for shading, on the side that the ray came from. */
    float albedo[3][USEA_PACKET];
    float lift[USEA_PACKET]; /* Metres along `normal` at which a new ray clears the solid's own facets. */
} usea_hits;

#endif
