#include "effect.h"

static usea_status create(usea_context *context, void **state, usea_error *err) {
    usea_effects *effects = NULL;
    const usea_status status = usea_effects_create(context, &effects, err);
    *state = effects;
    return status;
}

static void destroy(void *state) {
    usea_effects_destroy(state);
}

static usea_status apply(void *state, const plugin_job *job, usea_error *err) {
    return usea_warp(state, job->desc, job->time, &job->frame, err);
}

const plugin_effect the_effect = {
    .name = "Undersea warp",
    .explanation = "Wobbles the picture, as if seen through water",
    .params = &usea_warp_params,
    .create = create,
    .destroy = destroy,
    .apply = apply,
};
