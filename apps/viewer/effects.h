/* A picture or a clip under warp, ripple or submerge, as the window's subject. */
#ifndef VIEWER_EFFECTS_H
#define VIEWER_EFFECTS_H

#include "footage.h"

/* As viewer_open. It takes `footage` over, also if it fails. */
usea_status viewer_open_effects(cli_call *call, const view_settings *settings, viewer_footage *footage,
                                viewer_subject **subject, usea_error *err);

#endif
