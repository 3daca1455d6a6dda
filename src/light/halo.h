/* The blur of forward scattering. The veil already holds the blurred light of open water; what is blurred
 * here is only how the solids in view differ from that, so open water is left exactly as the field has it. */
#ifndef USEA_LIGHT_HALO_H
#define USEA_LIGHT_HALO_H

#include "base/context.h"
#include "base/dispatch.h"
#include "kernels/water.h"
#include "water/optics.h"

enum { USEA_HALO_LEVELS = 14, USEA_HALO_NODES = 32 };

/* RGB; then its size, and that times its range, from which a blurred texel's typical range follows. */
enum { USEA_HALO_SIZE = 3, USEA_HALO_RANGE };
typedef float usea_halo_texel __attribute__((vector_size(32)));

typedef struct usea_halo_level {
    int width, height;
    usea_halo_texel *texels;
    float share[USEA_HALO_NODES]; /* Of the blurred light that is spread at this level's scale. */
} usea_halo_level;

typedef struct usea_halo {
    float scattering;             /* 1/m. */
    float sharp[USEA_HALO_NODES]; /* The share that stays within a few pixels, and is not blurred. */
    int level_count;              /* Level 0 has a texel for each block. */
    usea_halo_level levels[USEA_HALO_LEVELS];
    usea_buffer memory;
} usea_halo;

/* Indexes the shares: light that was scattered more often has spread wider. */
KERNEL wfloat halo_node(const usea_halo *halo, wfloat range) {
    const wfloat events = wclamp(range * halo->scattering, 0.0f, 1e3f);
    return events / (events + 2.0f) * (USEA_HALO_NODES - 1.0f);
}

typedef struct usea_shot usea_shot;

usea_status usea_halo_plan(usea_shot *shot, const usea_phase *phase, usea_error *err);
/* Blurs level 0 in place. */
void usea_halo_blur(usea_context *context, usea_halo *halo);

typedef struct usea_halo_step {
    const usea_halo *halo;
    int level;
} usea_halo_step;

typedef struct usea_halo_jobs {
    usea_job *shrink, *spread; /* A row of the step's level, from the level before, and from the one after. */
} usea_halo_jobs;

USEA_DECLARE_VARIANTS(usea_halo_jobs, usea_halo_jobs_for);

#endif
