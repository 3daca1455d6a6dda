/* A photo as the view. It stands in for the solids, and takes its light back as a gain and an addend, so that
 * a larger copy of it can be lit without being shaded. */
#ifndef USEA_LIGHT_PHOTO_H
#define USEA_LIGHT_PHOTO_H

#include "light/develop.h"
#include "light/view.h"

/* Planes have the scene's size, rounded up to whole blocks, and `stride` floats to a row. */
struct usea_photo {
    const usea_effort *effort; /* NULL for that of the scene's quality. */
    ptrdiff_t stride;
    float *colour[3]; /* Linear, and above 0. */
    float *nearness;  /* 1 over the metres along the camera's axis; 0 is open water. */
    float *slope[2];  /* Its change from one pixel to the next, in x and y. */
    bool assumed;     /* The shape is made up: it has no slopes, and keeps under the surface. */
    float horizon;    /* Where a made-up ground ends, as a share of the height. */
    bool shrunk;      /* Then marine snow is left for the caller to draw. */
    bool dry_lit;     /* The colours are radiance under the scene's sun and sky, and not albedo. */

    /* A colour c is developed as gain * graded(tint, c) + added. */
    float *gain, *added[3];
    colour_grade tint;
    vec3 seen; /* Weights for a colour's brightness through the water. */
    const usea_flake *flakes;
    int flake_count;
    size_t most_flakes; /* In any frame with these settings. */
    colour_grade grade; /* For their light. */
};

static inline bool usea_shape_is_assumed(const usea_shot *shot) {
    return shot->photo && shot->photo->assumed;
}

/* Sets `tint` and all that follows it. */
void usea_photo_grade(const usea_darkroom *room);

/* For vector code. The samples are a block's centres, and their rays reach to the surface. */
void USEA_VARIANT(usea_photo_hits)(const usea_shot *shot, const usea_samples *samples, usea_hits *hits);
/* Artistic: how much of the caustics a made-up shape keeps, `y` pixels down. They fade out past its horizon.
 */
KERNEL wfloat usea_photo_caustic_share(const usea_shot *shot, wfloat y) {
    const float gone = shot->photo->horizon - 0.25f;
    return wease((y / (float)shot->scene->image.height - gone) / (1 - gone));
}

/* A made-up shape takes all its caustics from one depth. */
void USEA_VARIANT(usea_photo_assume_caustics)(const usea_shot *shot, wfloat y, usea_receivers *receivers);
void USEA_VARIANT(usea_photo_store_gain)(const usea_shot *shot, int block_x, int block_y,
                                         const usea_colours *reflected);
void USEA_VARIANT(usea_photo_develop)(const usea_darkroom *room, int block_x, int block_y,
                                      const wvec3 radiance[PACKET_PARTS]);

#endif
