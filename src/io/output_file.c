#include "io/output_file.h"

#include "base/error.h"
#include "io/names.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static usea_status cannot_write(int code, usea_error *err) {
    return usea_fail(err, USEA_ERR_SYSTEM, "cannot write: %s", strerror(code));
}

/* The path of `leaf` in the target's folder. */
static void name_beside(const usea_output_file *file, const char *leaf, char path[PATH_MAX]) {
    const char *slash = strrchr(file->target, '/');
    snprintf(path, PATH_MAX, "%.*s%s", slash ? (int)(slash + 1 - file->target) : 0, file->target, leaf);
}

static void name_draft(usea_output_file *file) {
    static atomic_uint drafts;
    char leaf[64];
    snprintf(leaf, sizeof leaf, ".undersea-%ld-%u.part", (long)getpid(), atomic_fetch_add(&drafts, 1));
    name_beside(file, leaf, file->draft);
}

static int open_draft(usea_output_file *file) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    name_beside(file, ".", folder);
    /* Only /proc can give such a file a name. */
    const int nameless =
        access("/proc/self/fd", X_OK) == 0 ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666) : -1;
    if (nameless >= 0) return nameless;
#endif
    int named = -1;
    do {
        name_draft(file);
        named = open(file->draft, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    } while (named < 0 && errno == EEXIST);
    return named;
}

/* The new file takes the place, and the permissions, of the one that `path` leads to. */
static int open_replacement(const char *path, const struct stat *old, usea_output_file *file) {
    if (access(path, W_OK) != 0 || !realpath(path, file->target)) return -1;
    const int descriptor = open_draft(file);
    if (descriptor >= 0) fchmod(descriptor, old->st_mode & 0777); /* Some file systems have no modes. */
    return descriptor;
}

static int open_descriptor(const char *path, usea_output_file *file) {
    if (usea_name_is_stream(path)) return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT) return -1;
    if (exists && !S_ISREG(old.st_mode)) return open(path, O_WRONLY | O_CLOEXEC);
    file->seekable = true;
    if (exists) return open_replacement(path, &old, file);
    snprintf(file->target, sizeof file->target, "%s", path);
    return open_draft(file);
}

usea_status usea_output_file_open(const char *path, usea_output_file *file, usea_error *err) {
    *file = (usea_output_file){0};
    file->descriptor = open_descriptor(path, file);
    file->open = file->descriptor >= 0;
    if (file->open) return USEA_OK;
    return errno == ENOENT ? usea_fail(err, USEA_ERR_SYSTEM, "cannot write: its folder does not exist")
                           : cannot_write(errno, err);
}

void usea_output_file_write_at(usea_output_file *file, int64_t offset, const void *bytes, size_t count) {
    for (size_t done = 0; done < count && !file->error;) {
        const char *rest = (const char *)bytes + done;
        const ssize_t written = file->seekable
                                    ? pwrite(file->descriptor, rest, count - done, offset + (off_t)done)
                                    : write(file->descriptor, rest, count - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            file->error = errno;
    }
    if (offset + (int64_t)count > file->size) file->size = offset + (int64_t)count;
}

void usea_output_file_append(usea_output_file *file, const void *bytes, size_t count) {
    usea_output_file_write_at(file, file->size, bytes, count);
}

usea_status usea_output_file_status(const usea_output_file *file, usea_error *err) {
    return file->error ? cannot_write(file->error, err) : USEA_OK;
}

/* A link cannot replace a file, so where there is one the draft gets a name of its own first. */
static int link_nameless(usea_output_file *file) {
    char self[64];
    snprintf(self, sizeof self, "/proc/self/fd/%d", file->descriptor);
    for (const char *name = file->target; linkat(AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW) != 0;
         name = file->draft) {
        if (errno != EEXIST) return errno;
        name_draft(file);
    }
    return 0;
}

usea_status usea_output_file_commit(usea_output_file *file, usea_error *err) {
    if (!file->error && file->seekable && !file->draft[0]) file->error = link_nameless(file);
    /* Network file systems report a full disk only now. */
    if (close(file->descriptor) != 0 && !file->error) file->error = errno;
    file->open = false;
    if (!file->error && file->draft[0] && rename(file->draft, file->target) != 0) file->error = errno;
    if (file->error && file->draft[0]) unlink(file->draft);
    return usea_output_file_status(file, err);
}

void usea_output_file_discard(usea_output_file *file) {
    if (!file->open) return;
    close(file->descriptor);
    if (file->draft[0]) unlink(file->draft);
    file->open = false;
}
