/* Choosing a video encoder and its settings. */
#ifndef USEA_IO_VIDEO_CODEC_H
#define USEA_IO_VIDEO_CODEC_H

#include "io/encoder.h"
#include "io/libav.h"

/* Sets an encoder up for the file, ready to be opened with `options`. Its size may be one more than the
 * frames', where it needs an even one. */
usea_status usea_video_codec_for(const usea_encoder *encoder, AVCodecContext **codec, AVDictionary **options,
                                 usea_error *err);

#endif
