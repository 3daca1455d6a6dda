#include "light/renderer.h"
#include "scene/embree.h"

usea_status usea_renderer_create(usea_context *context, usea_renderer **renderer, usea_error *err) {
    return usea_renderer_create_with(context, &usea_embree_caster, renderer, err);
}
