/* What objects do to the shafts: they end view rays, and stop illumination volumes. */
#include "light/shaft_group.h"

#include "base/numbers.h"
#include "light/shadows.h"

#define NEVER_STOPPED 1e9f

static void cast_row(const group *g, int row, float radii[USEA_PACKET]) {
    const usea_shafts *shafts = g->shafts;
    usea_rays rays;
    EACH_PART(at) {
        const wvec3 look = unit3(row_direction(g, row, at / LANES));
        store3(rays.origin, at, wide3(shafts->lens.position));
        store3(rays.direction, at, look);
        wstore(rays.reach + at, wide(USEA_ENDLESS));
    }
    if (usea_world_bounds(shafts->world)) usea_world_stop(shafts->world, &rays, USEA_COHERENT);
    EACH_PART(at) {
        const wfloat outward =
            shaft_angles(&shafts->table, &shafts->light->space, load3(rays.direction, at)).z;
        wstore(radii + at,
               pick(wload(rays.reach + at) < USEA_ENDLESS, wload(rays.reach + at) * outward, NEVER_STOPPED));
    }
}

/* A ray ends on its object, or the light behind would leak into the pixels between two nodes. At an outline
 * it goes on, since pixels beside it see further. */
void USEA_VARIANT(usea_find_ray_ends)(const group *g) {
    float radii[USEA_MOST_SHAFT_ROWS][USEA_PACKET + 2];
    for (int row = g->first_row; row < g->end_row; row++) {
        cast_row(g, row, radii[row] + 1);
        radii[row][0] = radii[row][1];
        radii[row][USEA_PACKET + 1] = radii[row][USEA_PACKET];
    }
    for (int row = g->first_row; row < g->end_row; row++) {
        EACH_PART(at) {
            const wfloat own = wload(radii[row] + 1 + at);
            wfloat farthest = own;
            for (int near = usea_imax(row - 1, g->first_row); near < usea_imin(row + 2, g->end_row); near++)
                for (int i = 0; i < 3; i++) farthest = wmax(farthest, wload(radii[near] + i + at));
            wstore(g->ends[row] + at, pick(farthest < 1.25f * own, own, farthest));
        }
    }
}

/* The depth at which the volumes at this radius meet a solid; false if none does above `deepest`. */
static bool find_stops(const group *g, float radius, float deepest, wfloat stops[PARTS]) {
    const usea_shafts *shafts = g->shafts;
    const sun_space *sun = &shafts->light->space;
    usea_rays rays;
    const float reach = fminf(deepest * sun->secant, USEA_ENDLESS) + 1e-3f;
    EACH_PART(at) {
        const wvec3 out = make3(g->out_u[at / LANES] * radius, g->out_v[at / LANES] * radius,
                                wide(shafts->lens.position.z));
        store3(rays.origin, at, add3(wide3(shafts->lens.position), from_sun_space(sun, out)));
        store3(rays.direction, at, wide3(sun->in_air));
        wstore(rays.reach + at, wide(USEA_ENDLESS));
    }
    const unsigned in_air =
        usea_objects_above_water(shafts->world) ? usea_world_blocked(shafts->world, &rays, USEA_COHERENT) : 0;
    EACH_PART(at) {
        store3(rays.direction, at, scale3(wide3(sun->in_water), wide(-1.0f)));
        wstore(rays.reach + at, pick(lanes_of(in_air, at), 0.0f, reach));
    }
    usea_world_stop(shafts->world, &rays, USEA_COHERENT);
    bool any = false;
    EACH_PART(at) {
        const wbool stopped = wload(rays.reach + at) < reach;
        stops[at / LANES] = pick(lanes_of(in_air, at), -1.0f,
                                 pick(stopped, wload(rays.reach + at) * sun->in_water.z, NEVER_STOPPED));
        any |= any_lane(stopped);
    }
    return any;
}

/* Where a shadow's edge crosses a step, more rays find how much of it is covered. */
static void refine_step(const group *g, const float radius[2], float deepest, wfloat cover[PARTS],
                        wfloat from[PARTS]) {
    enum { RAYS = 4 };
    for (int part = 0; part < PARTS; part++) cover[part] = from[part] = wide(0.0f);
    for (int i = 0; i < RAYS; i++) {
        wfloat stops[PARTS];
        find_stops(g, (float)usea_mix(radius[0], radius[1], (i + 0.5) / RAYS), deepest, stops);
        for (int part = 0; part < PARTS; part++) {
            cover[part] += pick(stops[part] < NEVER_STOPPED, 1.0f / RAYS, 0.0f);
            from[part] += pick(stops[part] < NEVER_STOPPED, stops[part] * (1.0f / RAYS), 0.0f);
        }
    }
    for (int part = 0; part < PARTS; part++) from[part] /= wmax(cover[part], 1e-6f);
}

void USEA_VARIANT(usea_find_shade)(const group *g, int segment, shade *found) {
    found->any = false;
    if (!usea_world_bounds(g->shafts->world)) return;
    const float *radius = &g->shafts->radius[(ptrdiff_t)segment * STEPS];
    float deepest = 0;
    for (int row = g->first_row; row < g->end_row; row++)
        if (segment < g->row_segments[row])
            deepest = fmaxf(deepest, fmaxf(steps_of(g->shafts, segment, row)[0].depth,
                                           steps_of(g->shafts, segment, row)[STEPS - 1].depth));
    wfloat stops[STEPS + 1][PARTS];
    for (int i = 0; i <= STEPS; i++) found->any |= find_stops(g, radius[i], deepest, stops[i]);
    for (int i = 0; i < STEPS && found->any; i++) {
        bool edge = false;
        for (int part = 0; part < PARTS; part++) {
            edge |= any_lane((stops[i][part] < NEVER_STOPPED) != (stops[i + 1][part] < NEVER_STOPPED));
            found->cover[i][part] = wide(1.0f);
            found->from[i][part] = 0.5f * (stops[i][part] + stops[i + 1][part]);
        }
        if (edge) refine_step(g, radius + i, deepest, found->cover[i], found->from[i]);
    }
}
