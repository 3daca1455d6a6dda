/* Encoding a sound track again, for a container that cannot hold it as it is. */
#ifndef USEA_IO_SOUND_RECODER_H
#define USEA_IO_SOUND_RECODER_H

#include "io/libav.h"

typedef struct usea_recoder usea_recoder;

/* Adds `stream` to the muxer. Close it also after a failure. */
usea_status usea_recoder_open(const AVCodecParameters *source, AVRational tick, AVFormatContext *muxer,
                              usea_recoder **recoder, AVStream **stream, usea_error *err);
/* NULL ends the track. */
usea_status usea_recode(usea_recoder *recoder, const AVPacket *packet, usea_error *err);
void usea_recoder_close(usea_recoder *recoder);

#endif
