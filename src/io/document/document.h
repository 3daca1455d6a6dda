/* What a document holds. */
#ifndef USEA_IO_DOCUMENT_DOCUMENT_H
#define USEA_IO_DOCUMENT_DOCUMENT_H

#include "io/document/assets.h"

#include <undersea/scene_file.h>

struct usea_document {
    usea_arena arena; /* Of the text. */
    usea_source source;
    usea_yaml *root;
    bool frames_model;
    struct usea_override *overrides; /* In the order of applying. */
    usea_assets assets;
    usea_settings settings;
    bool current; /* The settings follow from the text and the overrides. */
};

#endif
