#include "io/document/apply.h"

#include "base/error.h"
#include "base/text.h"
#include "io/document/values.h"

#include <limits.h>
#include <string.h>

enum { MAX_MERGES = 256 }; /* Maps merged into one map, directly or not. */

typedef struct applier {
    usea_settings *settings;
    int rank;
    usea_error *err;
} applier;

/* A section's value, waiting to be applied. A tree gives each section at most once. */
typedef struct task {
    usea_section_id section;
    const usea_yaml *node;
} task;

typedef struct tasks {
    task items[USEA_SECTION_COUNT];
    int count;
} tasks;

/* The record that a map is being applied to. */
typedef struct target {
    usea_record *record;
    int index; /* In its list. */
    const usea_yaml *seen[USEA_MAX_KEYS];
    tasks *queue;
} target;

static usea_status at(const applier *a, const usea_yaml *node, usea_status status) {
    usea_blame(node->source, node->line, a->err);
    return status;
}

/* The message starts with one of the record's keys. */
static usea_status at_key(const applier *a, const target *t, const usea_yaml *node, usea_status status) {
    const usea_section *section = &usea_sections[t->record->section];
    if (section->longest) usea_error_prefix(a->err, "%d.", t->index);
    if (t->record->section != USEA_SECTION_SCENE) usea_error_prefix(a->err, "%s.", section->table->name);
    return at(a, node, status);
}

static const char *nearest_key(usea_section_id section, const char *name) {
    const char *nearest = NULL;
    int fewest = INT_MAX;
    for (int key = 0; key < USEA_MAX_KEYS; key++) {
        const char *known = usea_key_name(section, key);
        if (!known) continue;
        /* "pos" is nearer to "position" than to "port", and so is "position:1". */
        const size_t shared = strlen(known) < strlen(name) ? strlen(known) : strlen(name);
        const int edits = shared > 2 && !strncmp(known, name, shared) ? 1 : usea_name_distance(known, name);
        if (edits < fewest) nearest = known, fewest = edits;
    }
    return nearest;
}

static usea_status unknown_key(const applier *a, const target *t, const usea_yaml *key) {
    char advice[256] = "";
    for (int i = 1; i < USEA_SECTION_COUNT && !*advice; i++)
        if (usea_key_find(i, key->text) >= 0)
            usea_append(advice, sizeof advice, "; '%s' belongs under %s", key->text,
                        usea_sections[i].table->name);
    if (usea_index_of(key->text) >= 0)
        usea_append(advice, sizeof advice, "; decimals take a point, and vectors take [brackets]");
    else if (strstr(key->text, "\xc2\xa0"))
        usea_append(advice, sizeof advice, "; it holds a no-break space");
    else if (strchr(key->text, ':'))
        usea_append(advice, sizeof advice, "; a space must follow each colon");
    else if (strchr(key->text, '.'))
        usea_append(advice, sizeof advice, "; in a file, keys are nested and not dotted");
    return at_key(a, t, key,
                  usea_fail(a->err, USEA_ERR_VALUE, "%.100s: unknown key; the nearest is '%s'%s", key->text,
                            nearest_key(t->record->section, key->text), advice));
}

static usea_status apply_key(const applier *a, const target *t, int key, const usea_yaml *value, int rank) {
    const usea_section_id section = t->record->section, child = usea_key_section(section, key);
    if (child != USEA_SECTION_COUNT) {
        t->queue->items[t->queue->count++] = (task){child, value};
        return USEA_OK;
    }
    const usea_param_table *table = usea_sections[section].table;
    usea_slot *slot = &t->record->slots[key];
    slot->rank = rank;
    slot->node = value;
    usea_status status = USEA_OK;
    if (key < table->count)
        status =
            usea_value_read(&a->settings->arena, &table->params[key], value, t->record->values, slot, a->err);
    else if (value->kind != USEA_YAML_SCALAR || !*value->text)
        status = usea_fail(a->err, USEA_ERR_VALUE, "%s: takes a file's name", usea_key_name(section, key));
    return status == USEA_OK ? USEA_OK : at_key(a, t, slot->node, status);
}

static bool is_map(const usea_yaml *node) {
    return node->kind == USEA_YAML_MAP || node->kind == USEA_YAML_STEP;
}

/* The version has been read already, and keys that start with "x-" are a place for anchors. */
static bool is_passed_over(const target *t, const char *name) {
    return t->record->section == USEA_SECTION_SCENE &&
           (usea_same_name(name, "version") || !strncmp(name, "x-", 2));
}

/* Applies the keys that no earlier map gave, and finds the map's merge key. */
static usea_status apply_pairs(const applier *a, target *t, const usea_yaml *map, int rank,
                               const usea_yaml **merge) {
    const usea_yaml *here[USEA_MAX_KEYS + 1] = {0};
    for (const usea_yaml *key = map->first; key; key = key->next->next) {
        if (is_passed_over(t, key->text)) continue;
        const int number =
            strcmp(key->text, "<<") ? usea_key_find(t->record->section, key->text) : USEA_MAX_KEYS;
        if (number < 0) return unknown_key(a, t, key);
        if (here[number])
            return at_key(a, t, key,
                          usea_fail(a->err, USEA_ERR_VALUE, "%s: given twice; the first is on line %d",
                                    key->text, here[number]->line));
        here[number] = key;
        if (number == USEA_MAX_KEYS || t->seen[number]) continue;
        t->seen[number] = key;
        USEA_TRY(apply_key(a, t, number, key->next, rank));
    }
    *merge = here[USEA_MAX_KEYS] ? here[USEA_MAX_KEYS]->next : NULL;
    return USEA_OK;
}

/* A map's own keys win over merged ones, and an earlier merged map over a later one. */
static usea_status apply_map(const applier *a, target *t, const usea_yaml *map) {
    const usea_yaml *waiting[MAX_MERGES];
    int count = 0;
    for (int rank = a->rank; map; rank = a->rank - 1, map = count ? waiting[--count] : NULL) {
        if (!is_map(map))
            return at(a, map, usea_fail(a->err, USEA_ERR_VALUE, "<< takes a map or a list of maps"));
        const usea_yaml *merge = NULL;
        USEA_TRY(apply_pairs(a, t, map, rank, &merge));
        if (!merge) continue;
        const bool several = merge->kind == USEA_YAML_LIST;
        const int added = several ? merge->count : 1;
        if (count + added > MAX_MERGES)
            return at(a, merge, usea_fail(a->err, USEA_ERR_LIMIT, "<< merges more than %d maps", MAX_MERGES));
        count += added;
        const usea_yaml *item = several ? merge->first : merge;
        for (int i = 1; i <= added; i++, item = item->next) waiting[count - i] = item;
    }
    return USEA_OK;
}

/* The parameter that a lone value stands for, as in `floor: none`. */
static const char *shorthand(usea_section_id section) {
    switch (section) {
    case USEA_SECTION_WATER: return "type";
    case USEA_SECTION_WIND: return "speed";
    case USEA_SECTION_FLOOR: return "kind";
    default: return NULL;
    }
}

static usea_status apply_record(const applier *a, usea_section_id section, int index, const usea_yaml *node,
                                tasks *queue) {
    target t = {.record = a->settings->parts[section].records[index], .index = index, .queue = queue};
    if (is_map(node)) return apply_map(a, &t, node);
    const bool scalar = node->kind == USEA_YAML_SCALAR;
    if (scalar && *node->text && shorthand(section))
        return apply_key(a, &t, usea_key_find(section, shorthand(section)), node, a->rank);
    if (usea_yaml_is_null(node) && !usea_sections[section].longest) return USEA_OK;
    char item[16] = "";
    if (usea_sections[section].longest) usea_append(item, sizeof item, ".%d", index);
    return at(a, node,
              usea_fail(a->err, USEA_ERR_VALUE, "%s%s: takes keys, as in '%s: ...', not %s%.100s%s",
                        usea_sections[section].table->name, item, usea_key_name(section, 0),
                        scalar ? "'" : "a list", node->text, scalar ? "'" : ""));
}

static usea_status append_item(const applier *a, usea_section_id section, const usea_yaml *node) {
    const usea_section *layout = &usea_sections[section];
    const int index = a->settings->parts[section].count;
    if (index == layout->longest)
        return at(a, node,
                  usea_fail(a->err, USEA_ERR_LIMIT, "%s: the list is past the limit of %d items",
                            layout->table->name, layout->longest));
    USEA_TRY(usea_settings_append(a->settings, section, a->err));
    return apply_record(a, section, index, node, &(tasks){0});
}

/* Only a whole map adds an item, so that a wrong index is noticed. */
static usea_status apply_item(const applier *a, usea_section_id section, const usea_yaml *key) {
    const int index = usea_index_of(key->text), count = a->settings->parts[section].count;
    if (index >= 0 && index < count) return apply_record(a, section, index, key->next, &(tasks){0});
    if (index == count && key->next->kind == USEA_YAML_MAP) return append_item(a, section, key->next);
    const char *name = usea_sections[section].table->name;
    return at(a, key,
              usea_fail(a->err, USEA_ERR_VALUE,
                        "%s: there is no item '%.100s' in a list of %d, counted from 0; %s.%d={...} adds one",
                        name, key->text, count, name, count));
}

static usea_status apply_list(const applier *a, usea_section_id section, const usea_yaml *node) {
    if (node->kind == USEA_YAML_STEP) return apply_item(a, section, node->first);
    if (node->kind != USEA_YAML_LIST && !usea_yaml_is_null(node))
        return at(a, node,
                  usea_fail(a->err, USEA_ERR_VALUE,
                            "%s: takes a list: [{...}, {...}], or a dash before each item",
                            usea_sections[section].table->name));
    a->settings->parts[section].count = 0;
    for (const usea_yaml *item = node->first; item; item = item->next)
        USEA_TRY(append_item(a, section, item));
    return USEA_OK;
}

/* It comes first, since a newer file is likely to hold keys that are unknown here. */
static usea_status check_version(const applier *a, const usea_yaml *root) {
    for (const usea_yaml *key = is_map(root) ? root->first : NULL; key; key = key->next->next) {
        if (!usea_same_name(key->text, "version")) continue;
        double version = 0;
        const char *end = usea_read_number(key->next->text, &version);
        if (!end || *end || version != USEA_SCENE_VERSION)
            return at(a, key,
                      usea_fail(a->err, USEA_ERR_FORMAT, "version: '%.100s' %s; undersea %s reads version %d",
                                key->next->text,
                                version > USEA_SCENE_VERSION ? "needs a newer undersea" : "is not a version",
                                usea_version(), USEA_SCENE_VERSION));
    }
    return USEA_OK;
}

usea_status usea_settings_apply(usea_settings *settings, const usea_yaml *root, int rank, usea_error *err) {
    const applier a = {settings, rank, err};
    USEA_TRY(check_version(&a, root));
    tasks queue = {{{USEA_SECTION_SCENE, root}}, 1};
    for (int i = 0; i < queue.count; i++) {
        const task next = queue.items[i];
        const bool is_list = usea_sections[next.section].longest;
        USEA_TRY(is_list ? apply_list(&a, next.section, next.node)
                         : apply_record(&a, next.section, 0, next.node, &queue));
        usea_part *part = &settings->parts[next.section];
        if (!is_list && usea_yaml_is_null(next.node)) continue;
        if (!part->node) part->first_rank = rank;
        part->node = next.node;
        part->last_rank = rank;
    }
    return USEA_OK;
}
