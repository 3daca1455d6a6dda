/* Reading depth maps: their numbers as they are stored, with no colour conversion. */
#ifndef USEA_IO_DEPTH_H
#define USEA_IO_DEPTH_H

#include "io/reader.h"

typedef struct usea_depth_reader usea_depth_reader;

/* `path` is one map, a numbered sequence or a video, and must outlive the reader. The maps are for `clip`,
 * and are turned upright as it was, unless they say their own way up. Errors start with the file's name. */
usea_status usea_depth_open(usea_context *context, const char *path, const usea_clip *clip,
                            usea_depth_reader **reader, usea_error *err);
/* Lends the map for the clip's frame `index` until the next call. `index` must not fall. */
usea_status usea_depth_at(usea_depth_reader *reader, int64_t index, usea_image *map, usea_error *err);
void usea_depth_destroy(usea_depth_reader *reader);

#endif
