#include "io/document/write.h"

#include "base/error.h"
#include "base/text.h"
#include "io/document/rules.h"

#include <stdarg.h>
#include <stdio.h>

/* With no `text` it only measures. */
typedef struct writer {
    char *text;
    size_t used, capacity;
} writer;

__attribute__((format(printf, 2, 3))) static void put(writer *w, const char *format, ...) {
    va_list args;
    va_start(args, format);
    w->used += (size_t)vsnprintf(w->text ? w->text + w->used : NULL, w->text ? w->capacity - w->used : 0,
                                 format, args);
    va_end(args);
}

static void put_number(writer *w, double number, const char *after) {
    char text[32];
    usea_write_number(number, text);
    put(w, "%s%s", text, after);
}

/* The tracks have the same times. */
static void put_keyframes(writer *w, const usea_track *tracks, int count) {
    for (int i = 0; i < tracks->count; i++) {
        put(w, i ? ", " : "{");
        put_number(w, tracks->keys[i].time, count > 1 ? ": [" : ": ");
        for (int j = 0; j < count; j++)
            put_number(w, tracks[j].keys[i].value, j + 1 < count ? ", " : count > 1 ? "]" : "");
    }
    put(w, "}");
}

static bool share_times(const usea_track *tracks, int count) {
    for (int j = 1; j < count; j++) {
        if (tracks[j].count != tracks->count) return false;
        for (int i = 0; i < tracks->count; i++)
            if (tracks[j].keys[i].time != tracks->keys[i].time) return false;
    }
    return true;
}

static void put_value(writer *w, const usea_param *param, const void *values, const usea_track *tracks) {
    double numbers[4] = {0};
    usea_param_read(param, values, numbers);
    if (tracks && !share_times(tracks, param->count)) {
        for (int j = 0; j < param->count; j++) {
            put(w, j ? ", " : "[");
            if (tracks[j].count)
                put_keyframes(w, &tracks[j], 1);
            else
                put_number(w, numbers[j], "");
        }
        put(w, "]");
    } else if (tracks && tracks->count) {
        put_keyframes(w, tracks, param->count);
    } else {
        char text[128];
        usea_param_format(param, numbers, text);
        put(w, "%s", text);
    }
}

static void put_quoted(writer *w, const char *text) {
    put(w, "\"");
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < ' ' || *c == '"' || *c == '\\' || *c == 0x7f)
            put(w, "\\x%02x", *c);
        else
            put(w, "%c", *c);
    put(w, "\"");
}

/* An item of a list starts with a dash. */
static void put_record(writer *w, usea_record *record, int indent) {
    const usea_section *section = &usea_sections[record->section];
    const char *dash = section->longest ? "- " : "";
    if (section->longest) indent += 2;
    if (record->path) {
        put(w, "%*s%s: ", indent, dash, usea_key_name(record->section, section->table->count));
        put_quoted(w, record->path);
        put(w, "\n");
        dash = "";
    }
    for (int i = 0; i < section->table->count; i++) {
        const usea_param *param = &section->table->params[i];
        if (!usea_key_applies(record, param->name)) continue;
        put(w, "%*s%s: ", indent, dash, param->name);
        put_value(w, param, record->values, record->slots[i].tracks);
        put(w, "\n");
        dash = "";
    }
}

static void put_settings(writer *w, const usea_settings *settings) {
    put(w, "version: %d\n", USEA_SCENE_VERSION);
    for (int i = 0; i < USEA_SECTION_COUNT; i++) {
        const usea_part *part = &settings->parts[i];
        int indent = 0;
        for (int id = i; id != USEA_SECTION_SCENE; id = usea_sections[id].parent) indent += 2;
        if (indent) put(w, "%*s%s:%s\n", indent - 2, "", usea_section_name(i), part->count ? "" : " []");
        for (int j = 0; j < part->count; j++) put_record(w, part->records[j], indent);
    }
}

usea_status usea_settings_write(usea_settings *settings, usea_error *err) {
    writer measure = {0};
    put_settings(&measure, settings);
    writer w = {.text = usea_arena_alloc(&settings->arena, measure.used + 1), .capacity = measure.used + 1};
    if (!w.text) return usea_out_of_memory(err);
    put_settings(&w, settings);
    settings->text = w.text;
    return USEA_OK;
}
