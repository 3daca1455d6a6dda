#include "io/document/settings.h"

#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

const usea_file_key usea_file_keys[USEA_SECTION_COUNT] = {
    [USEA_SECTION_WATER] = {"spectrum", "a CSV file of absorption and scattering, in place of a type"},
    [USEA_SECTION_OBJECTS] = {"model", "a model file, or builtin:NAME, in place of a shape"},
};

usea_status usea_settings_append(usea_settings *settings, usea_section_id section, usea_error *err) {
    const usea_section *layout = &usea_sections[section];
    usea_part *part = &settings->parts[section];
    usea_record **records =
        usea_arena_grow(&settings->arena, part->records, part->count, &part->capacity, sizeof(usea_record *));
    if (!records) return usea_out_of_memory(err);
    part->records = records;
    usea_record *record =
        usea_arena_alloc(&settings->arena, sizeof *record + (layout->table->count + 1) * sizeof(usea_slot));
    void *values = layout->longest ? usea_arena_alloc(&settings->arena, layout->table->struct_size)
                                   : (char *)&settings->scene + layout->offset;
    if (!record || !values) return usea_out_of_memory(err);
    record->section = section;
    record->values = values;
    usea_params_defaults(layout->table, values);
    part->records[part->count++] = record;
    return USEA_OK;
}

usea_status usea_settings_reset(usea_settings *settings, usea_error *err) {
    usea_arena_clear(&settings->arena);
    *settings = (usea_settings){.arena = settings->arena};
    for (int i = 0; i < USEA_SECTION_COUNT; i++)
        if (!usea_sections[i].longest) USEA_TRY(usea_settings_append(settings, i, err));
    return USEA_OK;
}

static usea_status lay_out(usea_settings *settings, const usea_section *layout, usea_part *part,
                           usea_error *err) {
    const size_t size = layout->table->struct_size;
    char *items = usea_arena_alloc(&settings->arena, part->count * size);
    if (!items) return usea_out_of_memory(err);
    for (int i = 0; i < part->count; i++)
        part->records[i]->values = memcpy(items + i * size, part->records[i]->values, size);
    memcpy((char *)&settings->scene + layout->offset, &items, sizeof items);
    memcpy((char *)&settings->scene + layout->count_offset, &part->count, sizeof part->count);
    return USEA_OK;
}

static void note_animation(usea_settings *settings, usea_record *record) {
    const usea_param_table *table = usea_sections[record->section].table;
    for (int i = 0; i < table->count; i++)
        for (int j = 0; record->slots[i].tracks && j < table->params[i].count; j++) {
            const usea_track *track = &record->slots[i].tracks[j];
            if (!track->count) continue;
            settings->last_keyframe = fmax(settings->last_keyframe, track->keys[track->count - 1].time);
            if (settings->animated == record) continue;
            record->next_animated = settings->animated;
            settings->animated = record;
        }
}

usea_status usea_settings_finish(usea_settings *settings, usea_error *err) {
    for (int i = 0; i < USEA_SECTION_COUNT; i++) {
        usea_part *part = &settings->parts[i];
        if (usea_sections[i].longest && part->count)
            USEA_TRY(lay_out(settings, &usea_sections[i], part, err));
        for (int j = 0; j < part->count; j++) note_animation(settings, part->records[j]);
    }
    usea_settings_seek(settings, 0);
    return USEA_OK;
}

void usea_settings_seek(usea_settings *settings, double time) {
    for (usea_record *record = settings->animated; record; record = record->next_animated) {
        const usea_param_table *table = usea_sections[record->section].table;
        for (int i = 0; i < table->count; i++) {
            const usea_track *tracks = record->slots[i].tracks;
            for (int j = 0; tracks && j < table->params[i].count; j++)
                if (tracks[j].count)
                    ((double *)((char *)record->values + table->params[i].offset))[j] =
                        usea_track_at(&tracks[j], time);
        }
    }
}

usea_section_id usea_key_section(usea_section_id section, int key) {
    const int child = key - usea_sections[section].table->count - 1;
    const bool opens = child >= 0 && child < USEA_SECTION_COUNT && usea_sections[child].parent == section;
    return opens ? (usea_section_id)child : USEA_SECTION_COUNT;
}

const char *usea_key_name(usea_section_id section, int key) {
    const usea_param_table *table = usea_sections[section].table;
    if (key < table->count) return table->params[key].name;
    if (key == table->count) return usea_file_keys[section].name;
    const usea_section_id child = usea_key_section(section, key);
    return child == USEA_SECTION_COUNT ? NULL : usea_section_name(child);
}

int usea_key_find(usea_section_id section, const char *name) {
    for (int key = 0; key < USEA_MAX_KEYS; key++) {
        const char *known = usea_key_name(section, key);
        if (known && usea_same_name(known, name)) return key;
    }
    return -1;
}

usea_slot *usea_slot_named(usea_record *record, const char *name) {
    return &record->slots[usea_key_find(record->section, name)];
}

int usea_index_of(const char *text) {
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits < 10 && !text[digits] ? (int)strtol(text, NULL, 10) : -1;
}

usea_slot usea_settings_origin(const usea_settings *settings, const char *key, size_t length) {
    char parts[128] = "", *rest = NULL;
    usea_append(parts, sizeof parts, "%.*s", (int)length, key);
    usea_section_id section = USEA_SECTION_SCENE;
    const usea_record *record = settings->parts[section].records[0];
    usea_slot origin = {0};
    for (char *name = strtok_r(parts, ".", &rest); name; name = strtok_r(NULL, ".", &rest)) {
        const int number = record ? usea_key_find(section, name) : usea_index_of(name);
        if (number < 0 || (!record && number >= settings->parts[section].count)) return (usea_slot){0};
        if (!record) {
            record = settings->parts[section].records[number];
            continue;
        }
        section = usea_key_section(section, number);
        if (section == USEA_SECTION_COUNT)
            return (usea_slot){record->slots[number].node, .rank = record->slots[number].rank};
        const usea_part *part = &settings->parts[section];
        origin = (usea_slot){part->node, .rank = part->last_rank};
        record = usea_sections[section].longest ? NULL : part->records[0];
    }
    return origin;
}

void usea_settings_blame(const usea_settings *settings, usea_error *err) {
    if (!err) return;
    usea_slot culprit = {0};
    for (const char *word = err->message; *word; word += strspn(word, " :,;")) {
        const size_t length = strcspn(word, " :,;");
        if (word == err->message || memchr(word, '.', length)) {
            const usea_slot origin = usea_settings_origin(settings, word, length);
            if (origin.rank > culprit.rank) culprit = origin;
        }
        word += length;
    }
    if (culprit.node) usea_blame(culprit.node->source, culprit.node->line, err);
}
