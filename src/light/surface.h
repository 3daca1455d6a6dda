/* The surface from below: Snell's window, the sun's glitter, and the mirror around them. */
#ifndef USEA_LIGHT_SURFACE_H
#define USEA_LIGHT_SURFACE_H

#include "base/dispatch.h"
#include "kernels/water.h"
#include "kernels/waves.h"
#include "scene/packets.h"
#include "water/sea.h"

typedef struct usea_surface_view {
    int count;
    int tall_count;   /* The first so many hold nearly all of the height. */
    float tall_slope; /* Their root mean square slope. */
    sea_wave waves[USEA_SEA_WAVES];
} usea_surface_view;

void usea_surface_view_of(const usea_sea *sea, dvec3 camera, usea_surface_view *view);

typedef struct usea_shot usea_shot;

/* Metres from the camera to the surface, or USEA_ENDLESS. */
wfloat USEA_VARIANT(usea_surface_range)(const usea_shot *shot, wvec3 look);
/* The radiance in each band that leaves the surface toward the camera, along the rays that hit no solid. What
 * it mirrors is taken to be as open to diffuse light as the water on the way. */
void USEA_VARIANT(usea_surface_light)(const usea_shot *shot, const usea_rays *rays, const usea_hits *hits,
                                      const wfloat openness[PACKET_PARTS],
                                      wfloat radiance[PACKET_PARTS][MOST_BANDS]);
/* RGB that rays would see with no water: solids under the sun and the sky, or the sky. */
void USEA_VARIANT(usea_dry_light)(const usea_shot *shot, const usea_rays *rays, const usea_hits *hits,
                                  wvec3 radiance[PACKET_PARTS]);

#endif
