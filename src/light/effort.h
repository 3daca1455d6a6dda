/* What each quality level spends. */
#ifndef USEA_LIGHT_EFFORT_H
#define USEA_LIGHT_EFFORT_H

#include <undersea/scene.h>

typedef struct usea_effort {
    float caustic_cell;   /* In pixels... */
    float caustic_pixels; /* ...of a picture with at most this many along its diagonal. */
    float overfocused;    /* The stretch past which waves only blur: see usea_slice_of. */
    int extra_rays;       /* Along the side of a cell of the illumination volumes. */
    float shaft_cell;     /* Radians, as seen from the camera. */
    int shaft_planes;     /* Half-planes across the picture's diagonal. */
    int shaft_rows;       /* Directions in each. */
    int edge_samples;     /* For a pixel on an edge: 0, 4 or 16. */
    int shadow_rays;      /* For a pixel in a penumbra; 0 for hard shadows. */
    int probe_skip;       /* Directions that a probe in the water leaves out, for each that it tries. */
    int probes;           /* Of occlusion, along the picture's diagonal. */
} usea_effort;

const usea_effort *usea_effort_of(usea_quality quality);

#endif
