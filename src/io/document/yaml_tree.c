#include "io/document/yaml_tree.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"

#include <string.h>
#include <yaml.h>

/* A list or map that has not ended yet. */
typedef struct open_node {
    usea_yaml *node, *last;
    void **anchor;
    int weight_before;
} open_node;

typedef struct builder {
    usea_arena *arena;
    const usea_source *source;
    usea_index anchors;
    open_node open[USEA_YAML_MAX_DEPTH + 1]; /* The first is the list of documents. */
    int depth, weight;
} builder;

bool usea_yaml_is_null(const usea_yaml *node) {
    return node->kind == USEA_YAML_SCALAR &&
           (!*node->text || usea_same_name(node->text, "~") || usea_same_name(node->text, "null"));
}

void usea_blame(const usea_source *source, int line, usea_error *err) {
    if (!source->name) return;
    if (source->has_lines)
        usea_error_prefix(err, "%.400s:%d: ", source->name, line);
    else
        usea_error_prefix(err, "%.400s: ", source->name);
}

static usea_status attach(builder *b, usea_yaml *node, usea_error *err) {
    open_node *parent = &b->open[b->depth];
    const bool is_key = parent->node->kind == USEA_YAML_MAP && parent->node->count % 2 == 0;
    if (is_key && node->kind != USEA_YAML_SCALAR)
        return usea_fail(err, USEA_ERR_FORMAT, "a list or map stands where a key should be");
    b->weight += 1 + node->weight;
    if (b->weight > USEA_YAML_MAX_NODES)
        return usea_fail(err, USEA_ERR_LIMIT,
                         "with its aliases written out, the text is past the limit of %d keys and values",
                         USEA_YAML_MAX_NODES);
    if (parent->last)
        parent->last->next = node;
    else
        parent->node->first = node;
    parent->last = node;
    parent->node->count++;
    return USEA_OK;
}

static usea_status find_anchor(builder *b, const yaml_char_t *name, void ***anchor, usea_error *err) {
    *anchor = name ? usea_index_place(b->arena, &b->anchors, (const char *)name) : NULL;
    return name && !*anchor ? usea_out_of_memory(err) : USEA_OK;
}

static usea_status add_scalar(builder *b, const yaml_event_t *event, usea_yaml *node, usea_error *err) {
    const char *text = (const char *)event->data.scalar.value;
    const size_t length = event->data.scalar.length;
    if (length > USEA_YAML_MAX_SCALAR)
        return usea_fail(err, USEA_ERR_LIMIT, "'%.40s...' is past the limit of %d bytes for one value", text,
                         USEA_YAML_MAX_SCALAR);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ' && text[i] != '\t')
            return usea_fail(err, USEA_ERR_VALUE,
                             "a line break or control character follows '%.*s'; in double quotes a backslash "
                             "starts one, so write paths with /",
                             (int)(i < 100 ? i : 100), text);
    node->text = usea_arena_text(b->arena, text, length);
    if (!node->text) return usea_out_of_memory(err);
    void **anchor = NULL;
    USEA_TRY(find_anchor(b, event->data.scalar.anchor, &anchor, err));
    if (anchor) *anchor = node;
    return attach(b, node, err);
}

/* An anchor counts once its node has ended, so no node can hold itself. */
static usea_status add_alias(builder *b, const yaml_char_t *name, usea_yaml *node, usea_error *err) {
    void **anchor = NULL;
    USEA_TRY(find_anchor(b, name, &anchor, err));
    if (!anchor || !*anchor)
        return usea_fail(err, USEA_ERR_FORMAT, "the alias *%.100s has no whole &%.100s before it", name,
                         name);
    *node = *(const usea_yaml *)*anchor;
    node->next = NULL;
    return attach(b, node, err);
}

static usea_status begin(builder *b, usea_yaml_kind kind, const yaml_char_t *name, usea_yaml *node,
                         usea_error *err) {
    if (b->depth == USEA_YAML_MAX_DEPTH)
        return usea_fail(err, USEA_ERR_LIMIT, "lists and maps are nested past the limit of %d deep",
                         USEA_YAML_MAX_DEPTH);
    node->kind = kind;
    USEA_TRY(attach(b, node, err));
    b->open[++b->depth] = (open_node){.node = node, .weight_before = b->weight};
    return find_anchor(b, name, &b->open[b->depth].anchor, err);
}

static void end(builder *b) {
    const open_node *open = &b->open[b->depth--];
    if (open->node->kind == USEA_YAML_MAP) open->node->count /= 2;
    open->node->weight = b->weight - open->weight_before;
    if (open->anchor) *open->anchor = open->node;
}

static usea_status take(builder *b, const yaml_event_t *event, usea_error *err) {
    const yaml_event_type_t type = event->type;
    if (b->depth > 0 && (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT)) end(b);
    if (type != YAML_SCALAR_EVENT && type != YAML_ALIAS_EVENT && type != YAML_SEQUENCE_START_EVENT &&
        type != YAML_MAPPING_START_EVENT)
        return USEA_OK;
    if (b->depth == 0 && b->open[0].node->count > 0 &&
        (type != YAML_SCALAR_EVENT || event->data.scalar.length))
        return usea_fail(err, USEA_ERR_FORMAT, "a second document starts here, and a scene is only one");
    usea_yaml *node = usea_arena_alloc(b->arena, sizeof *node);
    if (!node) return usea_out_of_memory(err);
    *node = (usea_yaml){.source = b->source, .text = "", .line = (int)event->start_mark.line + 1};
    if (type == YAML_SCALAR_EVENT) return add_scalar(b, event, node, err);
    if (type == YAML_ALIAS_EVENT) return add_alias(b, event->data.alias.anchor, node, err);
    return type == YAML_MAPPING_START_EVENT
               ? begin(b, USEA_YAML_MAP, event->data.mapping_start.anchor, node, err)
               : begin(b, USEA_YAML_LIST, event->data.sequence_start.anchor, node, err);
}

/* libyaml does not say which character it could not take, nor why. */
static const char *advice(const char *problem, const char *text, size_t size) {
    static const struct {
        const char *problem, *found, *advice;
    } causes[] = {
        {"cannot start any token", "```", "; remove the lines of ```"},
        {"cannot start any token", "\t", "; indent with spaces, not tabs"},
        {"escape", "\\", "; in double quotes a backslash is an escape, so write paths with /"},
        {"hexdecimal", "\\", "; in double quotes a backslash is an escape, so write paths with /"},
        {"", "\xc2\xa0", "; the text holds no-break spaces, which must be plain ones"},
        {"", "// ", "; comments start with #, not //"},
    };
    for (int i = 0; i < USEA_COUNT(causes); i++)
        if (strstr(problem, causes[i].problem) &&
            memmem(text, size, causes[i].found, strlen(causes[i].found)))
            return causes[i].advice;
    return "";
}

static usea_status explain(const yaml_parser_t *parser, const char *text, size_t size, int *line,
                           usea_error *err) {
    if (parser->error == YAML_MEMORY_ERROR) return usea_out_of_memory(err);
    if (parser->error == YAML_READER_ERROR) {
        *line = 1;
        for (size_t i = 0; i < parser->problem_offset && i < size; i++) *line += text[i] == '\n';
        return usea_fail(err, USEA_ERR_FORMAT, "not text in UTF-8 (%s); save the file as UTF-8",
                         parser->problem);
    }
    *line = (int)parser->problem_mark.line + 1;
    char context[128] = "";
    if (parser->context)
        usea_append(context, sizeof context, " %s from line %zu", parser->context,
                    parser->context_mark.line + 1);
    return usea_fail(err, USEA_ERR_FORMAT, "not valid YAML: %s%s%s", parser->problem, context,
                     advice(parser->problem, text, size));
}

static usea_status build(builder *b, yaml_parser_t *parser, const char *text, size_t size, usea_error *err) {
    usea_status status = USEA_OK;
    int line = 1;
    for (bool more = true; more && status == USEA_OK;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            status = explain(parser, text, size, &line, err);
            break;
        }
        line = (int)event.start_mark.line + 1;
        more = event.type != YAML_STREAM_END_EVENT;
        status = take(b, &event, err);
        yaml_event_delete(&event);
    }
    if (status != USEA_OK) usea_blame(b->source, line, err);
    return status;
}

usea_status usea_yaml_parse(usea_arena *arena, const usea_source *source, const char *text, size_t size,
                            usea_yaml **root, usea_error *err) {
    if (size > USEA_YAML_MAX_BYTES)
        return usea_fail(err, USEA_ERR_LIMIT, "%.400s: the text is past the limit of %d MB", source->name,
                         USEA_YAML_MAX_BYTES >> 20);
    usea_yaml documents = {.kind = USEA_YAML_LIST};
    builder b = {.arena = arena, .source = source, .open[0].node = &documents};
    yaml_parser_t parser;
    *root = usea_arena_alloc(arena, sizeof **root);
    if (!*root || !yaml_parser_initialize(&parser)) return usea_out_of_memory(err);
    yaml_parser_set_input_string(&parser, (const unsigned char *)(size ? text : ""), size);
    const usea_status status = build(&b, &parser, text, size, err);
    yaml_parser_delete(&parser);
    **root = documents.first ? *documents.first : (usea_yaml){.source = source, .text = "", .line = 1};
    return status;
}

/* "objects[0].radius" is "objects.0.radius". */
usea_status usea_yaml_nest(usea_arena *arena, const char *key, usea_yaml **root, usea_error *err) {
    for (const char *end = key + strlen(key); end > key;) {
        const char *start = end;
        while (start > key && !strchr(".[] ", start[-1])) start--;
        if (start < end) {
            usea_yaml *step = usea_arena_alloc(arena, 2 * sizeof *step);
            const char *name = usea_arena_text(arena, start, (size_t)(end - start));
            if (!step || !name) return usea_out_of_memory(err);
            step[0] = (usea_yaml){(*root)->source, "", &step[1], .kind = USEA_YAML_STEP, .count = 1};
            step[1] = (usea_yaml){(*root)->source, name, .next = *root};
            *root = step;
        }
        end = start > key ? start - 1 : key;
    }
    return USEA_OK;
}
