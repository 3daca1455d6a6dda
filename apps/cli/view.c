/* undersea view: a live window. */
#include "view.h"

#include "base/params.h"

static const char *const effects[] = {"warp", "ripple", "submerge", NULL};
static const usea_param params[] = {
    USEA_CHOICE(view_settings, effect, effects, "what a picture or a clip starts with",
                .initial = {VIEW_SUBMERGE}),
    USEA_NUMBER(view_settings, time, 0, 1e9, "s", "where the clock starts", .initial = {0}),
    USEA_NUMBER(view_settings, fps, 1, 240, "", "the frame rate to hold", .initial = {30}),
    USEA_BOOL(view_settings, paused, "start with the clock stopped", .initial = {false}),
};
static const usea_param_table view_params = USEA_TABLE("view", view_settings, params);

static const cli_option options[] = {
    {"preset", CLI_TEXT, offsetof(view_settings, preset), "NAME", "the first preset of submerge"},
    {0},
};

const cli_command cli_view_command = {
    .name = "view",
    .operands = "[SCENE or IN]",
    .max_operands = 1,
    .summary = "swim through a scene, or try the effects on a picture, in a live window",
    .details =
        "SCENE is as for render, and is read again when its files change. IN is a picture, a video or a "
        "sequence. The window lists its keys. --size is the window's. Screenshots and saved scenes go "
        "to the working folder, under new names.",
    .examples = (const char *const[]){"pool", "photo.jpg --effect ripple", NULL},
    .shared = CLI_SIZE | CLI_SEED | CLI_SET | CLI_QUALITY,
    .settings_size = sizeof(view_settings),
    .params = &view_params,
    .options = options,
    .run = cli_view,
};
