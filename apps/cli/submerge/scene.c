#include "../document.h"
#include "io/document/photo.h"
#include "settings.h"

#include <string.h>

static usea_photo_choices choices_of(const submerge_job *job) {
    return (usea_photo_choices){.scene = job->settings.scene,
                                .depth = job->settings.depth,
                                .preset = job->preset_chosen,
                                .lit_by = cli_given(job->call, "lit-by")};
}

static usea_status open_document(submerge_job *job, usea_error *err) {
    usea_context *context = job->call->context;
    if (job->settings.scene) return usea_document_open(context, job->settings.scene, &job->document, err);
    const char *text = job->scene_text ? job->scene_text : "";
    return usea_document_parse(context, text, strlen(text), job->settings.replay, &job->document, err);
}

usea_status submerge_open_scene(submerge_job *job, usea_error *err) {
    usea_scene scene;
    job->preset_chosen = cli_given(job->call, "preset");
    USEA_TRY(open_document(job, err));
    USEA_TRY(cli_document_override(job->call, job->document, err));
    USEA_TRY(cli_blame_call(job->call, submerge_draw(job, err)));
    USEA_TRY(cli_document_blame(job->call, usea_document_values(job->document, 0, &scene, err), err));
    if (job->scene_text) return USEA_OK;
    const usea_photo_choices given = choices_of(job);
    return cli_document_blame(
        job->call, usea_document_stage_photo(job->document, &job->settings.desc, &given, err), err);
}

usea_status submerge_fit_scene(submerge_job *job, const usea_format *source, const usea_format *target,
                               usea_error *err) {
    if (job->scene_text) return USEA_OK;
    const usea_photo_choices given = choices_of(job);
    const usea_image shape = {.width = source->width, .height = source->height, .sample = source->sample};
    const bool unbounded = target->sample == USEA_F32 || usea_is_hdr(&target->colors);
    const usea_status status =
        usea_document_fit_photo(job->document, &job->settings.desc, &given, &shape, unbounded, err);
    return cli_document_blame(job->call, status, err);
}
