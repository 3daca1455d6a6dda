/* A libav container that writes to an output file, and can open no other. */
#ifndef USEA_IO_MUXER_H
#define USEA_IO_MUXER_H

#include "io/libav.h"
#include "io/output_file.h"

/* Close it also after a failure. */
usea_status usea_muxer_open(const char *name, usea_output_file *file, AVFormatContext **muxer,
                            usea_error *err);
/* Once all streams have been added. */
usea_status usea_muxer_begin(AVFormatContext *muxer, usea_error *err);
/* Adds a stream for `codec`, which is set up but not yet open, and opens it. */
usea_status usea_muxer_add(AVFormatContext *muxer, AVCodecContext *codec, AVDictionary **options,
                           AVStream **stream, usea_error *err);
/* Takes the packet's contents. Its times are in `tick`. */
usea_status usea_muxer_write(AVFormatContext *muxer, const AVStream *stream, AVPacket *packet,
                             AVRational tick, usea_error *err);
void usea_muxer_close(AVFormatContext *muxer);

#endif
