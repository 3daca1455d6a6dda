/* The work at the photo's own size: shrinking it for the renderer, and putting the light back on it. */
#ifndef USEA_SUBMERGE_COMPOSE_H
#define USEA_SUBMERGE_COMPOSE_H

#include "effects/frame.h"
#include "light/photo.h"
#include "submerge/rows.h"

/* Rows of scratch memory for each thread. */
enum { USEA_COMPOSE_ROWS = 17 };

/* A thread's list of flakes starts with the stripe that it is for, at first -1, and with its own end. */
enum { USEA_FLAKES_STRIPE, USEA_FLAKES_END, USEA_FLAKES_FIRST };

typedef struct usea_composition {
    usea_image source, target, mask;
    usea_size lit; /* The size of the photo's planes. */
    const usea_photo *photo;
    const usea_look *look;
    float strength;
    usea_image cover;                /* Optional: the mask at the source's size, in 8-bit grey. */
    usea_image warped, warped_cover; /* The target and that. */
    float *scratch;
    ptrdiff_t scratch_stride;
    int *flake_lists; /* For each thread, with room for all the flakes. */
} usea_composition;

typedef struct usea_compose_jobs {
    usea_row_job *shrink;  /* Fills a row of the photo's colours. */
    usea_row_job *compose; /* Fills a row of the target, and of the cover. */
    usea_row_job *merge;   /* Takes `warped` into the target, where the mask covers both its ends. */
} usea_compose_jobs;

USEA_DECLARE_VARIANTS(usea_compose_jobs, usea_compose_jobs_for);

/* For vector code: adds them to a row of developed light. */
void USEA_VARIANT(usea_add_flakes)(const usea_composition *job, int y, int worker, const usea_channels *row);

#endif
