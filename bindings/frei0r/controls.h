/* The controls that a host shows, made from the parameter tables. */
#ifndef FREI0R_CONTROLS_H
#define FREI0R_CONTROLS_H

#include <undersea/params.h>

enum { PLUGIN_MAX_CONTROLS = 48 };

typedef struct plugin_control {
    const usea_param *param; /* NULL for `settings`. */
    bool of_clock;           /* Else it is the effect's. */
    char explanation[256];
} plugin_control;

/* `strength` and `settings` come first, since FFmpeg takes values by position; the clock's come last. */
const plugin_control *plugin_controls(int *count);

#endif
