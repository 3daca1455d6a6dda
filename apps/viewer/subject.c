#include "subject.h"

#include "effects.h"
#include "io/names.h"
#include "scene.h"

#include <sys/stat.h>

usea_size viewer_fit(usea_size shape, usea_size room) {
    const double zoom = fmin((double)room.width / shape.width, (double)room.height / shape.height);
    return (usea_size){(int)fmax(round(shape.width * zoom), 1), (int)fmax(round(shape.height * zoom), 1)};
}

static bool is_stream(const char *path) {
    struct stat file;
    return usea_name_is_stream(path) ||
           (stat(path, &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode));
}

static bool has_media_name(const cli_call *call, const char *path) {
    usea_output_traits traits;
    return usea_output_inspect(path, &call->shared.output_options, &traits, NULL) == USEA_OK;
}

/* Pictures and clips are known by their content, and what is neither is taken for a scene. */
usea_status viewer_open(cli_call *call, const view_settings *settings, viewer_subject **subject,
                        usea_error *err) {
    const char *path = call->operands.count ? call->operands.items[0] : NULL;
    if (path && is_stream(path))
        return cli_wrong_call(call, err, "%.400s: view needs a file that it can read again, and not a stream",
                              usea_input_name(path));
    if (path) {
        viewer_footage footage;
        const usea_status status = viewer_footage_open(call, path, &footage, err);
        if (status == USEA_OK) return viewer_open_effects(call, settings, &footage, subject, err);
        if (has_media_name(call, path)) return status;
    }
    USEA_TRY(viewer_open_scene(call, path, settings->time, subject, err));
    if (!cli_given(call, "effect") && !settings->preset) return USEA_OK;
    return cli_wrong_call(call, err,
                          "--effect and --preset are for a picture or a clip, and not for a scene");
}
