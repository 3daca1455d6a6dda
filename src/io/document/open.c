/* Making documents from text, files, models and the gallery. */
#include "base/context.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/document/document.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static usea_status create(usea_context *context, usea_document **document, usea_error *err) {
    *document = usea_alloc(context, 1, sizeof **document);
    if (!*document) return usea_out_of_memory(err);
    (*document)->arena = (*document)->assets.arena = (*document)->settings.arena =
        (usea_arena){.context = context};
    return USEA_OK;
}

static usea_status keep_if_ok(usea_status status, usea_document **document) {
    if (status == USEA_OK) return status;
    usea_document_destroy(*document);
    *document = NULL;
    return status;
}

static usea_status take_text(usea_document *document, const char *text, size_t size, const char *path,
                             usea_error *err) {
    const char *slash = strrchr(path, '/');
    document->source.name = usea_arena_text(&document->arena, path, strlen(path));
    document->source.folder = usea_arena_text(&document->arena, path, slash ? slash + 1 - path : 0);
    document->source.has_lines = true;
    if (!document->source.name || !document->source.folder) return usea_out_of_memory(err);
    return usea_yaml_parse(&document->arena, &document->source, text, size, &document->root, err);
}

usea_status usea_document_parse(usea_context *context, const char *text, size_t size, const char *path,
                                usea_document **document, usea_error *err) {
    USEA_TRY(create(context, document, err));
    return keep_if_ok(take_text(*document, text, size, path ? path : "scene", err), document);
}

/* It may be a pipe, so its size is not known beforehand. */
static usea_status take_stream(usea_document *document, FILE *file, const char *path, usea_arena *scratch,
                               usea_error *err) {
    char *text = NULL;
    int size = 0, capacity = 0;
    while (size == capacity && size <= USEA_YAML_MAX_BYTES) {
        text = usea_arena_grow(scratch, text, size, &capacity, 1);
        if (!text) return usea_out_of_memory(err);
        size +=
            (int)fread(text + size, 1, (size_t)(usea_imin(capacity, USEA_YAML_MAX_BYTES + 1) - size), file);
        if (ferror(file)) return usea_fail(err, USEA_ERR_SYSTEM, "%.400s: %s", path, strerror(errno));
    }
    USEA_TRY(take_text(document, text, (size_t)size, path, err));
    return usea_assets_note_file(&document->assets, path, err);
}

static usea_status take_file(usea_document *document, const char *path, usea_error *err) {
    FILE *file = fopen(path, "rbe");
    if (!file) return usea_fail(err, USEA_ERR_SYSTEM, "%.400s: %s", path, strerror(errno));
    usea_arena scratch = {.context = document->arena.context};
    const usea_status status = take_stream(document, file, path, &scratch, err);
    usea_arena_clear(&scratch);
    fclose(file);
    return status;
}

/* The path goes into the parsed stage, so it needs no quoting. The source has no name, as nobody wrote it. */
static usea_status take_model(usea_document *document, const char *path, usea_error *err) {
    static const char stage[] = "objects: [model: PATH]\n"
                                "sun: {elevation: 50}\n"
                                "water: {type: IA, turbidity: 22}\n"
                                "surface: {wind: {shortest: 0.27}}\n"
                                "look: {white_balance: 0.9, shaft_contrast: 3}\n";
    document->source = (usea_source){.folder = "", .is_builtin = true};
    document->frames_model = true;
    USEA_TRY(
        usea_yaml_parse(&document->arena, &document->source, stage, strlen(stage), &document->root, err));
    const usea_yaml *objects = document->root->first->next;
    usea_yaml *model = objects->first->first->next;
    model->text = usea_arena_text(&document->arena, path, strlen(path));
    return model->text ? USEA_OK : usea_out_of_memory(err);
}

static usea_status unknown_name(const char *source, usea_error *err) {
    char names[256] = "";
    for (int i = 0; usea_builtin_scene_at(i); i++)
        usea_append(names, sizeof names, "%s%s", i ? ", " : "", usea_builtin_scene_at(i)->name);
    return usea_fail(err, USEA_ERR_SYSTEM, "'%.400s' is neither a file nor a built-in scene (%s)", source,
                     names);
}

static usea_status take_source(usea_document *document, const char *source, usea_error *err) {
    static const char *const text_extensions[] = {".yaml", ".yml", ".json", ".txt"};
    for (int i = 0; usea_builtin_scene_at(i); i++) {
        const usea_builtin_scene *scene = usea_builtin_scene_at(i);
        if (!usea_same_name(source, scene->name)) continue;
        document->source.is_builtin = true;
        return take_text(document, scene->yaml, strlen(scene->yaml), scene->name, err);
    }
    if (strstr(source, USEA_BUILTIN_PREFIX) == source) return take_model(document, source, err);
    const char *extension = strrchr(source, '.');
    if (!extension || strchr(extension, '/'))
        return access(source, F_OK) == 0 ? take_file(document, source, err) : unknown_name(source, err);
    for (int i = 0; i < USEA_COUNT(text_extensions); i++)
        if (usea_same_name(extension, text_extensions[i])) return take_file(document, source, err);
    return take_model(document, source, err);
}

usea_status usea_document_open(usea_context *context, const char *source, usea_document **document,
                               usea_error *err) {
    USEA_TRY(create(context, document, err));
    return keep_if_ok(take_source(*document, source ? source : usea_builtin_scene_at(0)->name, err),
                      document);
}
