#include "scene/world.h"

#include "base/build.h"
#include "base/context.h"
#include "base/error.h"
#include "scene/model.h"
#include "scene/placing.h"

#include <stdlib.h>

/* A model's tree. Objects that share the model share it. */
typedef struct built_model {
    uint64_t serial;
    const usea_model *model; /* Valid only while it is being placed. */
    void *tree;
} built_model;

struct usea_world {
    usea_context *context;
    const usea_tracer *tracer;
    usea_solids solids;
    void *device; /* Opened for the first model. */
    usea_buffer objects, nodes;
    usea_buffer lists[2]; /* Take turns to hold `built`. */
    int turn;
    built_model *built; /* By rising serial. */
    int built_count;
};

usea_status usea_world_create(usea_context *context, const usea_caster *caster, usea_world **world,
                              usea_error *err) {
    *world = usea_alloc(context, 1, sizeof **world);
    if (!*world) return usea_out_of_memory(err);
    (*world)->context = context;
    (*world)->tracer = USEA_PICK_VARIANT(context, usea_tracer_for);
    (*world)->solids.caster = caster;
    return USEA_OK;
}

static void release_trees(usea_world *world) {
    for (int i = 0; i < world->built_count; i++)
        if (world->built[i].tree) world->solids.caster->release(world->built[i].tree);
}

void usea_world_destroy(usea_world *world) {
    if (!world) return;
    release_trees(world);
    if (world->device) world->solids.caster->close(world->device);
    usea_buffer_free(world->context, &world->objects);
    usea_buffer_free(world->context, &world->nodes);
    usea_buffer_free(world->context, &world->lists[0]);
    usea_buffer_free(world->context, &world->lists[1]);
    usea_free(world->context, world);
}

static int by_serial(const void *a, const void *b) {
    const uint64_t first = ((const built_model *)a)->serial, second = ((const built_model *)b)->serial;
    return (first > second) - (first < second);
}

static built_model *find_built(const usea_world *world, uint64_t serial) {
    const built_model key = {.serial = serial};
    if (!world->built_count) return NULL;
    return bsearch(&key, world->built, (size_t)world->built_count, sizeof key, by_serial);
}

/* Makes `built` the list of the scene's models. Those that were there before keep their trees. */
static usea_status list_models(usea_world *world, const usea_scene *scene, usea_error *err) {
    const size_t bytes = (size_t)scene->object_count * sizeof(built_model);
    built_model *list = usea_reserve(world->context, &world->lists[world->turn], bytes);
    /* The first frame reserves for the second too. */
    if (!list || (!world->built && !usea_reserve(world->context, &world->lists[!world->turn], bytes)))
        return usea_out_of_memory(err);
    int count = 0, kept = 0;
    for (int i = 0; i < scene->object_count; i++) {
        const usea_model *model = scene->objects[i].model;
        if (model) list[count++] = (built_model){model->serial, model, NULL};
    }
    qsort(list, (size_t)count, sizeof *list, by_serial);
    for (int i = 0; i < count; i++) {
        if (kept && list[kept - 1].serial == list[i].serial) continue;
        built_model *old = find_built(world, list[i].serial);
        list[kept++] = (built_model){list[i].serial, list[i].model, old ? old->tree : NULL};
        if (old) old->tree = NULL;
    }
    release_trees(world);
    world->built = list;
    world->built_count = kept;
    world->turn = !world->turn;
    return USEA_OK;
}

static usea_status build_trees(usea_world *world, usea_error *err) {
    const usea_caster *caster = world->solids.caster;
    for (int i = 0; i < world->built_count; i++) {
        built_model *built = &world->built[i];
        if (!caster) return usea_fail(err, USEA_ERR_VALUE, "objects: this build has shapes, but no models");
        if (!world->device) USEA_TRY(caster->open(&world->device, err));
        if (!built->tree) USEA_TRY(caster->build(world->device, built->model, &built->tree, err));
    }
    return USEA_OK;
}

usea_status usea_world_place(usea_world *world, const usea_scene *scene, usea_error *err) {
    usea_solids *solids = &world->solids;
    const size_t count = (size_t)scene->object_count;
    solids->floor = usea_floor_setup(scene);
    solids->count = 0;
    if (USEA_SMALL_BUILD) return USEA_OK;
    solids->objects = usea_reserve(world->context, &world->objects, count * sizeof(usea_solid));
    solids->nodes = usea_reserve(world->context, &world->nodes, 2 * count * sizeof(usea_node));
    if (!solids->objects || !solids->nodes) return usea_out_of_memory(err);
    USEA_TRY(list_models(world, scene, err));
    USEA_TRY(build_trees(world, err));
    for (int i = 0; i < scene->object_count; i++) {
        usea_solid *solid = &solids->objects[i];
        *solid = usea_solid_of(&scene->objects[i], i);
        const built_model *built = solid->model ? find_built(world, solid->model->serial) : NULL;
        if (built) solid->tree = built->tree;
    }
    solids->count = scene->object_count;
    usea_solids_arrange(solids);
    return USEA_OK;
}

const usea_bounds *usea_world_bounds(const usea_world *world) {
    return !USEA_SMALL_BUILD && world->solids.count ? &world->solids.nodes->bounds : NULL;
}

void usea_world_trace(const usea_world *world, const usea_rays *rays, float spread, usea_coherence coherence,
                      usea_hits *hits) {
    world->tracer->trace(&world->solids, rays, spread, coherence, hits, NULL);
}

void usea_world_trace_exactly(const usea_world *world, const usea_rays *rays, usea_coherence coherence,
                              usea_hits *hits, float facets[3][USEA_PACKET]) {
    world->tracer->trace(&world->solids, rays, 0, coherence, hits, facets);
}

void usea_world_stop(const usea_world *world, usea_rays *rays, usea_coherence coherence) {
    if (usea_world_bounds(world)) world->tracer->stop(&world->solids, rays, coherence);
}

unsigned usea_world_blocked(const usea_world *world, const usea_rays *rays, usea_coherence coherence) {
    return usea_world_bounds(world) ? world->tracer->blocked(&world->solids, rays, coherence) : 0;
}
