#include "light/lamps/lamplight.h"

#include "light/grids.h"
#include "light/shadows.h"

/* Rays go out from the lamp: with one origin they stay together. */
unsigned USEA_VARIANT(usea_lamp_blocked)(const usea_shot *shot, const usea_lit_lamp *lamp,
                                         const lamp_sight sight[PACKET_PARTS], const wbool live[PACKET_PARTS],
                                         usea_coherence coherence) {
    if (!usea_world_bounds(shot->world)) return 0;
    usea_rays rays;
    bool any = false;
    EACH_PART(at) {
        const lamp_sight *own = &sight[at / LANES];
        const wbool cast = both(live[at / LANES], own->beam > 0.0f);
        store3(rays.origin, at, wide3(lamp->light.position));
        store3(rays.direction, at, own->outward);
        wstore(rays.reach + at, pick(cast, own->radius * 0.9999f, 0.0f));
        any |= any_lane(cast);
    }
    return any ? usea_world_blocked(shot->world, &rays, coherence) : 0;
}

/* The four probes around some pixels. Their weights sum to less than 1 where none is like the pixel. */
typedef struct probe_blend {
    const usea_lamp_probe *probes[4];
    wfloat weight[4], rest;
} probe_blend;

KERNEL probe_blend no_probes(void) {
    static const usea_lamp_probe unused = {0};
    return (probe_blend){.probes = {&unused, &unused, &unused, &unused}, .rest = wide(1.0f)};
}

KERNEL probe_blend blend_probes(const usea_shot *shot, const usea_samples *samples, const usea_hits *hits,
                                int at) {
    if (shot->occlusion.open) return no_probes();
    probe_blend blend;
    ptrdiff_t index[4];
    blend.rest = weigh_probes(shot, samples, hits, at, index, blend.weight);
    for (int i = 0; i < 4; i++) {
        /* A probe around a corner, however near, says nothing of the light on this face. */
        const vec3 normal = ((const usea_solid_probe *)shot->occlusion.solid_probes.data)[index[i]].normal;
        const wfloat unlike =
            blend.weight[i] * wease(1.2f - 1.8f * dot3(wide3(normal), load3(hits->normal, at)));
        blend.weight[i] -= unlike;
        blend.rest += unlike;
        blend.probes[i] = (const usea_lamp_probe *)shot->lamps.bounce.probes.data + index[i];
    }
    return blend;
}

typedef struct lit_solids {
    bool smooth; /* Shadows' edges. */
    wbool live[PACKET_PARTS];
    wvec3 point[PACKET_PARTS];
    probe_blend blend[PACKET_PARTS];
    lamp_irradiance light[PACKET_PARTS];
} lit_solids;

/* The share of each pixel that sees the lamp. Only a packet that a shadow's edge crosses takes more rays. */
static void find_shadows(const usea_shot *shot, const usea_lit_lamp *lamp, const usea_rays *rays,
                         const usea_hits *hits, const lamp_sight sight[PACKET_PARTS],
                         const lit_solids *solids, wfloat seen[PACKET_PARTS]) {
    static const float places[4][2] = {
        {-0.375f, 0.125f}, {0.125f, 0.375f}, {0.375f, -0.125f}, {-0.125f, -0.375f}};
    wbool facing[PACKET_PARTS];
    unsigned cast = 0;
    EACH_PART(at) {
        const int part = at / LANES;
        facing[part] = solids->live[part] & (sight[part].beam > 0.0f) &
                       (dot3(sight[part].outward, load3(hits->normal, at)) < 0.0f);
        cast |= lane_bits(facing[part]) << at;
    }
    const unsigned blocked = USEA_VARIANT(usea_lamp_blocked)(shot, lamp, sight, facing, USEA_COHERENT);
    EACH_PART(at) seen[at / LANES] = pick(lanes_of(blocked, at), 0.0f, 1.0f);
    if (!blocked || blocked == cast || !solids->smooth) return;
    for (int i = 0; i < 4; i++) {
        lamp_sight moved[PACKET_PARTS];
        EACH_PART(at) {
            const wvec3 look = load3(rays->direction, at), normal = load3(hits->normal, at);
            wvec3 across, along;
            pixel_sides(shot, look, normal, wload(hits->range + at), &across, &along);
            /* At a grazing angle the pixel's plane soon leaves the solid. */
            const wfloat onward = places[i][1] * wmin(-4.0f * dot3(look, normal), 1.0f);
            moved[at / LANES] = sight_from(
                lamp, along3(along3(solids->point[at / LANES], across, wide(places[i][0])), along, onward));
        }
        const unsigned more = USEA_VARIANT(usea_lamp_blocked)(shot, lamp, moved, facing, USEA_COHERENT);
        EACH_PART(at)
            seen[at / LANES] =
                wmix(seen[at / LANES], pick(lanes_of(more, at), 0.0f, 1.0f), 1 / (float)(i + 2));
    }
}

static void add_lamps(const usea_shot *shot, const usea_rays *rays, const usea_hits *hits,
                      lit_solids *solids) {
    EACH_PART(at) {
        solids->point[at / LANES] = lifted_point(rays, hits, at);
        for (int k = 0; k < MOST_BANDS; k++)
            solids->light[at / LANES].direct[k] = solids->light[at / LANES].scattered[k] = wide(0.0f);
    }
    for (int index = 0; index < shot->lamps.count; index++) {
        const usea_lit_lamp *lamp = &shot->lamps.lamps[index];
        lamp_sight sight[PACKET_PARTS];
        wfloat seen[PACKET_PARTS];
        for (int part = 0; part < PACKET_PARTS; part++) sight[part] = sight_from(lamp, solids->point[part]);
        find_shadows(shot, lamp, rays, hits, sight, solids, seen);
        EACH_PART(at) {
            const int part = at / LANES;
            const probe_blend *blend = &solids->blend[part];
            wfloat glow_seen = blend->rest * seen[part];
            for (int i = 0; i < 4; i++) glow_seen += blend->weight[i] * blend->probes[i]->glow_seen[index];
            add_irradiance(lamp, shot->lamps.spread, &sight[part], load3(hits->normal, at),
                           solids->live[part], seen[part], glow_seen, &solids->light[part]);
        }
    }
}

KERNEL void reflect(const usea_shot *shot, const usea_hits *hits, const lit_solids *solids, int at,
                    usea_lamplight *out) {
    const wfloat range = wload(hits->range + at);
    const wvec3 colour = scale3(load3(hits->albedo, at), wide(1 / PI_F));
    const probe_blend *blend = &solids->blend[at / LANES];
    const lamp_irradiance *light = &solids->light[at / LANES];
    for (int k = 0; k < shot->sun.water.count; k++) {
        const water_band *band = &shot->sun.water.band[k];
        const wfloat clear = wexp(-band->extinction * range),
                     unveiled = wexp((band->forward - band->extinction) * range),
                     albedo = band_of(band, colour);
        wfloat diffuse = light->scattered[k];
        for (int i = 0; i < 4; i++) diffuse += blend->weight[i] * blend->probes[i]->bounced[k];
        out->direct = add_band(out->direct, band, albedo * light->direct[k] * clear);
        out->diffuse = add_band(out->diffuse, band, albedo * diffuse * clear);
        out->blurred_solid =
            add_band(out->blurred_solid, band, albedo * (light->direct[k] + diffuse) * (unveiled - clear));
    }
}

void USEA_VARIANT(usea_lamplight_of)(const usea_shot *shot, const usea_samples *samples,
                                     const usea_hits *hits, usea_lamplight light[PACKET_PARTS]) {
    lit_solids solids;
    bool any_solid = false;
    EACH_PART(at) {
        wvec3 shafts = zero3(), glow = zero3();
        for (int i = 0; i < shot->lamps.count; i++)
            add_fan(&shot->lamps.fans[i], load3(samples->rays.direction, at), wload(hits->range + at),
                    shot->lens.spread, &shafts, &glow);
        light[at / LANES] = (usea_lamplight){.shafts = shafts, .glow = glow};
        solids.live[at / LANES] = wload_int(hits->id + at) != USEA_ID_NONE;
        any_solid |= any_lane(solids.live[at / LANES]);
    }
    if (!any_solid) return;
    solids.smooth = shot->effort->edge_samples;
    EACH_PART(at) solids.blend[at / LANES] = blend_probes(shot, samples, hits, at);
    add_lamps(shot, &samples->rays, hits, &solids);
    EACH_PART(at) reflect(shot, hits, &solids, at, &light[at / LANES]);
}

void USEA_VARIANT(usea_lamplit_radiance)(const usea_shot *shot, const usea_rays *rays, const usea_hits *hits,
                                         wfloat radiance[PACKET_PARTS][MOST_BANDS]) {
    lit_solids solids;
    solids.smooth = false;
    EACH_PART(at) {
        solids.live[at / LANES] = wload_int(hits->id + at) != USEA_ID_NONE;
        solids.blend[at / LANES] = no_probes();
    }
    add_lamps(shot, rays, hits, &solids);
    EACH_PART(at) {
        const lamp_irradiance *light = &solids.light[at / LANES];
        for (int k = 0; k < shot->sun.water.count; k++)
            radiance[at / LANES][k] = band_of(&shot->sun.water.band[k], load3(hits->albedo, at)) *
                                      (light->direct[k] + light->scattered[k]) * (1 / PI_F);
    }
}
