/* What a document says: a value or keyframes for each parameter, and where each was given. */
#ifndef USEA_IO_DOCUMENT_SETTINGS_H
#define USEA_IO_DOCUMENT_SETTINGS_H

#include "io/document/yaml_tree.h"
#include "scene/keyframes.h"
#include "scene/sections.h"

enum { USEA_SCENE_VERSION = 1 };

/* Who gave a value; the higher wins. What a merge key brings in ranks one below its map's own keys. */
enum { USEA_RANK_DEFAULT = 2, USEA_RANK_TEXT = 4, USEA_RANK_OVERRIDE = 6 };

typedef struct usea_slot {
    const usea_yaml *node; /* NULL, with rank 0, where nothing was given. */
    usea_track *tracks;    /* NULL, or one for each of its numbers; one with no keys stays still. */
    int rank;
} usea_slot;

/* A section, or one item of a list. */
typedef struct usea_record {
    usea_section_id section;
    void *values; /* The struct that its table describes. */
    struct usea_record *next_animated;
    const char *path;  /* The file that was loaded for it. */
    usea_slot slots[]; /* One for each parameter, then one for the key that names a file. */
} usea_record;

typedef struct usea_part {
    usea_record **records;
    int count, capacity;
    const usea_yaml *node; /* Where it was last given. */
    int first_rank, last_rank;
} usea_part;

typedef struct usea_settings {
    usea_arena arena;
    usea_scene scene;
    usea_part parts[USEA_SECTION_COUNT];
    usea_record *animated;
    double last_keyframe;
    const char *text; /* As YAML, once it has been written. */
} usea_settings;

/* Forgets everything, and gives each parameter its default. */
usea_status usea_settings_reset(usea_settings *settings, usea_error *err);
/* Adds an item with its defaults to a list. */
usea_status usea_settings_append(usea_settings *settings, usea_section_id section, usea_error *err);
/* After the last value: lays the lists out in the scene, and finds what is animated. */
usea_status usea_settings_finish(usea_settings *settings, usea_error *err);
/* Moves the scene to a time. */
void usea_settings_seek(usea_settings *settings, double time);

/* The key of each section that names a file, where it has one. */
typedef struct usea_file_key {
    const char *name, *help;
} usea_file_key;
extern const usea_file_key usea_file_keys[USEA_SECTION_COUNT];

/* A section's keys are numbered: its parameters, then its file, then the sections in it. NULL for a number
 * that it does not use. */
enum { USEA_MAX_KEYS = 64 };
const char *usea_key_name(usea_section_id section, int key);
/* The key's number, or -1. */
int usea_key_find(usea_section_id section, const char *name);
/* The section that a key opens, or USEA_SECTION_COUNT. */
usea_section_id usea_key_section(usea_section_id section, int key);
/* The slot of a key that the record has. */
usea_slot *usea_slot_named(usea_record *record, const char *name);
/* A list's index, or -1. */
int usea_index_of(const char *text);

/* Where the dotted key in the first `length` bytes was given, with no tracks. */
usea_slot usea_settings_origin(const usea_settings *settings, const char *key, size_t length);
/* Starts a message with the file and line of the highest-ranking key that it mentions. */
void usea_settings_blame(const usea_settings *settings, usea_error *err);

#endif
