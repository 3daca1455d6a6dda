/* The lamps' light along a packet of view rays. For vector code only. */
#ifndef USEA_LIGHT_LAMPS_LAMPLIGHT_H
#define USEA_LIGHT_LAMPS_LAMPLIGHT_H

#include "light/view.h"

/* RGB at the camera. */
typedef struct usea_lamplight {
    wvec3 direct, diffuse; /* Off the solid: lit by the beams, and by scattered and bounced light. */
    wvec3 blurred_solid;   /* Both, scattered forward on their way to the camera. */
    wvec3 shafts, glow;    /* Scattered by the water: once, and more often. */
} usea_lamplight;

void USEA_VARIANT(usea_lamplight_of)(const usea_shot *shot, const usea_samples *samples,
                                     const usea_hits *hits, usea_lamplight light[PACKET_PARTS]);

/* What leaves the solids that any other rays hit, by band, with no bounce. */
void USEA_VARIANT(usea_lamplit_radiance)(const usea_shot *shot, const usea_rays *rays, const usea_hits *hits,
                                         wfloat radiance[PACKET_PARTS][MOST_BANDS]);

/* Bit i is set where an object hides the lamp from live point i. */
unsigned USEA_VARIANT(usea_lamp_blocked)(const usea_shot *shot, const usea_lit_lamp *lamp,
                                         const lamp_sight sight[PACKET_PARTS], const wbool live[PACKET_PARTS],
                                         usea_coherence coherence);

#endif
