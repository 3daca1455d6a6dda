#include "scene/sections.h"

#include <string.h>

#define AT(field) .offset = offsetof(usea_scene, field)
#define LIST(field, count, most) AT(field), .count_offset = offsetof(usea_scene, count), .longest = (most)

const usea_section usea_sections[USEA_SECTION_COUNT] = {
    [USEA_SECTION_SCENE] = {&usea_scene_params, .parent = USEA_SECTION_COUNT},
    [USEA_SECTION_IMAGE] = {&usea_size_params, AT(image)},
    [USEA_SECTION_CAMERA] = {&usea_camera_params, AT(camera)},
    [USEA_SECTION_SUN] = {&usea_sun_params, AT(sun)},
    [USEA_SECTION_SKY] = {&usea_sky_params, AT(sky)},
    [USEA_SECTION_WATER] = {&usea_water_params, AT(water)},
    [USEA_SECTION_SURFACE] = {&usea_surface_params, AT(surface)},
    [USEA_SECTION_WIND] = {&usea_wind_params, AT(surface.wind), .parent = USEA_SECTION_SURFACE},
    [USEA_SECTION_WAVES] = {&usea_wave_params, LIST(surface.waves, surface.wave_count, USEA_MAX_WAVES),
                            .parent = USEA_SECTION_SURFACE},
    [USEA_SECTION_FLOOR] = {&usea_floor_params, AT(floor)},
    [USEA_SECTION_OBJECTS] = {&usea_object_params, LIST(objects, object_count, USEA_MAX_OBJECTS)},
    [USEA_SECTION_LAMPS] = {&usea_lamp_params, LIST(lamps, lamp_count, USEA_MAX_LAMPS)},
    [USEA_SECTION_PARTICLES] = {&usea_particles_params, AT(particles)},
    [USEA_SECTION_LOOK] = {&usea_look_params, AT(look)},
};

const char *usea_section_name(usea_section_id id) {
    const char *key = usea_sections[id].table->name, *dot = strrchr(key, '.');
    return dot ? dot + 1 : key;
}
