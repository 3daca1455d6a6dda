#include "io/input.h"

#include "io/names.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_BYTES = 1 << 16, POLL_MS = 100 };
#define LARGEST_HELD ((size_t)5 << 30) /* The largest picture, as four floats a pixel, and some more. */

static usea_status cannot_read(int code, usea_error *err) {
    return usea_fail(err, USEA_ERR_SYSTEM, "cannot read: %s", strerror(code));
}

static int64_t read_at(usea_input *input, int64_t offset, void *to, size_t count) {
    struct pollfd waiting = {.fd = input->descriptor, .events = POLLIN};
    while (input->size < 0 && poll(&waiting, 1, POLL_MS) == 0)
        if (input->abandoned) return -ECANCELED;
    const ssize_t got =
        input->size < 0 ? read(input->descriptor, to, count) : pread(input->descriptor, to, count, offset);
    return got < 0 ? -errno : got;
}

/* Reads until `wanted` bytes are held, or all that there are. */
static usea_status hold(usea_context *context, usea_input *input, size_t wanted, usea_error *err) {
    if (wanted > LARGEST_HELD) return usea_fail(err, USEA_ERR_LIMIT, "the file is too large for a picture");
    usea_buffer store = {0};
    uint8_t *bytes = usea_reserve(context, &store, wanted);
    if (!bytes) return usea_out_of_memory(err);
    if (input->held.size) memcpy(bytes, input->held.data, input->held.size);
    usea_buffer_free(context, &input->store);
    input->store = store;
    input->held.data = bytes;
    while (input->more && input->held.size < wanted) {
        const size_t size = input->held.size;
        const int64_t got = read_at(input, (int64_t)size, bytes + size, wanted - size);
        if (got < 0) return cannot_read((int)-got, err);
        input->held.size += (size_t)got;
        input->more = got > 0;
    }
    if (!input->more) close(input->descriptor);
    return USEA_OK;
}

usea_status usea_input_open(usea_context *context, const char *path, usea_input *input, usea_error *err) {
    if (usea_name_is_stream(path) && isatty(STDIN_FILENO))
        return usea_fail(err, USEA_ERR_SYSTEM, "this is a terminal; pipe a picture or a video in");
    input->descriptor = usea_name_is_stream(path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                  : open(path, O_RDONLY | O_CLOEXEC);
    input->more = input->descriptor >= 0;
    struct stat file;
    if (!input->more || fstat(input->descriptor, &file) != 0) return cannot_read(errno, err);
    input->size = S_ISREG(file.st_mode) ? file.st_size : -1;
    USEA_TRY(hold(context, input, HEAD_BYTES, err));
    return input->held.size ? USEA_OK : usea_fail(err, USEA_ERR_FORMAT, "the file is empty");
}

usea_status usea_input_hold_all(usea_context *context, usea_input *input, usea_error *err) {
    while (input->more) {
        const size_t size = input->held.size;
        USEA_TRY(
            hold(context, input, input->size >= (int64_t)size ? (size_t)input->size + 1 : 2 * size, err));
    }
    return USEA_OK;
}

int64_t usea_input_read(usea_input *input, void *to, size_t count) {
    int64_t got = (int64_t)input->held.size - input->position;
    if (got > 0) {
        got = got < (int64_t)count ? got : (int64_t)count;
        memcpy(to, input->held.data + input->position, (size_t)got);
    } else {
        got = input->more ? read_at(input, input->position, to, count) : 0;
    }
    if (got > 0) input->position += got;
    return got;
}

int64_t usea_input_size(const usea_input *input) {
    return input->more ? input->size : (int64_t)input->held.size;
}

void usea_input_close(usea_context *context, usea_input *input) {
    if (input->more) close(input->descriptor);
    usea_buffer_free(context, &input->store);
    *input = (usea_input){0};
}
