/* A scene document as the window's subject. */
#ifndef VIEWER_SCENE_H
#define VIEWER_SCENE_H

#include "subject.h"

/* As viewer_open. `source` is as for usea_document_open. */
usea_status viewer_open_scene(cli_call *call, const char *source, double time, viewer_subject **subject,
                              usea_error *err);

#endif
