/* What each plugin adds to the code that they share. */
#ifndef FREI0R_EFFECT_H
#define FREI0R_EFFECT_H

#include <undersea/effects.h>

/* Names with their values, from the `settings` control. */
typedef struct plugin_setting {
    const char *name, *value;
} plugin_setting;

typedef struct plugin_job {
    const void *desc; /* Of the effect's table. */
    /* The settings that are not in that table. */
    const plugin_setting *extras;
    int extra_count;
    bool extras_changed; /* Since the last frame that was made. */
    double time;         /* Seconds. */
    usea_frame frame;
} plugin_job;

typedef struct plugin_effect {
    const char *name, *explanation;
    const usea_param_table *params;
    /* Optional: the parameters that make no sense in a video editor, up to a NULL. */
    const char *const *unused;
    /* Optional: whether a setting that is not in the table is one of the effect's extras. */
    bool (*is_extra)(const char *name);
    usea_status (*create)(usea_context *context, void **state, usea_error *err);
    void (*destroy)(void *state);
    usea_status (*apply)(void *state, const plugin_job *job, usea_error *err);
} plugin_effect;

extern const plugin_effect the_effect;

#endif
