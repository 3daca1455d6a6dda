#include "layers.h"

#include "base/text.h"
#include "io/names.h"

#include <string.h>

static const char picture[] = "picture";

/* USEA_LAYER_COUNT where there is none. */
static usea_layer find_layer(const char *name) {
    usea_layer layer = 0;
    while (layer < USEA_LAYER_COUNT && !usea_same_name(usea_layer_name(layer), name)) layer++;
    return layer;
}

static usea_layer_kind kind_of(usea_layer layer) {
    if (layer == USEA_LAYER_ID) return USEA_KIND_INDEX;
    if (layer == USEA_LAYER_NORMAL) return USEA_KIND_DIRECTION;
    return usea_layer_channels(layer) == 1 ? USEA_KIND_DISTANCE : USEA_KIND_COLOR;
}

static void add_once(usea_writer_desc *desc, usea_layer_desc layer) {
    for (int i = 0; i < desc->layer_count; i++)
        if (desc->layers[i].name == layer.name) return;
    desc->layers[desc->layer_count++] = layer;
}

static usea_status add_named(usea_writer_desc *desc, const usea_layer_desc *offered, int count,
                             const char *name, usea_error *err) {
    const bool all = usea_same_name(name, "all");
    bool known = all || usea_same_name(name, picture);
    if (known) desc->no_picture = false;
    char names[256] = "";
    for (int i = 0; i < count; i++) {
        usea_append(names, sizeof names, "%s, ", offered[i].name);
        if (!all && !usea_same_name(offered[i].name, name)) continue;
        add_once(desc, offered[i]);
        known = true;
    }
    if (known) return USEA_OK;
    return usea_fail(err, USEA_ERR_VALUE, "--layers: '%s' is not one of %s%s, all", name, names, picture);
}

usea_status cli_choose_among(cli_call *call, const usea_layer_desc *offered, int count,
                             usea_writer_desc *desc, usea_error *err) {
    static const char separators[] = ", ";
    const char *at = call->shared.layers;
    if (!at) return USEA_OK;
    desc->no_picture = usea_name_has_layer(call->shared.output);
    do {
        char name[200] = "";
        const size_t length = strcspn(at, separators);
        usea_append(name, sizeof name, "%.*s", (int)length, at);
        USEA_TRY(cli_blame_call(call, add_named(desc, offered, count, name, err)));
        at += length + strspn(at + length, separators);
    } while (*at);
    return USEA_OK;
}

usea_status cli_choose_layers(cli_call *call, usea_writer_desc *desc, usea_error *err) {
    usea_layer_desc offered[USEA_LAYER_COUNT];
    for (usea_layer layer = 0; layer < USEA_LAYER_COUNT; layer++)
        offered[layer] = (usea_layer_desc){usea_layer_name(layer), kind_of(layer)};
    return cli_choose_among(call, offered, USEA_LAYER_COUNT, desc, err);
}

usea_targets cli_targets(const usea_writer_desc *desc, const usea_clip_frame *frame) {
    usea_targets targets = {.picture = frame->planes[0]};
    for (int i = 0; i < desc->layer_count; i++)
        targets.layers[find_layer(desc->layers[i].name)] = frame->layers[i];
    return targets;
}
