/* Where each parameter table's struct lies in a scene. A table's name is its dotted key. */
#ifndef USEA_SCENE_SECTIONS_H
#define USEA_SCENE_SECTIONS_H

#include <undersea/scene.h>

/* A parent comes before its children. */
typedef enum usea_section_id {
    USEA_SECTION_SCENE,
    USEA_SECTION_IMAGE,
    USEA_SECTION_CAMERA,
    USEA_SECTION_SUN,
    USEA_SECTION_SKY,
    USEA_SECTION_WATER,
    USEA_SECTION_SURFACE,
    USEA_SECTION_WIND,
    USEA_SECTION_WAVES,
    USEA_SECTION_FLOOR,
    USEA_SECTION_OBJECTS,
    USEA_SECTION_LAMPS,
    USEA_SECTION_PARTICLES,
    USEA_SECTION_LOOK,
    USEA_SECTION_COUNT
} usea_section_id;

typedef struct usea_section {
    const usea_param_table *table;
    size_t offset;       /* In usea_scene: of the struct, or of a list's pointer. */
    size_t count_offset; /* Of a list's length. */
    int longest;         /* The most items in a list; 0 where the section is one struct. */
    usea_section_id parent;
} usea_section;

extern const usea_section usea_sections[USEA_SECTION_COUNT];

/* The last part of the section's key: "wind" for surface.wind. */
const char *usea_section_name(usea_section_id id);

#endif
