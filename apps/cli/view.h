/* What `undersea view` is told. */
#ifndef CLI_VIEW_H
#define CLI_VIEW_H

#include "command.h"

typedef enum view_effect { VIEW_WARP, VIEW_RIPPLE, VIEW_SUBMERGE } view_effect;

typedef struct view_settings {
    view_effect effect;
    double time, fps;
    bool paused;
    const char *preset;
} view_settings;

/* In undersea it starts undersea-view (view_launch.c), and there it runs the window (apps/viewer). */
usea_status cli_view(cli_call *call, void *settings, usea_error *err);

#endif
