/* Text over the picture: bands across the window, each drawn again only when it changes. */
#ifndef VIEWER_OVERLAY_H
#define VIEWER_OVERLAY_H

#include "mailbox.h"

#include <SDL_ttf.h>

/* From the top down; the keys lie along the bottom. The first and the last hold facts. */
typedef enum viewer_band {
    VIEWER_STATUS,
    VIEWER_PROBLEM,
    VIEWER_NOTICE,
    VIEWER_KEYS,
    VIEWER_BAND_COUNT
} viewer_band;

/* Starts zeroed. */
typedef struct viewer_overlay {
    TTF_Font *font;
    int font_pixels, width;
    struct viewer_strip {
        char text[VIEWER_FACTS_BYTES];
        SDL_Texture *texture; /* NULL until it is drawn. */
        int height;
    } bands[VIEWER_BAND_COUNT];
} viewer_overlay;

/* These two give whether anything changed. An empty text hides a band. */
bool viewer_overlay_set(viewer_overlay *overlay, viewer_band band, const char *text);
bool viewer_overlay_fit(viewer_overlay *overlay, int width, int font_pixels);
/* False where SDL failed. */
bool viewer_overlay_draw(viewer_overlay *overlay, SDL_Renderer *renderer, int height);
void viewer_overlay_free(viewer_overlay *overlay);

#endif
