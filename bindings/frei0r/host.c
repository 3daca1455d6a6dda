#include "host.h"

#include "base/numbers.h"

#include <dlfcn.h>
#include <malloc.h>
#include <string.h>

/* FFmpeg 5.1, whose libavfilter is 8.44, pads rows to 16 pixels where frei0r allows no padding. */
enum { PADDING_AVFILTER = 8 << 8 | 44, PADDED_PIXELS = 16 };

static bool pads_rows(const char *path) {
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) return false;
    unsigned (*version)(void) = dlsym(library, "avfilter_version");
    const bool pads = version && version() >> 8 == PADDING_AVFILTER;
    dlclose(library);
    return pads;
}

plugin_host plugin_host_at(const void *caller) {
    Dl_info found;
    if (!dladdr(caller, &found) || !found.dli_fname) return (plugin_host){UNIT_AUTO, false};
    const char *slash = strrchr(found.dli_fname, '/'), *file = slash ? slash + 1 : found.dli_fname;
    if (strstr(file, "avfilter") || strstr(file, "ffmpeg"))
        return (plugin_host){UNIT_MILLISECONDS, pads_rows(found.dli_fname)};
    return (plugin_host){strstr(file, "libmlt") ? UNIT_SECONDS : UNIT_AUTO, false};
}

/* That FFmpeg's target is the start of a block from malloc. Its size is asked, so that a build that has been
 * mended is not written past its end. */
ptrdiff_t plugin_host_stride(const plugin_host *host, const usea_image *target) {
    const ptrdiff_t padded = (ptrdiff_t)usea_ceil_div(target->width, PADDED_PIXELS) * PADDED_PIXELS * 4;
    const bool fits =
        host->pads_rows && malloc_usable_size(target->pixels) >= (size_t)(padded * target->height);
    return fits ? padded : target->stride;
}
