/* A world with one ray to poke at it. */
#ifndef USEA_TESTS_PROBE_H
#define USEA_TESTS_PROBE_H

#include "base/numbers.h"
#include "base/vector.h"
#include "scene/embree.h"
#include "testing.h"

#include <undersea/model.h>

typedef struct probe {
    usea_context *context;
    usea_world *world;
    usea_scene scene; /* Starts with no floor. */
    usea_object object;
} probe;

typedef struct probe_hit {
    int id;
    double range, lift;
    dvec3 normal, albedo;
} probe_hit;

static inline void probe_open(probe *p, usea_isa isa) {
    assert_ok(usea_context_create(&(usea_context_desc){.threads = 1, .max_isa = isa}, &p->context, &err));
    assert_ok(usea_world_create(p->context, &usea_embree_caster, &p->world, &err));
    usea_scene_defaults(&p->scene);
    p->scene.floor.kind = USEA_FLOOR_NONE;
    usea_params_defaults(&usea_object_params, &p->object);
}

static inline void probe_close(probe *p) {
    usea_world_destroy(p->world);
    usea_context_destroy(p->context);
}

/* Places `object`, with this model or with none. */
static inline void probe_show(probe *p, const usea_model *model) {
    p->object.model = model;
    p->scene.objects = &p->object;
    p->scene.object_count = 1;
    assert_ok(usea_world_place(p->world, &p->scene, &err));
}

enum { PROBE_LANE = 13 };

static inline usea_rays probe_ray(dvec3 from, dvec3 along) {
    const dvec3 unit = dunit(along);
    const double values[2][3] = {{from.x, from.y, from.z}, {unit.x, unit.y, unit.z}};
    usea_rays rays = {.reach[PROBE_LANE] = USEA_ENDLESS};
    for (int axis = 0; axis < 3; axis++) {
        rays.origin[axis][PROBE_LANE] = (float)values[0][axis];
        rays.direction[axis][PROBE_LANE] = (float)values[1][axis];
    }
    return rays;
}

static inline bool probe_blocked(const probe *p, dvec3 from, dvec3 along) {
    const usea_rays rays = probe_ray(from, along);
    const unsigned bits = usea_world_blocked(p->world, &rays, USEA_SCATTERED);
    assert_int_equal(bits & ~(1U << PROBE_LANE), 0);
    return bits;
}

static inline probe_hit probe_cast(const probe *p, dvec3 from, dvec3 along, double spread) {
    const usea_rays rays = probe_ray(from, along);
    usea_hits h;
    usea_world_trace(p->world, &rays, (float)spread, USEA_COHERENT, &h);
    assert_int_equal(h.id[0], USEA_ID_NONE);
    const int i = PROBE_LANE;
    return (probe_hit){h.id[i],
                       h.range[i],
                       h.lift[i],
                       {h.normal[0][i], h.normal[1][i], h.normal[2][i]},
                       {h.albedo[0][i], h.albedo[1][i], h.albedo[2][i]}};
}

/* Straight down from z = 10. */
static inline probe_hit probe_down(const probe *p, double x, double y) {
    return probe_cast(p, (dvec3){x, y, 10}, (dvec3){0, 0, -1}, 0);
}

#define assert_vector(value, x, y, z, tolerance)                                                             \
    assert_near(dlength(dsub(value, (dvec3){x, y, z})), 0, tolerance)

#endif
