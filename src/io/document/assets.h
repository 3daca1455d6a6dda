/* The files that a document reads: itself, models and a spectrum. Each is loaded once. */
#ifndef USEA_IO_DOCUMENT_ASSETS_H
#define USEA_IO_DOCUMENT_ASSETS_H

#include "io/document/settings.h"

#define USEA_BUILTIN_PREFIX "builtin:"

/* Starts as {.arena.context = context}. */
typedef struct usea_assets {
    usea_arena arena;
    usea_index models, spectra;
    struct usea_asset *newest;
    const char **files;
    int file_count, file_capacity;
} usea_assets;

/* Loads what the settings name, and points the scene at it. */
usea_status usea_assets_load(usea_assets *assets, usea_settings *settings, usea_error *err);
usea_status usea_assets_note_file(usea_assets *assets, const char *path, usea_error *err);
void usea_assets_clear(usea_assets *assets);

#endif
