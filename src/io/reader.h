/* Reading a picture, an animation, a video or a numbered sequence as upright frames, a few ahead of the
 * caller on a thread of its own. The content decides the format, and nothing is opened but the named file or
 * sequence. */
#ifndef USEA_IO_READER_H
#define USEA_IO_READER_H

#include "io/frame.h"

typedef struct usea_sound usea_sound;

typedef struct usea_clip {
    usea_format format; /* Interleaved. Where it has `yuv` and no alpha, frames can be had planar instead. */
    usea_clock clock;
    bool still;
    int orientation;     /* As EXIF numbers it: what has been applied to make the frames upright. */
    int64_t frame_count; /* An estimate; 0 where there is none. */
    usea_sound *sound;   /* For a writer; NULL where there is none. */
} usea_clip;

typedef struct usea_reader usea_reader;

/* `path` is a file, "-" for standard input, or failing those a name with `%04d`. `clock` times a sequence.
 * Both must outlive the reader. Errors start with the file's name. */
usea_status usea_reader_open(usea_context *context, const char *path, const usea_clock *clock,
                             usea_reader **reader, usea_error *err);
const usea_clip *usea_reader_clip(const usea_reader *reader);
/* For an output that holds no profile: converts an RGB still that has one now, and not in each frame. */
usea_status usea_reader_apply_profile(usea_reader *reader, usea_error *err);
/* Starts decoding, to the clip's format or its planar form, at any size. Open a writer for the sound first.
 */
usea_status usea_reader_start(usea_reader *reader, const usea_format *format, usea_error *err);
/* Lends the next frame until the next call; NULL after the last. Times run from the start of the clip. */
usea_status usea_reader_next(usea_reader *reader, const usea_clip_frame **frame, usea_error *err);
/* Lends the frame that shows at `seconds`, which must not fall from one call to the next; after the end, the
 * last frame. */
usea_status usea_reader_at(usea_reader *reader, double seconds, const usea_clip_frame **frame,
                           usea_error *err);
/* Whether the clip is over at `seconds`, given the frame lent for that time. A still never is. */
bool usea_reader_is_past(const usea_reader *reader, const usea_clip_frame *frame, double seconds);
void usea_reader_destroy(usea_reader *reader);

#endif
