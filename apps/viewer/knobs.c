#include "knobs.h"

#include "base/numbers.h"
#include "base/text.h"
#include "scene/sections.h"

static const struct {
    usea_section_id section;
    const char *name;
    double step;
} knobs[VIEWER_KNOB_COUNT] = {
    [VIEWER_WATER] = {USEA_SECTION_WATER, "type", 1},
    [VIEWER_SUN_HEIGHT] = {USEA_SECTION_SUN, "elevation", 5},
    [VIEWER_SUN_AZIMUTH] = {USEA_SECTION_SUN, "azimuth", 10},
    [VIEWER_WIND] = {USEA_SECTION_WIND, "speed", 0.5},
    [VIEWER_WIDTH] = {USEA_SECTION_IMAGE, "width", 0},
    [VIEWER_HEIGHT] = {USEA_SECTION_IMAGE, "height", 0},
    [VIEWER_POSITION] = {USEA_SECTION_CAMERA, "position", 0},
    [VIEWER_LOOK_AT] = {USEA_SECTION_CAMERA, "look_at", 0},
};

/* Its offset is from the start of a scene. */
static usea_param param_of(viewer_knob knob) {
    const usea_section *section = &usea_sections[knobs[knob].section];
    usea_param param = *usea_params_find(section->table, knobs[knob].name);
    param.offset += section->offset;
    return param;
}

void viewer_step(const usea_param *param, void *desc, double step, double steps) {
    double values[4];
    usea_param_read(param, desc, values);
    const double moved = values[0] + step * steps, choices = param->max + 1;
    values[0] = param->choices ? moved - choices * floor(moved / choices)
                               : usea_clamp(round(moved * 1e3) / 1e3, param->min, param->max);
    usea_param_write(param, desc, values, 1, NULL);
}

void viewer_knob_turn(viewer_knob knob, double steps, usea_scene *scene) {
    const usea_param param = param_of(knob);
    viewer_step(&param, scene, knobs[knob].step, steps);
    if (knob == VIEWER_SUN_AZIMUTH) scene->sun.azimuth = remainder(scene->sun.azimuth, 360);
}

void viewer_knob_keep(viewer_knob knob, const usea_scene *scene, viewer_changes *changes) {
    const usea_param param = param_of(knob);
    double values[4];
    usea_param_read(&param, scene, values);
    usea_param_write(&param, &changes->values, values, param.count, NULL);
    changes->made[knob] = true;
}

void viewer_changes_yield(viewer_changes *changes, const usea_scene *before, const usea_scene *after) {
    for (viewer_knob knob = 0; knob < VIEWER_KNOB_COUNT; knob++) {
        const usea_param param = param_of(knob);
        double was[4], is[4];
        usea_param_read(&param, before, was);
        usea_param_read(&param, after, is);
        for (int i = 0; i < param.count; i++)
            if (was[i] != is[i] && knobs[knob].section != USEA_SECTION_IMAGE) changes->made[knob] = false;
    }
    /* The camera goes back whole. */
    bool *made = changes->made;
    made[VIEWER_POSITION] = made[VIEWER_LOOK_AT] = made[VIEWER_POSITION] && made[VIEWER_LOOK_AT];
}

/* A vector is set a number at a time, since a longer key in a --set would win over the whole. */
static usea_status apply(viewer_knob knob, const usea_scene *scene, usea_document *document,
                         usea_error *err) {
    const usea_param param = param_of(knob);
    usea_param one = param;
    one.count = 1;
    double values[4];
    usea_param_read(&param, scene, values);
    for (int i = 0; i < param.count; i++) {
        char key[64] = "", text[128];
        usea_append(key, sizeof key, "%s.%s", usea_sections[knobs[knob].section].table->name, param.name);
        if (param.count > 1) usea_append(key, sizeof key, ".%d", i);
        usea_param_format(&one, (const double[4]){values[i]}, text);
        USEA_TRY(usea_document_set(document, key, text, err));
    }
    return USEA_OK;
}

usea_status viewer_changes_apply(const viewer_changes *changes, usea_document *document, usea_error *err) {
    for (viewer_knob knob = 0; knob < VIEWER_KNOB_COUNT; knob++)
        if (changes->made[knob]) USEA_TRY(apply(knob, &changes->values, document, err));
    return USEA_OK;
}
