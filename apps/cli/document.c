#include "document.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static usea_status apply_set(usea_document *document, const char *assignment, usea_error *err) {
    const char *equals = strchr(assignment, '=');
    if (!equals || equals == assignment)
        return usea_fail(err, USEA_ERR_VALUE, "--set: '%.200s' is not KEY=VALUE, such as water.type=3C",
                         assignment);
    char *key = strndup(assignment, (size_t)(equals - assignment));
    const usea_status status =
        key ? usea_document_set(document, key, equals + 1, err) : usea_out_of_memory(err);
    free(key);
    return status;
}

static usea_status set_whole(usea_document *document, const char *key, int value, usea_error *err) {
    char text[32];
    usea_write_number(value, text);
    return usea_document_set(document, key, text, err);
}

usea_status cli_document_override(cli_call *call, usea_document *document, usea_error *err) {
    const cli_shared *shared = &call->shared;
    for (int i = 0; i < shared->sets.count; i++)
        USEA_TRY(cli_blame_call(call, apply_set(document, shared->sets.items[i], err)));
    if (shared->width) {
        USEA_TRY(set_whole(document, "image.width", shared->width, err));
        USEA_TRY(set_whole(document, "image.height", shared->height, err));
    }
    if (cli_given(call, "seed")) USEA_TRY(set_whole(document, "seed", shared->seed, err));
    if (!cli_given(call, "quality")) return USEA_OK;
    const char *quality = usea_params_find(&usea_scene_params, "quality")->choices[shared->quality];
    return usea_document_set(document, "quality", quality, err);
}

usea_status cli_document_blame(cli_call *call, usea_status status, const usea_error *err) {
    static const char origin[] = "--set";
    const bool typed = status == USEA_ERR_VALUE && !strncmp(err->message, origin, sizeof origin - 1);
    return typed ? cli_blame_call(call, status) : status;
}
