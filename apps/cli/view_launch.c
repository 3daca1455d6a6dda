/* Hands `undersea view` over to the program that links SDL. */
#include "apps/cli/view_folder.h"
#include "base/numbers.h"
#include "base/text.h"
#include "view.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From this program's folder: once installed, and in the build folder. */
static const char *const places[] = {CLI_VIEWER_FOLDER, "apps/viewer"};

usea_status cli_view(cli_call *call, void *settings, usea_error *err) {
    (void)settings;
    char folder[PATH_MAX];
    if (!realpath("/proc/self/exe", folder))
        return usea_fail(err, USEA_ERR_SYSTEM, "/proc/self/exe: %s", strerror(errno));
    const int length = (int)(strrchr(folder, '/') - folder);
    for (int i = 0; i < USEA_COUNT(places); i++) {
        char path[PATH_MAX] = "";
        usea_append(path, sizeof path, "%.*s/%s/undersea-view", length, folder, places[i]);
        execv(path, call->argv);
        if (errno != ENOENT) return usea_fail(err, USEA_ERR_SYSTEM, "%.400s: %s", path, strerror(errno));
    }
    return usea_fail(
        err, USEA_ERR_SYSTEM,
        "%.*s/%s/undersea-view is missing: it is built only where SDL2 and SDL2_ttf are installed",
        usea_imin(length, 400), folder, places[0]);
}
