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

/* A camera that looks level, along +Y. */
#define LEVEL_AT(z)                                                                                          \
    {"camera.position", "[0, 0, " #z "]"}, {                                                                 \
        "camera.look_at", "[0, 1, " #z "]"                                                                   \
    }

static const preset_keys common = {
    KEYS({"camera.fov", "60"}, {"floor.kind", "plain"}, {"floor.albedo", "[0.25, 0.33, 0.38]"},
         {"surface.loop", "8"}, {"sun.elevation", "62"}, {"sun.azimuth", "215"}, {"look.exposure", "0.6"},
         {"look.white_balance", "0.35"}, {"look.shaft_contrast", "6"}),
    KEYS({"sun.elevation", "56"}, {"sun.azimuth", "105"}, {"look.exposure", "0.05"}, {"look.warp", "0.25"},
         {"look.shaft_contrast", "14"}, {"particles.density", "25"}, {"particles.size", "0.003"})};

static const preset_keys presets[] = {
    [USEA_SETTING_POOL] = {KEYS({"water.type", "pool"}, LEVEL_AT(-3), {"floor.depth", "4.5"},
                                {"floor.albedo", "[0.4, 0.7, 0.75]"}, {"look.white_balance", "0.1"}),
                           KEYS({"look.haze", "1.3"}, {"look.exposure", "0.7"}, {"particles.density", "5"})},
    [USEA_SETTING_TROPICAL] = {KEYS({"water.type", "IB"}, LEVEL_AT(-5), {"floor.depth", "6.5"},
                                    {"look.exposure", "0.2"}),
                               KEYS({"water.type", "I"}, {"water.turbidity", "2.5"}, {"look.haze", "3.8"},
                                    {"look.white_balance", "0.33"})},
    [USEA_SETTING_OCEAN] = {KEYS({"water.type", "I"}, LEVEL_AT(-9), {"floor.kind", "none"},
                                 {"look.white_balance", "0.2"}, {"look.exposure", "0"}),
                            KEYS({"water.turbidity", "2"}, {"look.haze", "5"}, {"look.shaft_contrast", "9"},
                                 {"look.exposure", "-0.5"})},
    [USEA_SETTING_LAKE] = {KEYS({"water.type", "1C"}, LEVEL_AT(-3.5), {"floor.depth", "5"},
                                {"floor.albedo", "[0.15, 0.15, 0.1]"}, {"look.exposure", "-0.3"}),
                           KEYS({"water.turbidity", "0.3"}, {"look.haze", "0.6"},
                                {"look.white_balance", "0.15"}, {"look.exposure", "0.1"},
                                {"particles.density", "80"})},
    [USEA_SETTING_DEEP] = {KEYS({"water.type", "I"}, LEVEL_AT(-35), {"floor.kind", "none"},
                                {"look.exposure", "-1"}),
                           KEYS({"water.turbidity", "2"}, {"look.haze", "6"}, {"look.exposure", "-1.5"},
                                {"particles.density", "80"})},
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
