#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "effect.h"
#include "scene/sections.h"
#include "submerge/presets.h"
#include "submerge/rivals.h"

#include <string.h>
#include <undersea/submerge.h>

/* The section of a key such as "water.type", or NULL. The camera and the floor are placed by controls. */
static const usea_section *section_of(const char *key, const char **name) {
    static const usea_section_id offered[] = {USEA_SECTION_SUN,     USEA_SECTION_SKY,  USEA_SECTION_WATER,
                                              USEA_SECTION_SURFACE, USEA_SECTION_WIND, USEA_SECTION_PARTICLES,
                                              USEA_SECTION_LOOK};
    const char *dot = strrchr(key, '.');
    *name = dot ? dot + 1 : key;
    if (!dot) return usea_params_find(&usea_scene_params, key) ? &usea_sections[USEA_SECTION_SCENE] : NULL;
    char prefix[64] = "";
    usea_append(prefix, sizeof prefix, "%.*s", (int)(dot - key), key);
    for (int i = 0; i < USEA_COUNT(offered); i++)
        if (usea_same_name(usea_sections[offered[i]].table->name, prefix)) return &usea_sections[offered[i]];
    return NULL;
}

static bool is_scene_key(const char *key) {
    const char *name = NULL;
    return section_of(key, &name);
}

static usea_status create(usea_context *context, void **state, usea_error *err) {
    usea_submerger *submerger = NULL;
    const usea_status status = usea_submerger_create(context, &submerger, err);
    *state = submerger;
    return status;
}

static void destroy(void *state) {
    usea_submerger_destroy(state);
}

static bool gives(const void *user, const char *key) {
    const plugin_job *job = user;
    for (int i = 0; i < job->extra_count; i++)
        if (usea_same_name(job->extras[i].name, key)) return true;
    return false;
}

static void start_from_preset(const plugin_job *job, usea_setting preset, usea_scene *scene) {
    usea_submerge_scene(preset, false, scene);
    const unsigned rivals = usea_preset_rivals(gives, job);
    const usea_preset_key *entry = NULL;
    for (int i = 0; (entry = usea_preset_key_at(preset, false, i)); i++) {
        const char *name = NULL;
        const usea_section *section = section_of(entry->key, &name);
        if (!section || !usea_preset_yields(entry->key, rivals)) continue;
        const usea_param *param = usea_params_find(section->table, name);
        usea_param_write(param, (char *)scene + section->offset, param->initial, param->count, NULL);
    }
}

static usea_status apply(void *state, const plugin_job *job, usea_error *err) {
    const usea_submerge_desc *desc = job->desc;
    usea_scene scene;
    start_from_preset(job, desc->preset, &scene);
    for (const plugin_setting *key = job->extras; key < job->extras + job->extra_count; key++) {
        const char *name = NULL;
        const usea_section *section = section_of(key->name, &name);
        USEA_TRY(usea_params_set(section->table, (char *)&scene + section->offset, name, key->value, err));
    }
    const usea_submerge_frame frame = {.source = job->frame.source, .target = job->frame.target};
    return usea_submerge(state, desc, &scene, job->time, &frame, err);
}

const plugin_effect the_effect = {
    .name = "Undersea",
    .explanation = "Puts the picture under water, with haze, caustics and light shafts",
    .params = &usea_submerge_params,
    .unused = (const char *const[]){"depth_kind", "depth_scale", "lit_by", NULL},
    .is_extra = is_scene_key,
    .create = create,
    .destroy = destroy,
    .apply = apply,
};
