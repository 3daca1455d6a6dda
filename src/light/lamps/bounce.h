/* Lamplight that solids throw back. What each lamp lights is summed into a few glowing patches, which light
 * the probes on other solids, and the water. */
#ifndef USEA_LIGHT_LAMPS_BOUNCE_H
#define USEA_LIGHT_LAMPS_BOUNCE_H

#include "light/lamps/beam.h"
#include "scene/world.h"

/* A lamp's light is cut into this many rings by as many sectors. Each has a patch of floor and of objects. */
enum { USEA_PATCH_SIDE = 12, USEA_LAMP_PATCHES = 2 * USEA_PATCH_SIDE * USEA_PATCH_SIDE };

typedef struct usea_patch {
    vec3 point, normal;          /* Means: the normal is short where the patch is bent. */
    float bent;                  /* What it sends in all directions for that, as a cosine. */
    float size_squared;          /* Of its radius; 0 where it is dark. */
    float intensity[MOST_BANDS]; /* Along the normal. */
} usea_patch;

/* Beside each of the occlusion's probes on solids. */
typedef struct usea_lamp_probe {
    float bounced[MOST_BANDS];       /* Irradiance. */
    float glow_seen[USEA_MAX_LAMPS]; /* How much of the light scattered around each lamp objects leave. */
} usea_lamp_probe;

/* RGB that each metre scatters toward the camera, as it arrives there. One for every second column of the
 * veil each way, at every third node. */
typedef struct usea_bounce_column {
    alignas(64) float rgb[3][USEA_PACKET];
} usea_bounce_column;

typedef struct usea_bounce {
    int count, columns_across;
    float fade[MOST_BANDS]; /* 1/m. */
    usea_buffer patches, probes, columns;
} usea_bounce;

typedef struct usea_shot usea_shot;

usea_status usea_bounce_light(usea_shot *shot, usea_error *err);

typedef struct usea_bounce_jobs {
    usea_job *find_patches; /* By lamp and ring. */
    usea_job *light_probes; /* By packet. */
    usea_job *light_water;  /* By column. */
} usea_bounce_jobs;

USEA_DECLARE_VARIANTS(usea_bounce_jobs, usea_bounce_jobs_for);

/* For vector code: fills `glow_seen` of a packet of probes. */
void USEA_VARIANT(usea_probe_glow)(const usea_shot *shot, int lamp, const usea_rays *probes,
                                   usea_lamp_probe *out, int count);

#endif
