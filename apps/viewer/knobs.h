/* The scene keys that the window changes, and the changes made so far. */
#ifndef VIEWER_KNOBS_H
#define VIEWER_KNOBS_H

#include "subject.h"

#include <undersea/scene_file.h>

typedef enum viewer_knob {
    VIEWER_WATER,
    VIEWER_SUN_HEIGHT,
    VIEWER_SUN_AZIMUTH,
    VIEWER_WIND,
    VIEWER_WIDTH,
    VIEWER_HEIGHT,
    VIEWER_POSITION,
    VIEWER_LOOK_AT,
    VIEWER_KNOB_COUNT
} viewer_knob;

typedef struct viewer_changes {
    bool made[VIEWER_KNOB_COUNT];
    usea_scene values; /* Only the knobs' fields are read. */
} viewer_changes;

/* Moves a value by whole steps. Choices go round, and numbers stop at the ends of their range. */
void viewer_step(const usea_param *param, void *desc, double step, double steps);

void viewer_knob_turn(viewer_knob knob, double steps, usea_scene *scene);
/* Records the value that the knob has in `scene`. */
void viewer_knob_keep(viewer_knob knob, const usea_scene *scene, viewer_changes *changes);
/* Forgets each change whose key differs between two readings of a file: the later edit wins. */
void viewer_changes_yield(viewer_changes *changes, const usea_scene *before, const usea_scene *after);
usea_status viewer_changes_apply(const viewer_changes *changes, usea_document *document, usea_error *err);

#endif
