/* YAML text as a tree whose nodes know their lines. Aliases are followed, within limits. */
#ifndef USEA_IO_DOCUMENT_YAML_TREE_H
#define USEA_IO_DOCUMENT_YAML_TREE_H

#include "io/document/arena.h"

enum {
    USEA_YAML_MAX_BYTES = 64 << 20,
    USEA_YAML_MAX_NODES = 8000000, /* With every alias written out. */
    USEA_YAML_MAX_DEPTH = 32,
    USEA_YAML_MAX_SCALAR = 4096, /* Bytes. */
};

typedef struct usea_source {
    const char *name;   /* For messages; may be NULL. */
    const char *folder; /* Where its paths start: empty, or ending with a slash. */
    bool has_lines, is_builtin;
} usea_source;

typedef enum usea_yaml_kind {
    USEA_YAML_SCALAR,
    USEA_YAML_LIST,
    USEA_YAML_MAP,
    USEA_YAML_STEP, /* A map of one key, made from a part of a dotted key. */
} usea_yaml_kind;

typedef struct usea_yaml {
    const usea_source *source;
    const char *text;              /* Empty where it is not a scalar. */
    const struct usea_yaml *first; /* In a map, keys and values take turns. */
    struct usea_yaml *next;        /* In its parent. */
    usea_yaml_kind kind;
    int line;
    int count;  /* Items or pairs. */
    int weight; /* The nodes below it, with every alias written out. */
} usea_yaml;

/* Text that holds no document gives an empty scalar. Keys are scalars. */
usea_status usea_yaml_parse(usea_arena *arena, const usea_source *source, const char *text, size_t size,
                            usea_yaml **root, usea_error *err);
/* Nests `*root` under each part of a dotted key. */
usea_status usea_yaml_nest(usea_arena *arena, const char *key, usea_yaml **root, usea_error *err);

/* Nothing, `~` or `null`. */
bool usea_yaml_is_null(const usea_yaml *node);
/* Starts the message with the file and the line. */
void usea_blame(const usea_source *source, int line, usea_error *err);

#endif
