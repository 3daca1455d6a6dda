/* All that the passes of one frame share. The picture is worked in blocks of 4 by 4 pixels, a packet each. */
#ifndef USEA_LIGHT_SHOT_H
#define USEA_LIGHT_SHOT_H

#include "base/build.h"
#include "kernels/sky.h"
#include "light/diffuse.h"
#include "light/halo.h"
#include "light/lamps.h"
#include "light/occlusion.h"
#include "light/shafts.h"
#include "light/snow.h"
#include "light/surface.h"
#include "light/veil.h"

#include <undersea/render.h>

enum { USEA_BLOCK_SIDE = 4 };

/* Linear RGB for one block. */
typedef struct usea_colours {
    alignas(64) float rgb[3][USEA_PACKET];
} usea_colours;

/* A block's ambient layer before its halo, and the sum of its other layers of light. */
typedef struct usea_layer_sums {
    usea_colours ambient, rest;
} usea_layer_sums;

typedef struct usea_photo usea_photo;

struct usea_shot {
    usea_context *context;
    const usea_scene *scene;
    const usea_targets *targets;
    const usea_effort *effort;
    usea_world *world;
    usea_photo *photo; /* NULL, or what the camera sees in place of the world. */
    usea_field *field;
    double time;
    pinhole lens;
    int blocks_x, blocks_y;

    float floor_depth;  /* May be infinite. */
    water_band typical; /* The band that the eye sees most by. */
    float typical_phase[PHASE_NODES];
    float clearest; /* The least extinction of any band. */
    sky_light sky;
    usea_sunlight sun;
    usea_sun_phases phases;
    usea_surface_view surface;
    usea_volumes volumes;
    usea_shafts shafts;
    usea_diffuse diffuse;
    usea_occlusion occlusion;
    usea_veil veil;
    usea_halo halo;
    usea_lamps lamps;
    usea_snow snow;

    /* By block, in rows. */
    usea_hits *view;       /* Through the pixels' centres. With no solid, the range is to the surface. */
    int32_t *block_ids;    /* The id that all of a block's pixels share, or -1. */
    usea_colours *picture; /* With the look's gains, before the halo and the exposure. */
    usea_layer_sums *sums; /* NULL unless the ambient or radiance layer is wanted. */
};

static inline bool usea_has_lamps(const usea_shot *shot) {
    return !USEA_SMALL_BUILD && shot->lamps.count;
}

static inline bool usea_wants(const usea_shot *shot, usea_layer layer) {
    return !USEA_SMALL_BUILD && shot->targets->layers[layer].pixels;
}

static inline bool usea_wants_any(const usea_shot *shot, usea_layer first, usea_layer last) {
    for (int layer = first; layer <= (int)last; layer++)
        if (usea_wants(shot, (usea_layer)layer)) return true;
    return false;
}

/* Whether a layer is wanted that takes shading, and not geometry alone. */
static inline bool usea_wants_light(const usea_shot *shot) {
    return usea_wants_any(shot, USEA_LAYER_DIRECT, USEA_LAYER_RADIANCE) || usea_wants(shot, USEA_LAYER_CLEAR);
}

#endif
