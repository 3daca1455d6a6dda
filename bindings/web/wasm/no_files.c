/* wasi-libc's snprintf and strtod link in stderr, for a complaint about long doubles, which the core never
 * uses. With these in place of the system's calls, the module needs no WASI. */
#include <wasi/api.h>

#define SYSTEM_CALL(name, ...) int32_t __imported_wasi_snapshot_preview1_##name(__VA_ARGS__)

SYSTEM_CALL(fd_close, int32_t file) {
    (void)file;
    return __WASI_ERRNO_BADF;
}

SYSTEM_CALL(fd_seek, int32_t file, int64_t offset, int32_t whence, int32_t result) {
    (void)file, (void)offset, (void)whence, (void)result;
    return __WASI_ERRNO_BADF;
}

SYSTEM_CALL(fd_write, int32_t file, int32_t pieces, int32_t count, int32_t result) {
    (void)file, (void)pieces, (void)count, (void)result;
    return __WASI_ERRNO_BADF;
}
