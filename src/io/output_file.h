/* A file that gets its name only when it is whole. Where the file system allows, it has no name at all until
 * then, so that even a kill leaves nothing behind. Pipes and devices are written directly. */
#ifndef USEA_IO_OUTPUT_FILE_H
#define USEA_IO_OUTPUT_FILE_H

#include <limits.h>
#include <undersea/base.h>

/* Starts zeroed. */
typedef struct usea_output_file {
    bool open;
    bool seekable; /* False for what is written directly. */
    int descriptor;
    int error; /* The errno of the first write that failed. Later writes do nothing. */
    int64_t size;
    char target[PATH_MAX], draft[PATH_MAX]; /* The draft's name is empty while it has none. */
} usea_output_file;

/* "-" is standard output. Messages leave the file's name to the caller. */
usea_status usea_output_file_open(const char *path, usea_output_file *file, usea_error *err);
void usea_output_file_append(usea_output_file *file, const void *bytes, size_t count);
/* `offset` is ignored where the file is not seekable. */
void usea_output_file_write_at(usea_output_file *file, int64_t offset, const void *bytes, size_t count);
/* Reports `error`. */
usea_status usea_output_file_status(const usea_output_file *file, usea_error *err);
/* Puts the file in its place, and closes it. */
usea_status usea_output_file_commit(usea_output_file *file, usea_error *err);
/* Drops the file, if it is still open. */
void usea_output_file_discard(usea_output_file *file);

#endif
