/* The thread that keeps the clock and makes the frames, so that a slow one never holds the window up. */
#ifndef VIEWER_PAINTER_H
#define VIEWER_PAINTER_H

#include "mailbox.h"

typedef struct viewer_painter viewer_painter;

/* Opens what the call names. Destroy `*painter` also after a failure. */
usea_status viewer_painter_create(cli_call *call, const view_settings *settings, viewer_mailbox *box,
                                  viewer_painter **painter, usea_error *err);
/* Not for use once the thread has started. */
const viewer_subject *viewer_painter_subject(const viewer_painter *painter);
/* The first action must be a VIEWER_RESIZE, sent before this. */
usea_status viewer_painter_start(viewer_painter *painter, usea_error *err);
/* Closes the mailbox, and waits for the actions in it, so that no screenshot is lost. */
void viewer_painter_destroy(viewer_painter *painter);

#endif
