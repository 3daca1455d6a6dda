#include "io/document/values.h"

#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>

#define LATEST 1e12 /* Seconds. */
#define CLOSEST 1e-9

typedef struct reader {
    usea_arena *arena;
    usea_slot *slot;
    usea_error *err;
} reader;

typedef struct keyed_value {
    double time, numbers[4];
    const usea_yaml *key;
} keyed_value;

/* One of a vector's numbers, as a parameter of its own at offset 0. */
static usea_param component_of(const usea_param *param) {
    usea_param component = *param;
    component.count = 1;
    component.offset = 0;
    component.flags = 0;
    return component;
}

static usea_status check_length(const reader *r, const usea_param *param, const usea_yaml *list) {
    if (list->count == param->count && param->count > 1) return USEA_OK;
    r->slot->node = list;
    if (param->count == 1)
        return usea_fail(r->err, USEA_ERR_VALUE, "%s: takes one value, not a list", param->name);
    return usea_fail(r->err, USEA_ERR_VALUE, "%s: takes %d numbers with commas between them, not %d",
                     param->name, param->count, list->count);
}

static usea_status read_scalar(const reader *r, const usea_param *param, const usea_yaml *node,
                               double *numbers) {
    r->slot->node = node;
    if (node->kind != USEA_YAML_SCALAR)
        return usea_fail(r->err, USEA_ERR_VALUE, "%s: a %s stands where a plain value should be", param->name,
                         node->kind == USEA_YAML_LIST ? "list" : "map");
    if (!*node->text) return usea_fail(r->err, USEA_ERR_VALUE, "%s: the value is missing", param->name);
    double parsed[4] = {0};
    USEA_TRY(usea_param_parse(param, node->text, parsed, r->err));
    for (int i = 0; i < param->count; i++) numbers[i] = parsed[i];
    return USEA_OK;
}

static usea_status read_keyframe(const reader *r, const usea_param *param, const usea_yaml *key,
                                 keyed_value *frame) {
    r->slot->node = frame->key = key;
    const char *end = usea_read_number(key->text, &frame->time);
    if (!end || *end || fabs(frame->time) > LATEST)
        return usea_fail(r->err, USEA_ERR_VALUE,
                         "%s: '%.100s' is not a time in seconds; a map here is keyframes, as in {0: A, 4: B}",
                         param->name, key->text);
    if (key->next->kind != USEA_YAML_LIST) {
        usea_param strict = *param;
        strict.flags &= ~(unsigned)USEA_PARAM_MAY_BE_AUTO;
        return read_scalar(r, &strict, key->next, frame->numbers);
    }
    USEA_TRY(check_length(r, param, key->next));
    const usea_param component = component_of(param);
    double *number = frame->numbers;
    for (const usea_yaml *item = key->next->first; item; item = item->next)
        USEA_TRY(read_scalar(r, &component, item, number++));
    return USEA_OK;
}

static int by_time(const void *a, const void *b) {
    const keyed_value *first = a, *second = b;
    if (first->time == second->time) return first->key->line - second->key->line;
    return first->time < second->time ? -1 : 1;
}

static usea_status read_sorted(const reader *r, const usea_param *param, const usea_yaml *map,
                               keyed_value *frames) {
    keyed_value *frame = frames;
    for (const usea_yaml *key = map->first; key; key = key->next->next)
        USEA_TRY(read_keyframe(r, param, key, frame++));
    qsort(frames, (size_t)map->count, sizeof *frames, by_time);
    for (int i = 1; i < map->count; i++)
        if (frames[i].time - frames[i - 1].time < CLOSEST) {
            r->slot->node = frames[i].key;
            return usea_fail(r->err, USEA_ERR_VALUE, "%s: the time %g is given twice", param->name,
                             frames[i].time);
        }
    return USEA_OK;
}

/* Fills the slot's tracks from `first` on. */
static usea_status read_keyframes(const reader *r, const usea_param *param, const usea_yaml *map, int first,
                                  double *numbers) {
    r->slot->node = map;
    if (param->type != USEA_PARAM_NUMBER)
        return usea_fail(r->err, USEA_ERR_VALUE, "%s: takes one value, and cannot have keyframes",
                         param->name);
    if (map->count == 0) return usea_fail(r->err, USEA_ERR_VALUE, "%s: {} holds no keyframe", param->name);
    keyed_value *frames = usea_arena_alloc(r->arena, map->count * sizeof *frames);
    usea_keyframe *keys = usea_arena_alloc(r->arena, sizeof *keys * map->count * param->count);
    if (!r->slot->tracks) r->slot->tracks = usea_arena_alloc(r->arena, sizeof(usea_track[4]));
    if (!frames || !keys || !r->slot->tracks) return usea_out_of_memory(r->err);
    USEA_TRY(read_sorted(r, param, map, frames));
    for (int j = 0; j < param->count; j++, keys += map->count) {
        for (int i = 0; i < map->count; i++) keys[i] = (usea_keyframe){frames[i].time, frames[i].numbers[j]};
        r->slot->tracks[first + j] = (usea_track){keys, map->count};
        numbers[j] = keys[0].value;
    }
    return USEA_OK;
}

static usea_status read_component(const reader *r, const usea_param *param, const usea_yaml *node, int index,
                                  double numbers[4]) {
    const usea_param component = component_of(param);
    if (r->slot->tracks) r->slot->tracks[index].count = 0;
    return node->kind == USEA_YAML_MAP ? read_keyframes(r, &component, node, index, &numbers[index])
                                       : read_scalar(r, &component, node, &numbers[index]);
}

/* The last part of a key such as camera.position.2 or camera.position.z. */
static usea_status read_step(const reader *r, const usea_param *param, const usea_yaml *key,
                             double numbers[4]) {
    static const char *const axes[] = {"x", "y", "z"};
    int index = usea_index_of(key->text);
    for (int i = 0; i < 3 && param->count == 3; i++)
        if (usea_same_name(key->text, axes[i])) index = i;
    r->slot->node = key;
    if (param->count == 1)
        return usea_fail(r->err, USEA_ERR_VALUE, "%s: is one value, with no '%.100s' in it", param->name,
                         key->text);
    if (index < 0 || index >= param->count)
        return usea_fail(r->err, USEA_ERR_VALUE, "%s: '%.100s' is not an index from 0 to %d", param->name,
                         key->text, param->count - 1);
    return read_component(r, param, key->next, index, numbers);
}

static usea_status read_any(const reader *r, const usea_param *param, const usea_yaml *node,
                            double numbers[4]) {
    if (node->kind == USEA_YAML_STEP) return read_step(r, param, node->first, numbers);
    r->slot->tracks = NULL;
    if (node->kind == USEA_YAML_SCALAR) return read_scalar(r, param, node, numbers);
    if (node->kind == USEA_YAML_MAP) return read_keyframes(r, param, node, 0, numbers);
    USEA_TRY(check_length(r, param, node));
    int index = 0;
    for (const usea_yaml *item = node->first; item; item = item->next)
        USEA_TRY(read_component(r, param, item, index++, numbers));
    return USEA_OK;
}

usea_status usea_value_read(usea_arena *arena, const usea_param *param, const usea_yaml *node, void *values,
                            usea_slot *slot, usea_error *err) {
    double numbers[4] = {0};
    usea_param_read(param, values, numbers);
    USEA_TRY(read_any(&(reader){arena, slot, err}, param, node, numbers));
    slot->node = node;
    return usea_param_write(param, values, numbers, param->count, err);
}
