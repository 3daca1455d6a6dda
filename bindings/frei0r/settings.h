/* The `settings` control: options as the command takes them, such as "--amplitude 14 --edge wrap". The dashes
 * and `--set` may be left out, and '=' counts as a blank. */
#ifndef FREI0R_SETTINGS_H
#define FREI0R_SETTINGS_H

#include "clock.h"
#include "effect.h"

/* Starts as zeros. */
typedef struct plugin_settings {
    char *text;  /* As the host gave it. */
    char *words; /* A copy, cut up. */
    plugin_setting *items, *extras;
    int count, extra_count;
    bool changed;
} plugin_settings;

/* On failure the settings stay as they were. */
usea_status plugin_settings_read(plugin_settings *settings, const char *text, usea_error *err);
void plugin_settings_free(plugin_settings *settings);
/* Overrides what the other controls gave. The extras are left to the effect. */
usea_status plugin_settings_apply(const plugin_settings *settings, void *desc, plugin_clock_desc *clock,
                                  usea_error *err);

#endif
