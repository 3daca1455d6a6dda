/* A file or a pipe being read. Its first bytes are held, so that they can decide its format. */
#ifndef USEA_IO_INPUT_H
#define USEA_IO_INPUT_H

#include "base/context.h"
#include "io/decoder.h"

#include <stdatomic.h>

/* Starts zeroed; or with `held` alone, for bytes that are in memory already. */
typedef struct usea_input {
    usea_bytes held;
    usea_buffer store;
    bool more; /* What follows `held` is still to be read from `descriptor`. */
    int descriptor;
    int64_t size; /* Negative for a pipe. */
    int64_t position;
    atomic_bool abandoned; /* Ends a wait on a pipe, from another thread. */
} usea_input;

/* "-" is standard input. Messages leave the file's name to the caller. Close it also after a failure. */
usea_status usea_input_open(usea_context *context, const char *path, usea_input *input, usea_error *err);
usea_status usea_input_hold_all(usea_context *context, usea_input *input, usea_error *err);
/* Reads on from `position`. Gives the count, 0 at the end, or a negated errno. */
int64_t usea_input_read(usea_input *input, void *to, size_t count);
/* Negative where it is not known, and the input cannot seek. */
int64_t usea_input_size(const usea_input *input);
void usea_input_close(usea_context *context, usea_input *input);

#endif
