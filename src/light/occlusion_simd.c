/* Each lane is a probe, and a packet's rays all go one way. */
#include "light/occlusion.h"

#include "base/numbers.h"
#include "light/shadows.h"
#include "light/shot.h"

typedef struct probes {
    wbool live[PACKET_PARTS];
    wvec3 point[PACKET_PARTS];
    wfloat all[PACKET_PARTS], kept[PACKET_PARTS], rebound[PACKET_PARTS];
} probes;

/* Which of the rays that reached the surface are blocked in the air beyond. */
static unsigned blocked_in_air(const usea_shot *shot, const usea_probe_direction *direction,
                               const usea_rays *rays, const usea_hits *hits) {
    if (direction->in_air.z <= 0 || !usea_objects_above_water(shot->world)) return 0;
    usea_rays onward;
    EACH_PART(at) {
        store3(onward.origin, at, lifted_point(rays, hits, at));
        store3(onward.direction, at, wide3(direction->in_air));
        wstore(onward.reach + at,
               pick(both(wload(rays->reach + at) > 0.0f, wload_int(hits->id + at) == USEA_ID_NONE),
                    USEA_ENDLESS, 0.0f));
    }
    return usea_world_blocked(shot->world, &onward, USEA_SCATTERED);
}

/* Adds what one vector of rays found, but for the sunlight that it bounces, which it returns with the place.
 */
KERNEL wfloat add_hits(const usea_shot *shot, const usea_probe_direction *direction, const usea_rays *rays,
                       const usea_hits *hits, wfloat weight, wbool sky_hidden, int at, probes *p,
                       wvec3 *place) {
    const usea_occlusion *occlusion = &shot->occlusion;
    const int part = at / LANES;
    const wint id = wload_int(hits->id + at);
    const wbool on_object = id >= USEA_ID_FIRST_OBJECT, on_solid = id != USEA_ID_NONE;
    const wvec3 normal = load3(hits->normal, at);
    const wfloat range = wload(hits->range + at);
    /* An object's radiance over that of the open water that it stands in for. */
    const wfloat gain = band_of(&shot->typical, load3(hits->albedo, at)) * direction->per_irradiance;
    const wfloat sunlit =
        pick(on_object, gain * occlusion->beam * wmax(dot3(normal, wide3(shot->sun.space.in_water)), 0.0f),
             occlusion->floor_sunlit);
    const wfloat diffuse =
        pick(on_object, gain * wmix(occlusion->from_below, occlusion->from_above, 0.5f + 0.5f * normal.z),
             1 - occlusion->floor_sunlit);
    /* The light that the water scatters in on the way is as open as the probe. Where there is no solid, one
     * point of the water stands for all of it. */
    const wfloat from_end = weight * pick(on_solid, wexp(-direction->fade * range), 1 - direction->skyward);
    p->all[part] += weight;
    p->rebound[part] += from_end * diffuse + pick(on_solid, weight - from_end, 0.0f);
    p->kept[part] += pick(either(on_solid, sky_hidden), 0.0f, weight - from_end);
    *place = pick3(on_solid, lifted_point(rays, hits, at),
                   along3(p->point[part], wide3(direction->look), wmin(0.98f * range, direction->free_path)));
    return from_end * sunlit;
}

static void try_direction(const usea_shot *shot, const usea_probe_direction *direction,
                          const wfloat weight[PACKET_PARTS], probes *p) {
    const float farthest = fminf(4 / (direction->fade + 1e-9f), 200), cone = 0.3f;
    usea_rays rays, shadow;
    EACH_PART(at) {
        const int part = at / LANES;
        const wfloat to_surface = wmax(-p->point[part].z, 1e-4f) / fmaxf(direction->look.z, 1e-9f);
        store3(rays.origin, at, p->point[part]);
        store3(rays.direction, at, wide3(direction->look));
        wstore(rays.reach + at,
               pick(both(p->live[part], weight[part] > 0.0f), wmin(to_surface, farthest), 0.0f));
    }
    usea_hits hits;
    usea_world_trace(shot->world, &rays, cone, USEA_SCATTERED, &hits);
    const unsigned sky_hidden = blocked_in_air(shot, direction, &rays, &hits);
    wfloat bounced[PACKET_PARTS];
    bool any_bounce = false;
    EACH_PART(at) {
        const int part = at / LANES;
        wvec3 place;
        bounced[part] = add_hits(shot, direction, &rays, &hits, pick(p->live[part], weight[part], 0.0f),
                                 lanes_of(sky_hidden, at), at, p, &place);
        store3(shadow.origin, at, place);
        store3(shadow.direction, at, wide3(shot->sun.space.in_water));
        wstore(shadow.reach + at, bounced[part]);
        any_bounce |= any_lane(bounced[part] > 0.0f);
    }
    if (!any_bounce) return;
    const unsigned hidden =
        USEA_VARIANT(usea_sun_blocked)(shot->world, &shot->sun.space, &shadow, NULL, USEA_SCATTERED);
    EACH_PART(at) p->kept[at / LANES] += pick(lanes_of(hidden, at), 0.0f, bounced[at / LANES]);
}

static usea_probe_sums sums_of(const probes *p, int lane) {
    const int part = lane / LANES, i = lane % LANES;
    return (usea_probe_sums){p->all[part][i], p->kept[part][i], p->rebound[part][i]};
}

/* Gathers the pixels under up to a packet of probes, USEA_SOLID_SETS apart, into `rays` and `hits`. */
static int gather_pixels(const usea_shot *shot, int first, int row, usea_rays *rays, usea_hits *hits) {
    const usea_occlusion *occlusion = &shot->occlusion;
    const int y = usea_imin(row * occlusion->spacing, shot->scene->image.height - 1);
    const int count = usea_imin(usea_ceil_div(occlusion->columns - first, USEA_SOLID_SETS), USEA_PACKET);
    float centres[USEA_PACKET] = {0};
    for (int i = 0; i < count; i++) {
        const int x =
            usea_imin((first + i * USEA_SOLID_SETS) * occlusion->spacing, shot->scene->image.width - 1);
        const usea_hits *block =
            &shot->view[(ptrdiff_t)(y / USEA_BLOCK_SIDE) * shot->blocks_x + x / USEA_BLOCK_SIDE];
        const int lane = y % USEA_BLOCK_SIDE * USEA_BLOCK_SIDE + x % USEA_BLOCK_SIDE;
        centres[i] = (float)x + 0.5f;
        hits->range[i] = block->range[lane];
        hits->id[i] = block->id[lane];
        hits->lift[i] = block->lift[lane];
        for (int c = 0; c < 3; c++) hits->normal[c][i] = block->normal[c][lane];
    }
    EACH_PART(at) {
        store3(rays->origin, at, wide3(shot->lens.position));
        store3(rays->direction, at, pinhole_ray(&shot->lens, wload(centres + at), wide((float)y + 0.5f)));
    }
    return count;
}

static void probe_solid_packet(const usea_shot *shot, int first, int row) {
    usea_rays rays;
    usea_hits hits = {0};
    const int count = gather_pixels(shot, first, row, &rays, &hits);
    probes p = {0};
    wvec3 normal[PACKET_PARTS];
    bool any = false;
    EACH_PART(at) {
        const wint id = wload_int(hits.id + at);
        p.live[at / LANES] =
            both(id != USEA_ID_NONE,
                 wload(hits.range + at) * (shot->typical.extinction - shot->typical.forward) < 6.0f);
        normal[at / LANES] = probe_normal(load3(hits.normal, at), id);
        p.point[at / LANES] = along3(lifted_point(&rays, &hits, at), normal[at / LANES],
                                     wload(hits.range + at) * shot->lens.spread);
        any |= any_lane(p.live[at / LANES]);
    }
    const int sets = USEA_SOLID_SETS * USEA_SOLID_SETS;
    for (int i = row % USEA_SOLID_SETS * USEA_SOLID_SETS + first % USEA_SOLID_SETS;
         i < USEA_PROBE_DIRECTIONS && any; i += sets) {
        const usea_probe_direction *direction = &shot->occlusion.directions[i];
        wfloat weight[PACKET_PARTS];
        for (int part = 0; part < PACKET_PARTS; part++)
            weight[part] = direction->weight * wmax(dot3(normal[part], wide3(direction->look)), 0.0f);
        try_direction(shot, direction, weight, &p);
    }
    usea_solid_probe *out = (usea_solid_probe *)shot->occlusion.solid_probes.data +
                            (ptrdiff_t)row * shot->occlusion.columns + first;
    for (int i = 0; i < count; i++)
        out[(ptrdiff_t)i * USEA_SOLID_SETS] = (usea_solid_probe){
            .point = vec3_of(dsub(lane_of(p.point[i / LANES], i % LANES), precise(shot->lens.position))),
            .normal = vec3_of(lane_of(normal[i / LANES], i % LANES)),
            .id = hits.id[i],
            .sums = sums_of(&p, i)};
}

static void probe_solids(void *arg, int row, int worker) {
    (void)worker;
    const usea_shot *shot = arg;
    for (int start = 0; start < shot->occlusion.columns; start += USEA_SOLID_SETS * USEA_PACKET)
        for (int first = start; first < usea_imin(start + USEA_SOLID_SETS, shot->occlusion.columns); first++)
            probe_solid_packet(shot, first, row);
}

static void probe_water(void *arg, int index, int worker) {
    (void)worker;
    const usea_shot *shot = arg;
    const int column = index % shot->occlusion.water_columns, row = index / shot->occlusion.water_columns;
    const wvec3 look = pinhole_ray(&shot->lens, wide((float)(2 * column * shot->veil.spacing)),
                                   wide((float)(2 * row * shot->veil.spacing)));
    const float rise = look.z[0], depth = -shot->lens.position.z;
    const float to_boundary =
        fminf((rise > 0 ? depth : shot->floor_depth - depth) / fmaxf(fabsf(rise), 1e-9f), USEA_ENDLESS);
    usea_rays sight = {.reach = {to_boundary}};
    store3(sight.origin, 0, wide3(shot->lens.position));
    store3(sight.direction, 0, look);
    usea_world_stop(shot->world, &sight, USEA_SCATTERED);

    probes p = {0};
    EACH_PART(at) {
        const wint node = (lane_index() + at) * USEA_PROBE_NODES;
        const wfloat nearest = fetch(shot->veil.ranges, node), range = fetch(shot->veil.ranges, node + 2);
        p.live[at / LANES] = both(nearest < sight.reach[0], nearest * shot->clearest < 8.0f);
        p.point[at / LANES] =
            along3(wide3(shot->lens.position), look, wmin(range, wmix(nearest, sight.reach[0], 0.5f)));
    }
    /* Light scattered at small angles is the halo's business. */
    const float *phase = shot->typical_phase;
    const float widest = lookup(phase, wide(sqrtf(sinf(USEA_FORWARD_ANGLE / 2)) * (PHASE_NODES - 1)))[0];
    for (int i = row % USEA_WATER_SETS * USEA_WATER_SETS + column % USEA_WATER_SETS;
         i < USEA_PROBE_DIRECTIONS; i += USEA_WATER_SETS * USEA_WATER_SETS * (1 + shot->effort->probe_skip)) {
        const usea_probe_direction *direction = &shot->occlusion.directions[i];
        wfloat weight[PACKET_PARTS];
        const float scattered = fminf(lookup(phase, phase_node(look, wide3(direction->look)))[0], widest);
        for (int part = 0; part < PACKET_PARTS; part++) weight[part] = wide(direction->weight * scattered);
        try_direction(shot, direction, weight, &p);
    }
    usea_water_probes *out = (usea_water_probes *)shot->occlusion.water_probes.data + index;
    for (int i = 0; i < USEA_PACKET; i++) out->sums[i] = sums_of(&p, i);
}

const usea_occlusion_jobs USEA_VARIANT(usea_occlusion_jobs_for) = {probe_solids, probe_water};
