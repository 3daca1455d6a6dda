#include "base/error.h"
#include "base/text.h"
#include "effect.h"

static bool is_drop(const char *name) {
    return usea_same_name(name, "drop");
}

static usea_status create(usea_context *context, void **state, usea_error *err) {
    usea_pond *pond = NULL;
    const usea_status status = usea_pond_create(context, &pond, err);
    *state = pond;
    return status;
}

static void destroy(void *state) {
    usea_pond_destroy(state);
}

static usea_status place_drops(usea_pond *pond, const plugin_job *job, usea_error *err) {
    static const usea_param place_and_time = {
        .name = "drop", .type = USEA_PARAM_NUMBER, .count = 3, .min = -1e9, .max = 1e9, .unit = ""};
    usea_pond_forget_drops(pond, job->desc, INFINITY);
    for (int i = 0; i < job->extra_count; i++) {
        double values[4];
        USEA_TRY(usea_param_parse(&place_and_time, job->extras[i].value, values, err));
        USEA_TRY(usea_pond_add_drop(pond, &(usea_drop){values[0], values[1], values[2], 1}, err));
    }
    return USEA_OK;
}

static usea_status apply(void *state, const plugin_job *job, usea_error *err) {
    if (job->extras_changed) USEA_TRY(place_drops(state, job, err));
    return usea_ripple(state, job->desc, job->time, &job->frame, err);
}

const plugin_effect the_effect = {
    .name = "Undersea ripple",
    .explanation = "Turns the picture into a pond, with waves and drops",
    .params = &usea_ripple_params,
    .is_extra = is_drop,
    .create = create,
    .destroy = destroy,
    .apply = apply,
};
