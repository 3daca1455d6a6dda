/* Choosing the resolution and quality that fit a frame's time. */
#ifndef VIEWER_PACE_H
#define VIEWER_PACE_H

#include <undersea/scene.h>

/* Level 0 is the whole size, and level 1 the same as a draft. Every two more halve the pixels. */
typedef struct viewer_gear {
    int level, frames; /* Frames made at this level. */
    double cost;       /* Seconds for a frame, smoothed. */
    int patience;      /* Frames to wait before trying a finer level. */
    bool rose;         /* It came from a coarser one. */
} viewer_gear;

/* `quick` holds the frame rate. Where that leaves less than half of the width and nobody is steering, `calm`
 * gives up to two thirds of the rate for up to half of the width. */
typedef struct viewer_pace {
    double interval; /* Seconds. */
    viewer_gear quick, calm;
} viewer_pace;

viewer_pace viewer_pace_start(double fps, usea_size whole);
int viewer_pace_level(const viewer_pace *pace, bool steering);
/* A frame at that level took `seconds`. */
void viewer_pace_record(viewer_pace *pace, bool steering, usea_size whole, double seconds);
usea_size viewer_level_size(int level, usea_size whole);

#endif
