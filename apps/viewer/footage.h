/* A picture, or a clip that goes round and round, as 8-bit sRGB with alpha at any size. */
#ifndef VIEWER_FOOTAGE_H
#define VIEWER_FOOTAGE_H

#include "io/reader.h"
#include "subject.h"

typedef struct viewer_footage {
    usea_context *context;
    const char *path;
    usea_clock sequence_clock;
    usea_reader *reader; /* NULL once a still has been read, and between laps. */
    bool still, opaque, started;
    usea_size size;
    usea_recolor *recolor;
    usea_clip_frame whole, shrunk;
    struct SwsContext *scaler;
    int64_t number, shrunk_number; /* Of the frames that those two hold; -1 for none. */
    double lap_start;              /* Seconds on the window's clock. */
    double time;                   /* When the frame began; for a still, the time asked for. */
    double waited;                 /* Seconds that the last call spent reading. */
} viewer_footage;

/* After a failure there is nothing to close. */
usea_status viewer_footage_open(const cli_call *call, const char *path, viewer_footage *footage,
                                usea_error *err);
/* Lends the frame that shows at `time`, which must not fall, until the next call. */
usea_status viewer_footage_at(viewer_footage *footage, double time, usea_size size, usea_image *frame,
                              usea_error *err);
void viewer_footage_close(viewer_footage *footage);

#endif
