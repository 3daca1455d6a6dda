/* Screenshots and saved scenes. Each gets a new name in the working folder, and replaces nothing. */
#ifndef VIEWER_SAVING_H
#define VIEWER_SAVING_H

#include "subject.h"

enum { VIEWER_NAME_BYTES = 32 };

/* `picture` is 8-bit RGBA. */
usea_status viewer_save_picture(const cli_call *call, const usea_image *picture, bool opaque,
                                char name[VIEWER_NAME_BYTES], usea_error *err);
usea_status viewer_save_scene(const char *yaml, double time, char name[VIEWER_NAME_BYTES], usea_error *err);

#endif
