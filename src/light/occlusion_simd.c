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

static void try_direction(const usea_shot *shot, const usea_probe_direction *direction,
                          const wfloat weight[PACKET_PARTS], probes *p) {
    const float farthest = fminf(4 / (direction->fade + 1e-9f), 200), sunlit = shot->occlusion.floor_sunlit;
    const wvec3 look = wide3(direction->look);
    usea_rays rays;
    wfloat open_reach[PACKET_PARTS], bounced[PACKET_PARTS];
    EACH_PART(at) {
        const int part = at / LANES;
        const wfloat to_floor =
            wmax(p->point[part].z + shot->floor_depth, 1e-3f) / fmaxf(-direction->look.z, 1e-9f);
        open_reach[part] = pick(both(p->live[part], weight[part] > 0.0f), wmin(to_floor, farthest), 0.0f);
        store3(rays.origin, at, p->point[part]);
        store3(rays.direction, at, look);
        wstore(rays.reach + at, open_reach[part]);
    }
    usea_world_stop(shot->world, &rays, USEA_SCATTERED);
    bool any_bounce = false;
    EACH_PART(at) {
        const int part = at / LANES;
        const wfloat range = wload(rays.reach + at), own = pick(open_reach[part] > 0.0f, weight[part], 0.0f);
        const wbool on_object = range < open_reach[part], on_solid = range < farthest;
        /* The light that the water scatters in on the way is as open as the probe. Where there is no solid,
         * one point of the water stands for all of it. */
        const wfloat from_end =
            pick(on_solid, own * wexp(-direction->fade * range), own * (1 - direction->skyward));
        const wfloat in_water =
            wmin(direction->free_path, -p->point[part].z / fmaxf(direction->look.z, 1e-6f));
        bounced[part] = from_end * pick(on_object, direction->sunlit_gain, sunlit);
        p->rebound[part] += from_end * pick(on_object, direction->diffuse_gain, 1.0f - sunlit) +
                            pick(on_solid, own - from_end, 0.0f);
        p->all[part] += own;
        p->kept[part] += pick(on_solid, 0.0f, own - from_end);
        store3(rays.origin, at,
               along3(p->point[part], look, 0.98f * pick(on_solid, range, wmin(in_water, farthest))));
        store3(rays.direction, at, wide3(shot->sun.space.in_water));
        wstore(rays.reach + at, bounced[part]);
        any_bounce |= any_lane(bounced[part] > 0.0f);
    }
    if (!any_bounce) return;
    const unsigned hidden =
        USEA_VARIANT(usea_sun_blocked)(shot->world, &shot->sun.space, &rays, NULL, USEA_SCATTERED);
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
         i < USEA_PROBE_DIRECTIONS; i += USEA_WATER_SETS * USEA_WATER_SETS) {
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
