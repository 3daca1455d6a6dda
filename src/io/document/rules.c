#include "io/document/rules.h"

#include "base/error.h"
#include "base/numbers.h"

#include <string.h>

/* Where two keys are ways to say one thing, the one that would lose within a file still wins from a higher
 * rank: `--set water.type=3C` changes a file that gives coefficients. */
static const struct {
    usea_section_id section;
    const char *winner, *loser;
} displacements[] = {
    {USEA_SECTION_WATER, "type", "absorption"},     {USEA_SECTION_WATER, "type", "scattering"},
    {USEA_SECTION_WATER, "type", "spectrum"},       {USEA_SECTION_WATER, "spectrum", "absorption"},
    {USEA_SECTION_WATER, "spectrum", "scattering"}, {USEA_SECTION_WATER, "anisotropy", "phase"},
    {USEA_SECTION_CAMERA, "fov", "intrinsics"},     {USEA_SECTION_OBJECTS, "shape", "model"},
    {USEA_SECTION_OBJECTS, "model", "shape"},
};

static void forget(usea_record *record, const char *name) {
    const usea_param *param = usea_params_find(usea_sections[record->section].table, name);
    if (param) usea_param_write(param, record->values, param->initial, param->count, NULL);
    *usea_slot_named(record, name) = (usea_slot){0};
}

static void displace(usea_settings *settings) {
    for (int i = 0; i < USEA_COUNT(displacements); i++) {
        const usea_part *part = &settings->parts[displacements[i].section];
        for (int j = 0; j < part->count; j++) {
            usea_record *record = part->records[j];
            if (usea_slot_named(record, displacements[i].winner)->rank >
                usea_slot_named(record, displacements[i].loser)->rank)
                forget(record, displacements[i].loser);
        }
    }
}

/* A built-in scene's turbidity suits its own water, and would make a murkier one opaque. */
static void clear_up(usea_record *water) {
    static const char *const sources[] = {"type", "absorption", "scattering", "spectrum"};
    const usea_slot *turbidity = usea_slot_named(water, "turbidity");
    for (int i = 0; i < USEA_COUNT(sources) && turbidity->node && turbidity->node->source->is_builtin; i++)
        if (usea_slot_named(water, sources[i])->rank > turbidity->rank) forget(water, "turbidity");
}

static void imply(usea_settings *settings) {
    const usea_part *wind = &settings->parts[USEA_SECTION_WIND];
    if (settings->parts[USEA_SECTION_WAVES].first_rank > wind->last_rank) {
        forget(wind->records[0], "speed");
        settings->scene.surface.wind.speed = 0;
    }
    usea_record *floor = settings->parts[USEA_SECTION_FLOOR].records[0];
    if (usea_slot_named(floor, "albedo")->node && !usea_slot_named(floor, "kind")->node)
        settings->scene.floor.kind = USEA_FLOOR_PLAIN;
}

static const char *kind_of(usea_record *object) {
    if (usea_slot_named(object, "model")->node) return "model";
    return ((const usea_object *)object->values)->shape == USEA_SHAPE_BOX ? "box" : "sphere";
}

static const struct {
    const char *key, *kind;
} own_keys[] = {{"radius", "sphere"}, {"size", "box"}, {"up", "model"}, {"origin", "model"}};

bool usea_key_applies(usea_record *record, const char *name) {
    if (record->section != USEA_SECTION_OBJECTS) return true;
    if (!strcmp(name, "shape")) return !usea_slot_named(record, "model")->node;
    for (int i = 0; i < USEA_COUNT(own_keys); i++)
        if (!strcmp(name, own_keys[i].key)) return !strcmp(kind_of(record), own_keys[i].kind);
    return true;
}

/* A key for another kind of object would do nothing. That is an error, unless the kind was changed since. */
static usea_status check_object(usea_record *object, int index, usea_error *err) {
    const usea_slot *model = usea_slot_named(object, "model"), *shape = usea_slot_named(object, "shape");
    if (model->node && shape->node)
        return usea_fail(err, USEA_ERR_VALUE, "objects.%d.shape: an object has a shape or a model, not both",
                         index);
    for (int i = 0; i < USEA_COUNT(own_keys); i++) {
        const usea_slot *slot = usea_slot_named(object, own_keys[i].key);
        if (!slot->node || usea_key_applies(object, own_keys[i].key)) continue;
        if (slot->rank >= usea_imax(model->rank, shape->rank))
            return usea_fail(
                err, USEA_ERR_VALUE,
                "objects.%d.%s: only a %s has it, and this is a %s; any object takes 'scale' and "
                "'rotation'",
                index, own_keys[i].key, own_keys[i].kind, kind_of(object));
        forget(object, own_keys[i].key);
    }
    return USEA_OK;
}

usea_status usea_rules_apply(usea_settings *settings, usea_error *err) {
    displace(settings);
    clear_up(settings->parts[USEA_SECTION_WATER].records[0]);
    imply(settings);
    const usea_part *objects = &settings->parts[USEA_SECTION_OBJECTS];
    for (int i = 0; i < objects->count; i++) {
        const usea_status status = check_object(objects->records[i], i, err);
        if (status == USEA_OK) continue;
        usea_settings_blame(settings, err);
        return status;
    }
    return USEA_OK;
}
