#include "io/document/photo.h"

#include "base/error.h"
#include "base/text.h"
#include "submerge/presets.h"
#include "submerge/rivals.h"

/* Metres from the camera down to a floor that nobody placed. */
static const double floor_below = 1.5;

static bool gives(const void *document, const char *key) {
    return usea_document_gives(document, key);
}

static usea_status apply_preset(usea_document *document, usea_setting preset, bool with_depth,
                                usea_error *err) {
    const unsigned rivals = usea_preset_rivals(gives, document);
    const usea_preset_key *entry = NULL;
    for (int i = 0; (entry = usea_preset_key_at(preset, with_depth, i)); i++)
        if (!usea_preset_yields(entry->key, rivals))
            USEA_TRY(usea_document_set_default(document, entry->key, entry->value, err));
    return USEA_OK;
}

static usea_status set_default_numbers(usea_document *document, const char *key, const double *values,
                                       int count, usea_error *err) {
    char text[128];
    usea_param_format(&(usea_param){.type = USEA_PARAM_NUMBER, .count = count},
                      (const double[4]){values[0], values[count / 2], values[count - 1]}, text);
    return usea_document_set_default(document, key, text, err);
}

/* Over a floor that the user placed, and so that `camera_depth` has no need to move it. */
static usea_status place_camera(usea_document *document, double asked, usea_scene *scene, usea_error *err) {
    const double *at = scene->camera.position, floor_depth = scene->floor.depth;
    const double depth =
        isnan(asked) ? fmin(-at[2], fmax(floor_depth - floor_below, floor_depth / 2)) : asked;
    USEA_TRY(
        set_default_numbers(document, "camera.position", (const double[]){at[0], at[1], -depth}, 3, err));
    return usea_document_values(document, 0, scene, err);
}

usea_status usea_document_stage_photo(usea_document *document, const usea_submerge_desc *desc,
                                      const usea_photo_choices *given, usea_error *err) {
    usea_scene scene;
    USEA_TRY(usea_document_values(document, 0, &scene, err));
    const bool aimed = usea_document_gives(document, "camera.look_at"),
               floor_placed = usea_document_gives(document, "floor.depth");
    /* With a depth map, a scene file means what it means to `render`. */
    const bool preset = !given->scene || !given->depth || given->preset;
    if (preset) USEA_TRY(apply_preset(document, desc->preset, given->depth, err));
    USEA_TRY(usea_document_values(document, 0, &scene, err));
    if (preset && floor_placed) USEA_TRY(place_camera(document, desc->camera_depth, &scene, err));
    const double *at = scene.camera.position, floor_depth = floor_below - at[2];
    if (preset && !aimed)
        USEA_TRY(set_default_numbers(document, "camera.look_at", (const double[]){at[0], at[1] + 1, at[2]}, 3,
                                     err));
    if (!floor_placed && scene.floor.kind != USEA_FLOOR_NONE && at[2] < 0 &&
        (preset || scene.floor.depth <= -at[2]))
        USEA_TRY(set_default_numbers(document, "floor.depth", &floor_depth, 1, err));
    return USEA_OK;
}

usea_status usea_document_fit_photo(usea_document *document, usea_submerge_desc *desc,
                                    const usea_photo_choices *given, const usea_image *source, bool unbounded,
                                    usea_error *err) {
    usea_scene scene;
    USEA_TRY(usea_document_values(document, 0, &scene, err));
    const bool rendered = given->scene && given->depth && (source->sample == USEA_F32 || scene.object_count);
    if (rendered && !given->lit_by) desc->lit_by = USEA_LIT_BY_SCENE;
    if (unbounded) USEA_TRY(usea_document_set_default(document, "look.tone", "linear", err));
    char size[64] = "";
    usea_append(size, sizeof size, "{width: %d, height: %d}", source->width, source->height);
    USEA_TRY(usea_document_set(document, "image", size, err));
    return usea_document_values(document, 0, &scene, err);
}
