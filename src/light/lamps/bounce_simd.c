#include "light/lamps/bounce.h"

#include "base/numbers.h"
#include "light/shot.h"
#include "scene/packets.h"

enum { PATCH_RAYS = 8 }; /* Along each side. */

/* Over a patch's rays. All but `intensity` are weighted by brightness. */
typedef struct patch_sums {
    wfloat weight, spread;
    wvec3 point, normal; /* `point` is from the lamp. */
    wfloat intensity[MOST_BANDS];
} patch_sums;

/* `steradians` is what each ray stands for. */
KERNEL void add_hits(const usea_shot *shot, const usea_lit_lamp *lamp, const usea_rays *rays,
                     const usea_hits *hits, int at, wfloat steradians, patch_sums sums[2]) {
    const wint id = wload_int(hits->id + at);
    const wfloat range = wload(hits->range + at);
    const wvec3 ray = load3(rays->direction, at), offset = scale3(ray, range);
    const lamp_sight sight = sight_from(lamp, add3(wide3(lamp->light.position), offset));
    lamp_irradiance light = {0};
    add_irradiance(lamp, shot->lamps.spread, &sight, sub3(zero3(), ray), id != USEA_ID_NONE, wide(1.0f),
                   wide(1.0f), &light);
    const wfloat area = steradians * range * range;
    for (int on_floor = 0; on_floor < 2; on_floor++) {
        patch_sums *sum = &sums[on_floor];
        const wfloat share =
            pick(on_floor ? id == USEA_ID_FLOOR : id > USEA_ID_FLOOR, area * (1 / PI_F), 0.0f);
        wfloat weight = wide(0.0f);
        for (int k = 0; k < shot->sun.water.count; k++) {
            const wfloat intensity = share * band_of(&shot->sun.water.band[k], load3(hits->albedo, at)) *
                                     (light.direct[k] + light.scattered[k]);
            sum->intensity[k] += intensity;
            weight += wabs(intensity);
        }
        sum->weight += weight;
        sum->point = along3(sum->point, offset, weight);
        sum->normal = along3(sum->normal, probe_normal(load3(hits->normal, at), id), weight);
        sum->spread += weight * (range * range + area);
    }
}

KERNEL dvec3 mean_of(wvec3 sum, double weight) {
    return dscale((dvec3){lane_sum(sum.x), lane_sum(sum.y), lane_sum(sum.z)}, 1 / weight);
}

static usea_patch patch_of(const patch_sums *sums, const usea_lit_lamp *lamp) {
    const double weight = lane_sum(sums->weight);
    if (weight < 1e-25) return (usea_patch){0};
    const dvec3 point = mean_of(sums->point, weight), normal = mean_of(sums->normal, weight);
    usea_patch patch = {.point = vec3_of(dadd(point, precise(lamp->light.position))),
                        .normal = vec3_of(normal),
                        .bent = (float)fmax(0.25 * (1 - dlength(normal)), 0),
                        .size_squared =
                            (float)fmax(0.7 * (lane_sum(sums->spread) / weight - ddot(point, point)), 1e-6)};
    for (int k = 0; k < MOST_BANDS; k++) patch.intensity[k] = lane_sum(sums->intensity[k]);
    return patch;
}

/* Three quarters of the rings cover the cone, and the rest what scattering spills around it. */
KERNEL wfloat angle_of_ring(const usea_lit_lamp *lamp, wfloat ring) {
    const float cone = fminf(lamp->half_angle, 0.75f * PI_F), spill = fminf(0.6f, PI_F - cone);
    const wfloat part = ring * (1.0f / USEA_PATCH_SIDE), beyond = wmax(4.0f * part - 3.0f, 0.0f);
    if (lamp->half_angle > cone) return part * PI_F;
    return cone * wmin(part / 0.75f, 1.0f) + spill * beyond * beyond;
}

static void find_patches(void *arg, int index, int worker) {
    (void)worker;
    const usea_shot *shot = arg;
    const usea_lit_lamp *lamp = &shot->lamps.lamps[index / USEA_PATCH_SIDE];
    const dvec3 axis = precise(lamp->light.axis);
    dvec3 first, second;
    dbasis(axis, &first, &second);
    usea_patch *out = (usea_patch *)shot->lamps.bounce.patches.data + (ptrdiff_t)index * 2 * USEA_PATCH_SIDE;
    for (int sector = 0; sector < USEA_PATCH_SIDE; sector++) {
        patch_sums sums[2] = {0};
        for (int start = 0; start < PATCH_RAYS * PATCH_RAYS; start += USEA_PACKET) {
            usea_rays rays;
            usea_hits hits;
            wfloat steradians[PACKET_PARTS];
            EACH_PART(at) {
                const wint ray = lane_index() + at + start;
                const wfloat ring = (float)(index % USEA_PATCH_SIDE) +
                                    (to_float(ray / PATCH_RAYS) + 0.5f) / PATCH_RAYS,
                             turns = ((float)sector + (to_float(ray % PATCH_RAYS) + 0.5f) / PATCH_RAYS) /
                                     USEA_PATCH_SIDE;
                const wfloat angle = angle_of_ring(lamp, ring);
                steradians[at / LANES] = (2 * PI_F / (USEA_PATCH_SIDE * PATCH_RAYS)) * wsin(angle) *
                                         (angle_of_ring(lamp, ring + 0.5f / PATCH_RAYS) -
                                          angle_of_ring(lamp, ring - 0.5f / PATCH_RAYS));
                const wvec3 aside = along3(scale3(wide3(vec3_of(first)), wcos_turns(turns)),
                                           wide3(vec3_of(second)), wsin_turns(turns));
                const wvec3 direction =
                    along3(scale3(wide3(lamp->light.axis), wcos(angle)), aside, wsin(angle));
                store3(rays.origin, at, wide3(lamp->light.position));
                store3(rays.direction, at, direction);
                wstore(rays.reach + at, wclamp(-lamp->light.position.z / wmax(direction.z, 1e-6f), 1e-6f,
                                               shot->lamps.fans[0].space.farthest));
            }
            usea_world_trace(shot->world, &rays, 0.05f, USEA_COHERENT, &hits);
            EACH_PART(at) add_hits(shot, lamp, &rays, &hits, at, steradians[at / LANES], sums);
        }
        for (int i = 0; i < 2; i++) *out++ = patch_of(&sums[i], lamp);
    }
}

/* Points as a patch sees them. */
typedef struct patch_sight {
    wvec3 outward;
    wfloat distance, falloff;
} patch_sight;

KERNEL patch_sight sight_from_patch(const usea_patch *patch, wvec3 point) {
    const wvec3 offset = sub3(point, wide3(patch->point));
    const wfloat squared = dot3(offset, offset) + 1e-9f;
    patch_sight sight = {.distance = wsqrt(squared)};
    sight.outward = scale3(offset, 1.0f / sight.distance);
    sight.falloff = (wmax(dot3(sight.outward, wide3(patch->normal)), 0.0f) + patch->bent) /
                    (squared + patch->size_squared);
    return sight;
}

KERNEL void add_patch(const usea_shot *shot, const usea_patch *patch, wfloat distance, wfloat weight,
                      wfloat sums[MOST_BANDS]) {
    for (int k = 0; k < shot->sun.water.count; k++)
        sums[k] += weight * patch->intensity[k] * wexp(-shot->lamps.bounce.fade[k] * distance);
}

static void light_probes(void *arg, int packet, int worker) {
    (void)worker;
    const usea_shot *shot = arg;
    const int first = packet * USEA_PACKET,
              count = usea_imin(shot->occlusion.columns * shot->occlusion.rows - first, USEA_PACKET);
    const usea_solid_probe *probes = (const usea_solid_probe *)shot->occlusion.solid_probes.data + first;
    const usea_patch *patches = shot->lamps.bounce.patches.data;
    usea_lamp_probe *out = (usea_lamp_probe *)shot->lamps.bounce.probes.data + first;
    usea_rays places = {0};
    bool any = false;
    for (int i = 0; i < count; i++) {
        out[i] = (usea_lamp_probe){0};
        if (probes[i].id == USEA_ID_NONE) continue;
        const dvec3 point = dadd(precise(probes[i].point), precise(shot->lens.position)),
                    normal = precise(probes[i].normal);
        const double parts[2][3] = {{point.x, point.y, point.z}, {normal.x, normal.y, normal.z}};
        for (int c = 0; c < 3; c++) {
            places.origin[c][i] = (float)parts[0][c];
            places.direction[c][i] = (float)parts[1][c];
        }
        places.reach[i] = 1;
        any = true;
    }
    if (!any) return;
    EACH_PART(at) {
        wfloat sums[MOST_BANDS] = {0};
        for (int i = 0; i < shot->lamps.bounce.count; i++) {
            const patch_sight sight = sight_from_patch(&patches[i], load3(places.origin, at));
            const wfloat weight =
                sight.falloff * wmax(-dot3(sight.outward, load3(places.direction, at)), 0.0f);
            if (any_lane(weight > 0.0f)) add_patch(shot, &patches[i], sight.distance, weight, sums);
        }
        for (int i = at; i < usea_imin(at + LANES, count); i++)
            for (int k = 0; k < MOST_BANDS; k++) out[i].bounced[k] = sums[k][i - at];
    }
    for (int lamp = 0; lamp < shot->lamps.count; lamp++)
        USEA_VARIANT(usea_probe_glow)(shot, lamp, &places, out, count);
}

/* Only wide turns: the halo has the narrow ones. */
static void light_water(void *arg, int index, int worker) {
    (void)worker;
    const usea_shot *shot = arg;
    const usea_bounce *bounce = &shot->lamps.bounce;
    const usea_walks *walks = &shot->lamps.spread->walks;
    const usea_patch *patches = bounce->patches.data;
    const int x = index % bounce->columns_across, y = index / bounce->columns_across;
    const wvec3 look = pinhole_ray(&shot->lens, wide((float)(2 * x * shot->veil.spacing)),
                                   wide((float)(2 * y * shot->veil.spacing)));
    const float particles = usea_particle_share(&shot->typical),
                height = shot->floor_depth + shot->lens.position.z;
    float phases[PHASE_NODES];
    for (int i = 0; i < PHASE_NODES; i++)
        phases[i] = particles * walks->wide_phase[i] + (1 - particles) * walks->molecular_phase[i];
    EACH_PART(at) {
        const wfloat range = fetch(shot->veil.ranges, (lane_index() + at) * USEA_PROBE_NODES);
        /* Nodes under the floor stand in for the water just over it. */
        const wvec3 point =
            along3(wide3(shot->lens.position), look, wmin(range, 0.85f * height / wmax(-look.z, 1e-6f)));
        wfloat sums[MOST_BANDS] = {0};
        for (int i = 0; i < bounce->count; i++) {
            const patch_sight sight = sight_from_patch(&patches[i], point);
            const wfloat phase = fetch(phases, to_int(phase_node(sight.outward, sub3(zero3(), look)) + 0.5f));
            add_patch(shot, &patches[i], sight.distance, sight.falloff * phase, sums);
        }
        wvec3 rgb = zero3();
        for (int k = 0; k < shot->sun.water.count; k++) {
            const water_band *band = &shot->sun.water.band[k];
            rgb = add_band(rgb, band,
                           sums[k] * (band->particles + band->molecules) * wexp(-bounce->fade[k] * range));
        }
        store3(((usea_bounce_column *)bounce->columns.data)[index].rgb, at, rgb);
    }
}

const usea_bounce_jobs USEA_VARIANT(usea_bounce_jobs_for) = {find_patches, light_probes, light_water};
