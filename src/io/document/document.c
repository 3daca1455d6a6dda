#include "io/document/document.h"

#include "base/context.h"
#include "base/error.h"
#include "base/text.h"
#include "io/document/apply.h"
#include "io/document/framing.h"
#include "io/document/rules.h"
#include "io/document/write.h"

#include <string.h>

typedef struct usea_override {
    usea_arena arena; /* Holds it, and all that it points to. */
    struct usea_override *next;
    usea_source source;
    usea_yaml *root;
    int rank;
    int depth, index; /* Of its key: how many parts, and the last as a list's index. */
} override;

static void discard(override *item) {
    usea_arena arena = item->arena;
    usea_arena_clear(&arena);
}

void usea_document_destroy(usea_document *document) {
    if (!document) return;
    while (document->overrides) {
        override *first = document->overrides;
        document->overrides = first->next;
        discard(first);
    }
    usea_assets_clear(&document->assets);
    usea_arena_clear(&document->settings.arena);
    usea_arena_clear(&document->arena);
    usea_free(document->arena.context, document);
}

static usea_status parse_override(override *item, const char *key, const char *value, usea_error *err) {
    char name[200] = "";
    usea_append(name, sizeof name, "--set %.100s=%.60s%s", key, value, strlen(value) > 60 ? "..." : "");
    item->source = (usea_source){usea_arena_text(&item->arena, name, strlen(name)), .folder = ""};
    if (!item->source.name) return usea_out_of_memory(err);
    USEA_TRY(usea_yaml_parse(&item->arena, &item->source, value, strlen(value), &item->root, err));
    USEA_TRY(usea_yaml_nest(&item->arena, key, &item->root, err));
    for (const usea_yaml *step = item->root; step->kind == USEA_YAML_STEP; step = step->first->next) {
        item->depth++;
        item->index = usea_index_of(step->first->text);
    }
    return USEA_OK;
}

static bool comes_after(const override *a, const override *b) {
    if (a->rank != b->rank) return a->rank > b->rank;
    return a->depth != b->depth ? a->depth > b->depth : a->index > b->index;
}

/* Whether a later override leaves nothing of an earlier one, which can then go: a slider sets one key often.
 */
static bool supersedes(const override *later, const override *earlier) {
    const usea_yaml *a = later->root, *b = earlier->root;
    while (a->kind == USEA_YAML_STEP && b->kind == USEA_YAML_STEP &&
           usea_same_name(a->first->text, b->first->text))
        a = a->first->next, b = b->first->next;
    return later->rank == earlier->rank && a->kind == b->kind && a->kind <= USEA_YAML_LIST;
}

static usea_status add_override(usea_document *document, const char *key, const char *value, int rank,
                                usea_error *err) {
    usea_arena arena = {.context = document->arena.context};
    override *item = usea_arena_alloc(&arena, sizeof *item);
    if (!item) return usea_out_of_memory(err);
    *item = (override){.arena = arena, .rank = rank};
    const usea_status status = parse_override(item, key, value, err);
    if (status != USEA_OK) {
        discard(item);
        return status;
    }
    override **link = &document->overrides;
    while (*link && !comes_after(*link, item)) {
        override *earlier = *link;
        if (supersedes(item, earlier)) {
            *link = earlier->next;
            discard(earlier);
        } else {
            link = &earlier->next;
        }
    }
    item->next = *link;
    *link = item;
    document->current = false;
    return USEA_OK;
}

usea_status usea_document_set(usea_document *document, const char *key, const char *value, usea_error *err) {
    return add_override(document, key, value, USEA_RANK_OVERRIDE, err);
}

usea_status usea_document_set_default(usea_document *document, const char *key, const char *value,
                                      usea_error *err) {
    return add_override(document, key, value, USEA_RANK_DEFAULT, err);
}

static usea_status apply_overrides(usea_document *document, int rank, usea_error *err) {
    for (const override *item = document->overrides; item; item = item->next)
        if (item->rank == rank) USEA_TRY(usea_settings_apply(&document->settings, item->root, rank, err));
    return USEA_OK;
}

static usea_status bring_up_to_date(usea_document *document, usea_error *err) {
    if (document->current) return USEA_OK;
    usea_settings *settings = &document->settings;
    USEA_TRY(usea_settings_reset(settings, err));
    USEA_TRY(apply_overrides(document, USEA_RANK_DEFAULT, err));
    USEA_TRY(usea_settings_apply(settings, document->root, USEA_RANK_TEXT, err));
    USEA_TRY(apply_overrides(document, USEA_RANK_OVERRIDE, err));
    USEA_TRY(usea_rules_apply(settings, err));
    USEA_TRY(usea_assets_load(&document->assets, settings, err));
    USEA_TRY(usea_settings_finish(settings, err));
    if (document->frames_model) usea_frame_model(settings);
    document->current = true;
    return USEA_OK;
}

usea_status usea_document_values(usea_document *document, double time, usea_scene *scene, usea_error *err) {
    if (!isfinite(time)) return usea_fail(err, USEA_ERR_VALUE, "the time %g is not finite", time);
    USEA_TRY(bring_up_to_date(document, err));
    usea_settings_seek(&document->settings, time);
    *scene = document->settings.scene;
    return USEA_OK;
}

usea_status usea_document_scene(usea_document *document, double time, usea_scene *scene, usea_error *err) {
    USEA_TRY(usea_document_values(document, time, scene, err));
    const usea_status status = usea_scene_check(scene, err);
    if (status == USEA_OK || !err) return status;
    usea_settings_blame(&document->settings, err);
    if (document->settings.animated) usea_append(err->message, sizeof err->message, " (at %g s)", time);
    return status;
}

usea_status usea_document_yaml(usea_document *document, const char **text, usea_error *err) {
    USEA_TRY(bring_up_to_date(document, err));
    if (!document->settings.text) USEA_TRY(usea_settings_write(&document->settings, err));
    *text = document->settings.text;
    return USEA_OK;
}

double usea_document_duration(const usea_document *document) {
    return fmax(document->settings.last_keyframe, document->settings.scene.surface.loop);
}

const char *usea_document_file(const usea_document *document, int index) {
    return index >= 0 && index < document->assets.file_count ? document->assets.files[index] : NULL;
}

bool usea_document_gives(const usea_document *document, const char *key) {
    return document->current && usea_settings_origin(&document->settings, key, strlen(key)).node;
}
