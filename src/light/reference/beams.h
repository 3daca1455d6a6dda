/* Sunbeams followed down from a wavy surface and drawn straight into the picture: its caustics, shadows and
 * shafts, with no blur. */
#ifndef USEA_LIGHT_REFERENCE_BEAMS_H
#define USEA_LIGHT_REFERENCE_BEAMS_H

#include "base/dispatch.h"
#include "light/reference/aim.h"
#include "light/reference/stage.h"

enum {
    USEA_BEAMS = 512,     /* In one job. */
    USEA_BEAM_POINTS = 8, /* At which each beam scatters into the camera. */
    USEA_STRIPES = 8,     /* Sets of rows, which can be summed at the same time. */
};

typedef struct usea_splat {
    int32_t place; /* pixel * USEA_SUN_LAYERS + layer */
    float rgb[3];  /* Radiance, were this the only beam. */
} usea_splat;

typedef struct usea_splats {
    int counts[USEA_STRIPES];
    usea_splat lists[USEA_STRIPES]
                    [USEA_BEAMS * (USEA_BEAM_POINTS + 1) + 4]; /* The spare ones stagger the cache's sets. */
} usea_splats;

typedef struct usea_beam_tracer {
    /* Fills a zeroed aim's `need` and `widest_view`. */
    void (*survey)(const usea_stage *stage, usea_aim *aim);
    /* Traces USEA_BEAMS of the stage's `beam_count`. */
    void (*shoot)(const usea_stage *stage, const usea_aim *aim, int64_t first, usea_splats *splats);
} usea_beam_tracer;

USEA_DECLARE_VARIANTS(usea_beam_tracer, usea_beam_tracer_for);

#endif
