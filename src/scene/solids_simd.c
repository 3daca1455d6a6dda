/* Casts rays at the solids, a vector at a time: down the tree of objects, then at the floor. */
#include "scene/solids.h"

#include "base/build.h"
#include "kernels/floor.h"
#include "kernels/shapes.h"
#include "scene/packets.h"
#include "scene/surfaces.h"

typedef enum goal { FIND_HIT, FIND_RANGE, FIND_ANY } goal;

/* Rays on their way, and the nearest hits so far. */
typedef struct search {
    wvec3 origin, ray;
    wfloat reach;
    wint solid;   /* An index; negative for none. */
    wvec3 normal; /* Of the shape or facet, in the solid's own space; any length, either side. */
    mesh_point point;
} search;

KERNEL search search_of(const usea_rays *rays, int at) {
    return (search){.origin = load3(rays->origin, at),
                    .ray = load3(rays->direction, at),
                    .reach = wload(rays->reach + at),
                    .solid = wide_int(-1)};
}

KERNEL wvec3 to_own(const usea_solid *solid, wvec3 v) {
    return make3(dot3(wide3(solid->to_own[0]), v), dot3(wide3(solid->to_own[1]), v),
                 dot3(wide3(solid->to_own[2]), v));
}

KERNEL wvec3 normal_to_world(const usea_solid *solid, wvec3 normal) {
    const wvec3 scaled = scale3(normal, wide(solid->size));
    return unit3(
        weighted3(wide3(solid->to_own[0]), wide3(solid->to_own[1]), wide3(solid->to_own[2]), scaled));
}

/* Each `meet` takes the rays in the solid's own space, shortens their reach and says which hit. */

KERNEL wbool meet_shape(const usea_solid *solid, wvec3 origin, wvec3 ray, wbool wanted, goal aim, search *s) {
    const bool round = solid->shape == USEA_SHAPE_SPHERE;
    const chord inside = round ? sphere_chord(origin, ray)
                               : box_chord((vec3){-1, -1, -1}, (vec3){1, 1, 1}, origin, reciprocal3(ray));
    const wfloat range = pick(inside.enter > 0.0f, inside.enter, inside.leave);
    const wbool hit = wanted & (inside.enter <= inside.leave) & (range > 0.0f) & (range < s->reach);
    s->reach = pick(hit, aim == FIND_ANY ? wide(0.0f) : range, s->reach);
    if (aim == FIND_HIT) {
        const wvec3 at = along3(origin, ray, range);
        s->normal = pick3(hit, round ? at : box_normal(at), s->normal);
    }
    return hit;
}

KERNEL wbool meet_model(const usea_caster *caster, void *tree, wvec3 origin, wvec3 ray, wbool wanted,
                        usea_coherence coherence, goal aim, search *s) {
    usea_cast cast;
    cast.count = LANES;
    cast.coherence = coherence;
    store3(cast.rays.origin, 0, origin);
    store3(cast.rays.direction, 0, ray);
    wstore(cast.rays.reach, pick(wanted, s->reach, 0.0f));
    (aim == FIND_ANY ? caster->any : caster->nearest)(tree, &cast);
    const wfloat range = wload(cast.rays.reach);
    const wbool hit = wanted & (range < s->reach);
    s->reach = pick(hit, range, s->reach);
    if (aim == FIND_HIT) {
        const wfloat second = wload(cast.weight[0]), third = wload(cast.weight[1]);
        s->normal = pick3(hit, load3(cast.flat_normal, 0), s->normal);
        s->point.triangle = pick_int(hit, wload_int(cast.triangle), s->point.triangle);
        s->point.weights = pick3(hit, make3(1.0f - second - third, second, third), s->point.weights);
    }
    return hit;
}

KERNEL wbool crosses(const usea_bounds *box, const search *s, wvec3 per_step) {
    const chord inside = box_chord((vec3){box->low[0], box->low[1], box->low[2]},
                                   (vec3){box->high[0], box->high[1], box->high[2]}, s->origin, per_step);
    /* The margin covers rounding, which would let rays slip past a box with no thickness. */
    return wmax(inside.enter, 0.0f) < wmin(inside.leave * 1.000001f, s->reach);
}

KERNEL void find_objects(const usea_solids *solids, usea_coherence coherence, goal aim, search *s) {
    if (USEA_SMALL_BUILD || !solids->count) return;
    const wvec3 per_step = reciprocal3(s->ray);
    int waiting[USEA_MAX_TREE_DEPTH], count = 0;
    waiting[count++] = 0;
    while (count) {
        const int index = waiting[--count];
        const usea_node *node = &solids->nodes[index];
        const wbool wanted = crosses(&node->bounds, s, per_step);
        if (!any_lane(wanted)) continue;
        if (node->axis >= 0) {
            const wfloat along = node->axis == 0 ? s->ray.x : node->axis == 1 ? s->ray.y : s->ray.z;
            const bool backward = any_lane(wanted & (along < 0.0f));
            waiting[count++] = backward ? index + 1 : node->next;
            waiting[count++] = backward ? node->next : index + 1;
            continue;
        }
        const usea_solid *solid = &solids->objects[node->next];
        const wvec3 origin = to_own(solid, sub3(s->origin, wide3(solid->centre))),
                    ray = to_own(solid, s->ray);
        const wbool hit =
            solid->model ? meet_model(solids->caster, solid->tree, origin, ray, wanted, coherence, aim, s)
                         : meet_shape(solid, origin, ray, wanted, aim, s);
        s->solid = pick_int(hit, node->next, s->solid);
    }
}

typedef struct finish {
    wint id;
    wvec3 normal, facet, albedo;
    wfloat lift;
} finish;

/* Fills in the lanes that hit one solid. */
KERNEL void finish_object(const usea_solid *solid, const search *s, wbool lanes, float spread, finish *out) {
    /* A tiny facet's normal is too short to square in floats. */
    const wfloat longest = wmax(wmax(wabs(s->normal.x), wabs(s->normal.y)), wmax(wabs(s->normal.z), 1e-37f));
    wvec3 normal = normal_to_world(solid, scale3(s->normal, 1.0f / longest)), albedo = wide3(solid->albedo);
    const wfloat facing = -dot3(normal, s->ray);
    normal = scale3(normal, pick(facing < 0.0f, -1.0f, 1.0f));
    out->facet = pick3(lanes, normal, out->facet);
    wfloat lift = wide(2e-6f * solid->size);
    if (solid->model) {
        const mesh_point point = {s->point.triangle & lanes, s->point.weights};
        const wvec3 smooth = normal_to_world(solid, smooth_normal(solid->model, point));
        const wfloat agreement = dot3(smooth, normal);
        normal = pick3(wabs(agreement) > 0.05f, scale3(smooth, pick(agreement < 0.0f, -1.0f, 1.0f)), normal);
        lift += solid->size * facet_lift(solid->model, point, agreement > 0.0f);
        if (solid->own_colours) {
            const wfloat pixel = spread * s->reach / (solid->size * wsqrt(wmax(wabs(facing), 0.01f)));
            albedo = model_colour(solid->model, point, pixel, lanes);
        }
    }
    out->id = pick_int(lanes, solid->id, out->id);
    out->normal = pick3(lanes, normal, out->normal);
    out->albedo = pick3(lanes, albedo, out->albedo);
    out->lift = pick(lanes, lift, out->lift);
}

KERNEL wbool finish_floor(const floor_setup *setup, search *s, float spread, finish *out) {
    const floor_hit ground = hit_floor(setup, s->origin, s->ray, s->reach, spread);
    const wbool hit = ground.range < s->reach;
    const wvec3 albedo = scale3(wide3(setup->albedo), ground.shade);
    s->reach = pick(hit, ground.range, s->reach);
    out->id = hit & USEA_ID_FLOOR;
    out->normal = pick3(hit, ground.normal, zero3());
    out->albedo = pick3(hit, make3(wsaturate(albedo.x), wsaturate(albedo.y), wsaturate(albedo.z)), zero3());
    out->facet = pick3(hit, ground.facet, zero3());
    out->lift = ground.lift;
    return hit;
}

static void trace(const usea_solids *solids, const usea_rays *rays, float spread, usea_coherence coherence,
                  usea_hits *hits, float (*facets)[USEA_PACKET]) {
    EACH_PART(at) {
        search s = search_of(rays, at);
        finish out;
        find_objects(solids, coherence, FIND_HIT, &s);
        wbool left = ~finish_floor(&solids->floor, &s, spread, &out) & (s.solid >= 0);
        while (any_lane(left)) {
            const int solid = s.solid[__builtin_ctz(lane_bits(left))];
            const wbool same = left & (s.solid == solid);
            finish_object(&solids->objects[solid], &s, same, spread, &out);
            left &= ~same;
        }
        const wfloat rounding =
            2e-5f + 1e-6f * (s.reach + wabs(s.origin.x) + wabs(s.origin.y) + wabs(s.origin.z));
        wstore(hits->range + at, s.reach);
        wstore_int(hits->id + at, out.id);
        store3(hits->normal, at, out.normal);
        if (facets) store3(facets, at, out.facet);
        store3(hits->albedo, at, out.albedo);
        wstore(hits->lift + at, pick(out.id != USEA_ID_NONE, out.lift + rounding, 0.0f));
    }
}

static void stop(const usea_solids *solids, usea_rays *rays, usea_coherence coherence) {
    EACH_PART(at) {
        search s = search_of(rays, at);
        find_objects(solids, coherence, FIND_RANGE, &s);
        wstore(rays->reach + at, s.reach);
    }
}

static unsigned blocked(const usea_solids *solids, const usea_rays *rays, usea_coherence coherence) {
    unsigned bits = 0;
    EACH_PART(at) {
        search s = search_of(rays, at);
        find_objects(solids, coherence, FIND_ANY, &s);
        bits |= lane_bits(s.solid >= 0) << at;
    }
    return bits;
}

const usea_tracer USEA_VARIANT(usea_tracer_for) = {trace, stop, blocked};
