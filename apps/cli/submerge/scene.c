#include "../document.h"
#include "base/numbers.h"
#include "base/text.h"
#include "settings.h"
#include "submerge/presets.h"

#include <string.h>

/* Metres from the camera down to a floor that nobody placed. */
static const double floor_below = 1.5;

static usea_status read_values(const submerge_job *job, usea_scene *scene, usea_error *err) {
    return cli_document_blame(job->call, usea_document_values(job->document, 0, scene, err), err);
}

static bool is_in(const char *key, const char *section) {
    return section && !strncmp(key, section, strlen(section));
}

/* A floor, waves or a water of the user's own are taken whole, without what the preset would add. */
static usea_status apply_preset(const submerge_job *job, usea_error *err) {
    static const struct {
        const char *given, *left_out[2];
    } rules[] = {{"floor", {"floor."}},
                 {"surface.waves", {"surface."}},
                 {"water.type", {"water.", "look.haze"}},
                 {"water.scattering", {"water.", "look.haze"}},
                 {"water.spectrum", {"water.", "look.haze"}}};
    bool applies[USEA_COUNT(rules)];
    for (int i = 0; i < USEA_COUNT(rules); i++)
        applies[i] = usea_document_gives(job->document, rules[i].given);
    const usea_preset_key *entry = NULL;
    for (int i = 0; (entry = usea_preset_key_at(job->settings.desc.preset, job->settings.depth, i)); i++) {
        bool wanted = true;
        for (int j = 0; j < USEA_COUNT(rules); j++)
            wanted &= !applies[j] ||
                      !(is_in(entry->key, rules[j].left_out[0]) || is_in(entry->key, rules[j].left_out[1]));
        if (wanted) USEA_TRY(usea_document_set_default(job->document, entry->key, entry->value, err));
    }
    return USEA_OK;
}

static usea_status set_default_numbers(const submerge_job *job, const char *key, const double *values,
                                       int count, usea_error *err) {
    char text[128];
    usea_param_format(&(usea_param){.type = USEA_PARAM_NUMBER, .count = count},
                      (const double[4]){values[0], values[count / 2], values[count - 1]}, text);
    return usea_document_set_default(job->document, key, text, err);
}

/* Over a floor that the user placed, and so that --camera-depth has no need to move it. */
static usea_status place_camera(const submerge_job *job, usea_scene *scene, usea_error *err) {
    const double *at = scene->camera.position, floor_depth = scene->floor.depth,
                 asked = job->settings.desc.camera_depth;
    const double depth =
        isnan(asked) ? fmin(-at[2], fmax(floor_depth - floor_below, floor_depth / 2)) : asked;
    USEA_TRY(set_default_numbers(job, "camera.position", (const double[]){at[0], at[1], -depth}, 3, err));
    return read_values(job, scene, err);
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
    USEA_TRY(read_values(job, &scene, err));
    if (job->scene_text) return USEA_OK;
    const bool aimed = usea_document_gives(job->document, "camera.look_at"),
               floor_placed = usea_document_gives(job->document, "floor.depth");
    /* With a depth map, a scene file means what it means to `render`. */
    const bool preset = !job->settings.scene || !job->settings.depth || job->preset_chosen;
    if (preset) USEA_TRY(apply_preset(job, err));
    USEA_TRY(read_values(job, &scene, err));
    if (preset && floor_placed) USEA_TRY(place_camera(job, &scene, err));
    const double *at = scene.camera.position, floor_depth = floor_below - at[2];
    if (preset && !aimed)
        USEA_TRY(
            set_default_numbers(job, "camera.look_at", (const double[]){at[0], at[1] + 1, at[2]}, 3, err));
    if (!floor_placed && scene.floor.kind != USEA_FLOOR_NONE && at[2] < 0 &&
        (preset || scene.floor.depth <= -at[2]))
        USEA_TRY(set_default_numbers(job, "floor.depth", &floor_depth, 1, err));
    return USEA_OK;
}

usea_status submerge_fit_scene(submerge_job *job, const usea_format *source, const usea_format *target,
                               usea_error *err) {
    usea_scene scene;
    USEA_TRY(read_values(job, &scene, err));
    if (job->scene_text) return USEA_OK;
    submerge_settings *settings = &job->settings;
    const bool rendered =
        settings->scene && settings->depth && (source->sample == USEA_F32 || scene.object_count);
    if (rendered && !cli_given(job->call, "lit-by")) settings->desc.lit_by = USEA_LIT_BY_SCENE;
    if (target->sample == USEA_F32 || usea_is_hdr(&target->colors))
        USEA_TRY(usea_document_set_default(job->document, "look.tone", "linear", err));
    char size[64] = "";
    usea_append(size, sizeof size, "{width: %d, height: %d}", source->width, source->height);
    USEA_TRY(usea_document_set(job->document, "image", size, err));
    return read_values(job, &scene, err);
}
