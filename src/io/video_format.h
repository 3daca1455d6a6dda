/* What libav's frames and streams say about colour, shape and orientation, in our terms. */
#ifndef USEA_IO_VIDEO_FORMAT_H
#define USEA_IO_VIDEO_FORMAT_H

#include "io/libav.h"

/* As EXIF numbers it. */
int usea_video_orientation(const AVStream *stream, const AVFrame *frame);
/* Interleaved, and as stored. */
usea_format usea_video_format(const AVFrame *frame, AVRational pixel_aspect);
/* The format of the same frames once that orientation is applied, or undone. */
usea_format usea_turned_format(const usea_format *format, int orientation);

#endif
