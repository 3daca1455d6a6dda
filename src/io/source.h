/* Where a reader's frames come from: a video, an animated WebP, or pictures. Messages leave the name to the
 * reader. */
#ifndef USEA_IO_SOURCE_H
#define USEA_IO_SOURCE_H

#include "io/input.h"
#include "io/reader.h"

typedef struct usea_source usea_source;

/* The start of each kind's own struct, which the context allocated. */
struct usea_source {
    usea_context *context;
    usea_clip clip;
    /* Fills `frame`, which has the clip's format, or its planar form, at any size; or sets `ended`. */
    usea_status (*read)(usea_source *source, const usea_format *format, usea_clip_frame *frame, bool *ended,
                        usea_error *err);
    void (*release)(usea_source *source);
};

/* Each borrows `input`. Close the source also after a failure. */
usea_status usea_video_open(usea_context *context, usea_input *input, usea_source **source, usea_error *err);
usea_status usea_webp_open(usea_context *context, usea_bytes bytes, usea_source **source, usea_error *err);
void usea_source_close(usea_source *source);
/* Makes a picture of the first frame, and closes the source. `opened` is how opening it went. */
usea_status usea_source_first_picture(usea_source *source, usea_status opened, usea_picture *picture,
                                      usea_error *err);

/* Copies or resizes. */
usea_status usea_image_fit(usea_context *context, const usea_image *from, const usea_image *to,
                           usea_error *err);

#endif
