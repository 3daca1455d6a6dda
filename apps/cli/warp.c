#include "pipeline.h"

typedef struct warp_run {
    const usea_warp_desc *desc;
    usea_effects *effects;
} warp_run;

static usea_status apply(void *state, double time, const usea_frame *frame, usea_error *err) {
    const warp_run *warp = state;
    return usea_warp(warp->effects, warp->desc, time, frame, err);
}

static usea_status run(cli_call *call, void *settings, usea_error *err) {
    warp_run warp = {.desc = settings};
    USEA_TRY(usea_effects_create(call->context, &warp.effects, err));
    const cli_effect effect = {.state = &warp,
                               .strength = warp.desc->strength,
                               .period = usea_warp_period(warp.desc),
                               .takes_planes = true,
                               .apply = apply};
    const usea_status status = cli_run_pipeline(call, call->operands.items[0], &effect, err);
    usea_effects_destroy(warp.effects);
    return status;
}

const cli_command cli_warp_command = {
    .name = "warp",
    .operands = "IN",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "wobble a photo or a video, as if seen through water",
    .details = CLI_PIPELINE_DETAILS,
    .examples =
        (const char *const[]){"photo.jpg -o loop.gif", "clip.mp4 --amplitude 12 --waves 2 -o wavy.mp4", NULL},
    .shared = CLI_PIPELINE_OPTIONS,
    .settings_size = sizeof(usea_warp_desc),
    .params = &usea_warp_params,
    .run = run,
};
