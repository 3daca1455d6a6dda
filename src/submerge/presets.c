#include "submerge/presets.h"

#include "base/numbers.h"
#include "scene/sections.h"

#include <string.h>

/* Each list ends with a NULL key. */
#define KEYS(...) ((const usea_preset_key[]){__VA_ARGS__, {0}})

/* The place, and then the artistic gains that only a picture with no depth map gets. */
typedef struct preset_keys {
    const usea_preset_key *place, *art;
} preset_keys;

static const preset_keys common = {
    KEYS({"camera.fov", "60"}, {"floor.kind", "plain"}, {"surface.loop", "8"}, {"sun.elevation", "70"},
         {"sun.azimuth", "200"}, {"look.exposure", "0.3"}),
    KEYS({"sun.elevation", "58"}, {"sun.azimuth", "105"}, {"look.exposure", "-0.2"}, {"look.warp", "0.25"},
         {"look.shaft_contrast", "8"}, {"particles.density", "40"})};

static const preset_keys presets[] = {
    [USEA_SETTING_POOL] = {KEYS({"water.type", "pool"}, {"camera.position", "[0, 0, -2.5]"},
                                {"camera.look_at", "[0, 1, -2.5]"}, {"floor.depth", "4"},
                                {"floor.albedo", "[0.5, 0.7, 0.8]"}),
                           KEYS({"particles.density", "8"})},
    [USEA_SETTING_TROPICAL] = {KEYS({"water.type", "IB"}, {"camera.position", "[0, 0, -4]"},
                                    {"camera.look_at", "[0, 1, -4]"}, {"floor.depth", "5.5"}),
                               KEYS({"look.haze", "1.5"})},
    [USEA_SETTING_OCEAN] = {KEYS({"water.type", "IA"}, {"camera.position", "[0, 0, -9]"},
                                 {"camera.look_at", "[0, 1, -9]"}, {"floor.kind", "none"}),
                            KEYS({"look.haze", "2"})},
    [USEA_SETTING_LAKE] = {KEYS({"water.type", "3C"}, {"camera.position", "[0, 0, -3]"},
                                {"camera.look_at", "[0, 1, -3]"}, {"floor.depth", "4.5"}),
                           KEYS({"look.haze", "1"})},
    [USEA_SETTING_DEEP] = {KEYS({"water.type", "IB"}, {"camera.position", "[0, 0, -25]"},
                                {"camera.look_at", "[0, 1, -25]"}, {"floor.kind", "none"}),
                           KEYS({"look.haze", "2"})},
};

const usea_preset_key *usea_preset_key_at(usea_setting preset, bool with_depth, int index) {
    const preset_keys *own = &presets[usea_iclamp(preset, 0, USEA_COUNT(presets) - 1)];
    const usea_preset_key *const lists[] = {common.place, own->place, common.art, own->art};
    for (int i = 0; i < (with_depth ? 2 : 4); i++)
        for (const usea_preset_key *entry = lists[i]; entry->key; entry++)
            if (index-- == 0) return entry;
    return NULL;
}

static void set_key(usea_scene *scene, const usea_preset_key *entry) {
    const char *dot = strrchr(entry->key, '.');
    const size_t length = (size_t)(dot - entry->key);
    for (const usea_section *section = usea_sections; section < usea_sections + USEA_SECTION_COUNT; section++)
        if (strlen(section->table->name) == length && !strncmp(section->table->name, entry->key, length))
            usea_params_set(section->table, (char *)scene + section->offset, dot + 1, entry->value, NULL);
}

void usea_submerge_scene(usea_setting preset, bool with_depth, usea_scene *scene) {
    usea_scene_defaults(scene);
    const usea_preset_key *entry = NULL;
    for (int i = 0; (entry = usea_preset_key_at(preset, with_depth, i)); i++) set_key(scene, entry);
}
