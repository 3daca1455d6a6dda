/* Carrying a clip's sound from a reader's thread to a writer's. Packets are copied where the container takes
 * them, and otherwise encoded again as AAC, or Opus in WebM. Times are seconds from the start of the clip. */
#ifndef USEA_IO_SOUND_H
#define USEA_IO_SOUND_H

#include "io/libav.h"

typedef struct usea_sound usea_sound;

/* Takes every audio track that has a decoder; leaves NULL if there is none. Destroy it also after a failure.
 */
usea_status usea_sound_create(const AVFormatContext *demuxer, usea_sound **sound, usea_error *err);
void usea_sound_destroy(usea_sound *sound);
/* Takes the packet's contents, if it is of one of those tracks. */
usea_status usea_sound_put(usea_sound *sound, AVPacket *packet, usea_error *err);
/* If no writer has been opened by now, packets are no longer kept. */
void usea_sound_settle(usea_sound *sound);
/* For a part of the clip. Sound before `start` is dropped, and the rest moves up to begin at 0. */
void usea_sound_start_at(usea_sound *sound, double start);
void usea_sound_end_at(usea_sound *sound, double end);

typedef struct usea_sound_writer usea_sound_writer;

/* Adds the tracks to `muxer`. It must come before the reading starts. Close it also after a failure. */
usea_status usea_sound_writer_open(usea_sound *sound, AVFormatContext *muxer, usea_sound_writer **writer,
                                   usea_error *err);
/* Writes what has been read, as far as `time` in the output. INFINITY writes all, and ends the tracks. */
usea_status usea_sound_write(usea_sound_writer *writer, double time, usea_error *err);
void usea_sound_writer_close(usea_sound_writer *writer);

#endif
