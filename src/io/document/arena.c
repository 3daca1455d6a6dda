#include "io/document/arena.h"

#include "base/context.h"
#include "base/numbers.h"

#include <stdalign.h>
#include <string.h>

enum { SMALLEST_BLOCK = 1 << 10, LARGEST_BLOCK = 1 << 20, BUCKETS = 1 << 13 };

typedef struct usea_arena_block {
    struct usea_arena_block *older;
    size_t used, capacity;
    alignas(double) char bytes[];
} block;

typedef struct usea_index_entry {
    struct usea_index_entry *next;
    void *value;
    char name[];
} entry;

void *usea_arena_alloc(usea_arena *arena, size_t bytes) {
    bytes = (bytes + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    block *newest = arena->newest;
    if (!newest || newest->capacity - newest->used < bytes) {
        size_t capacity = newest ? 2 * newest->capacity : SMALLEST_BLOCK;
        if (capacity > LARGEST_BLOCK) capacity = LARGEST_BLOCK;
        if (capacity < bytes) capacity = bytes;
        newest = usea_alloc(arena->context, 1, sizeof *newest + capacity);
        if (!newest) return NULL;
        *newest = (block){.older = arena->newest, .capacity = capacity};
        arena->newest = newest;
    }
    newest->used += bytes;
    return newest->bytes + newest->used - bytes;
}

char *usea_arena_text(usea_arena *arena, const char *text, size_t length) {
    char *copy = usea_arena_alloc(arena, length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void *usea_arena_grow(usea_arena *arena, void *items, int count, int *capacity, size_t size) {
    if (count < *capacity) return items;
    void *larger = usea_arena_alloc(arena, (2 * (size_t)count + 1) * size);
    if (!larger) return NULL;
    *capacity = 2 * count + 1;
    return count ? memcpy(larger, items, count * size) : larger;
}

void usea_arena_clear(usea_arena *arena) {
    while (arena->newest) {
        block *older = arena->newest->older;
        usea_free(arena->context, arena->newest);
        arena->newest = older;
    }
}

void **usea_index_place(usea_arena *arena, usea_index *index, const char *name) {
    if (!index->buckets) index->buckets = usea_arena_alloc(arena, sizeof(entry *[BUCKETS]));
    if (!index->buckets) return NULL;
    uint64_t hash = 0;
    for (const char *c = name; *c; c++) hash = usea_hash(hash, (unsigned char)*c);
    entry **link = &index->buckets[hash % BUCKETS];
    while (*link && strcmp((*link)->name, name) != 0) link = &(*link)->next;
    if (!*link) {
        const size_t bytes = strlen(name) + 1;
        *link = usea_arena_alloc(arena, sizeof **link + bytes);
        if (!*link) return NULL;
        memcpy((*link)->name, name, bytes);
    }
    return &(*link)->value;
}
