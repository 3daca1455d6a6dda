/* One of a writer's outputs: the picture, or a layer that has files of its own. It converts each frame to
 * what the container stores, and opens and closes the files. Errors start with the file's name. */
#ifndef USEA_IO_TRACK_H
#define USEA_IO_TRACK_H

#include "io/encoder.h"

#define USEA_PICTURE_TRACK (-1)

/* Starts zeroed. */
typedef struct usea_track {
    int layer; /* Its place in the job's layers, or USEA_PICTURE_TRACK. */
    usea_encoder encoder;
    usea_recolor *recolor;
    usea_clip_frame converted; /* Has no pixels where frames are stored as they come. */
    usea_buffer profile;
    char path[PATH_MAX];
} usea_track;

/* Checks the whole job, and opens the first file. */
usea_status usea_track_open(usea_context *context, const usea_writer_desc *job,
                            const usea_container *container, int layer, usea_track *track, usea_error *err);
usea_status usea_track_write(usea_track *track, const usea_clip_frame *frame, usea_error *err);
/* Completes the open file, and then gives it its name. Two steps, so that a frame's files appear together. */
usea_status usea_track_end_file(usea_track *track, usea_error *err);
usea_status usea_track_commit_file(usea_track *track, usea_error *err);
void usea_track_close(usea_track *track);

#endif
