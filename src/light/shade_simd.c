#include "light/shade.h"

#include "kernels/shade.h"
#include "light/grids.h"
#include "light/lamps/lamplight.h"
#include "light/photo.h"
#include "light/shadows.h"

/* The sunlight on one packet's solids. */
typedef struct sun_on_solids {
    wvec3 up[PACKET_PARTS]; /* See up_the_beam. */
    wfloat focus[PACKET_PARTS], share[PACKET_PARTS];
} sun_on_solids;

KERNEL wvec3 read_beams(const usea_shot *shot, const usea_samples *samples, const usea_hits *hits, int at,
                        usea_reading reading) {
    usea_receivers receivers;
    if (!USEA_VARIANT(usea_receivers_of)(shot, samples, hits, at, reading, &receivers)) return calm_beam();
    const wvec3 beam = USEA_VARIANT(usea_read_caustics)(&shot->volumes, &receivers);
    if (!usea_shape_is_assumed(shot)) return beam;
    return mix3(calm_beam(), beam, usea_photo_caustic_share(shot, wload(samples->y + at)));
}

/* Shadow rays go back along the beams that really land, so shadows waver as the caustics do. */
KERNEL void find_sunlight(const usea_shot *shot, const usea_samples *samples, const usea_hits *hits,
                          sun_on_solids *sun) {
    const bool shadows = shot->sun.shines && usea_world_bounds(shot->world);
    usea_shadow_query query;
    query.live = 0;
    query.sharp = shot->effort->shadow_rays ? samples->shared : ~0U;
    EACH_PART(at) {
        const int part = at / LANES;
        const wvec3 beam = read_beams(shot, samples, hits, at, USEA_READ_SHARP),
                    normal = load3(hits->normal, at);
        const wfloat per_flux = 1.0f / wmax(beam.z, 1e-3f), range = wload(hits->range + at);
        sun->up[part] = up_the_beam(&shot->sun.space, beam.x * per_flux, beam.y * per_flux);
        sun->focus[part] = beam.z;
        sun->share[part] = wide(1.0f);
        if (!shadows) continue;
        query.live |= lane_bits(both(dot3(normal, sun->up[part]) > 0.0f, range * shot->clearest < 8.0f))
                      << at;
        query.point[part] = lifted_point(&samples->rays, hits, at);
        query.toward_sun[part] = unit3(sun->up[part]);
        const wfloat depth = -query.point[part].z;
        const wint slice =
            to_int(slice_at(&shot->volumes, depth) + 0.5f) * (int)(sizeof(usea_slice) / sizeof(float));
        query.spread[part] = fetch(&shot->volumes.slices[0].spread, slice);
        pixel_sides(shot, load3(samples->rays.direction, at), normal, range, &query.across[part],
                    &query.along[part]);
        /* At a grazing angle the pixel's plane soon leaves the solid. */
        query.along[part] =
            scale3(query.along[part], wmin(-4.0f * dot3(load3(samples->rays.direction, at), normal), 1.0f));
        query.twist[part] = 0.7548777f * wload(samples->x + at) + 0.5698403f * wload(samples->y + at);
    }
    const usea_sun_disc disc = {shot->world, &shot->sun.space, shot->sun.disc_radius,
                                shot->effort->shadow_rays};
    if (shadows) USEA_VARIANT(usea_sun_share)(&disc, &query, sun->share);
}

KERNEL wfloat solid_openness(const usea_shot *shot, const usea_samples *samples, const usea_hits *hits,
                             int at) {
    const usea_occlusion *occlusion = &shot->occlusion;
    if (occlusion->open) return wide(1.0f);
    ptrdiff_t index[4];
    wfloat weight[4], openness = wide(0.0f);
    const wfloat unclaimed = 0.25f * weigh_probes(shot, samples, hits, at, index, weight);
    for (int i = 0; i < 4; i++)
        openness += (weight[i] + unclaimed) *
                    ((const usea_solid_probe *)occlusion->solid_probes.data)[index[i]].openness;
    return openness;
}

KERNEL view_path open_path(const usea_shot *shot, wvec3 look, wfloat range) {
    const sun_space *sun = &shot->sun.space;
    const wfloat node = phase_node(look, wide3(sun->in_water));
    return (view_path){.range = range,
                       .sun_path = (-shot->lens.position.z - look.z * range) * sun->secant,
                       .sun_path_gain = -look.z * sun->secant,
                       .particle_phase = lookup(shot->phases.mean, node) * sun->secant,
                       .molecular_phase = lookup(shot->phases.molecular, node) * sun->secant};
}

KERNEL void end_on_solid(const usea_shot *shot, const usea_samples *samples, const usea_hits *hits,
                         const sun_on_solids *sun, int at, view_path *path) {
    const wvec3 normal = load3(hits->normal, at), up = sun->up[at / LANES];
    const wfloat facing = wmax(dot3(normal, up), 0.0f);
    path->detour = path->sun_path * (wsqrt(dot3(up, up)) * shot->sun.space.in_water.z - 1.0f);
    path->albedo = scale3(load3(hits->albedo, at), wide(1 / PI_F));
    path->sunlit = facing * sun->share[at / LANES];
    path->focus = sun->focus[at / LANES];
    path->glow = facing * (read_beams(shot, samples, hits, at, USEA_READ_GLOW).z - 1.0f);
    path->openness = solid_openness(shot, samples, hits, at);
}

KERNEL wvec3 exaggerate3(wvec3 ratio, double gain) {
    return gain == 1 ? ratio
                     : make3(exaggerate(ratio.x, (float)gain), exaggerate(ratio.y, (float)gain),
                             exaggerate(ratio.z, (float)gain));
}

/* Sorts the sums over the bands into the layers, with what waves, shadows and the veil make of them. */
KERNEL void compose(const usea_shot *shot, const usea_samples *samples, int at, wfloat range, wbool solid,
                    wvec3 focus, path_light sum, const wfloat veil[USEA_VEIL_VALUES],
                    usea_colours light[USEA_LIGHTS]) {
    const wvec3 look = load3(samples->rays.direction, at);
    const wvec3 streaks = shot->shafts.even ? grey3(wide(1.0f))
                                            : shaft_ratio(&shot->shafts.table, &shot->sun.space, look, range);

    const wvec3 veiling = make3(veil[USEA_VEIL_LIGHT], veil[USEA_VEIL_LIGHT + 1], veil[USEA_VEIL_LIGHT + 2]);
    const wvec3 behind =
        pick3(solid, make3(veil[USEA_VEIL_BEHIND], veil[USEA_VEIL_BEHIND + 1], veil[USEA_VEIL_BEHIND + 2]),
              zero3());

    /* Toward the sun the blurred shafts are the aureole's own light, of which they can take only a part. */
    const wfloat shafts_in_veil = wmin(
        0.7f * luminance(veiling) / wmax(luminance(sum.blurred_shafts) * veil[USEA_VEIL_OPEN], 1e-36f), 1.0f);
    const wvec3 streaked =
        scale3(mul3(sum.blurred_shafts, sub3(streaks, grey3(veil[USEA_VEIL_OPEN]))), shafts_in_veil);
    const wvec3 blurred = add3(sub3(sum.blurred_solid, behind), streaked);
    const wfloat sharp = lookup(shot->halo.sharp, halo_node(&shot->halo, range));
    const wvec3 ambient = along3(add3(veiling, sum.diffuse), blurred, sharp);
    store3(light[USEA_LIGHT_DIRECT].rgb, at, mul3(sum.direct, focus));
    store3(light[USEA_LIGHT_SHAFTS].rgb, at, mul3(sum.shafts, streaks));
    store3(light[USEA_LIGHT_SURFACE].rgb, at, sum.surface);
    store3(light[USEA_LIGHT_AMBIENT].rgb, at, ambient);
    store3(light[USEA_LIGHT_HALO].rgb, at, scale3(blurred, 1.0f - sharp));

    const usea_look *gains = &shot->scene->look;
    const wvec3 direct = mul3(sum.direct, exaggerate3(focus, gains->caustics));
    if (shot->photo)
        store3(light[USEA_LIGHT_SOLID].rgb, at, along3(add3(direct, sum.diffuse), sum.blurred_solid, sharp));
    wvec3 picture = add3(add3(ambient, sum.surface), direct);
    /* The gain also draws the streaks sharply in the light that was blurred out of the shafts. */
    const wvec3 all_shafts = along3(sum.shafts, sum.blurred_shafts, shafts_in_veil * veil[USEA_VEIL_OPEN]);
    const wvec3 shafts = add3(mul3(sum.shafts, streaks),
                              mul3(all_shafts, sub3(exaggerate3(streaks, gains->shaft_contrast), streaks)));
    picture = along3(picture, shafts, wide((float)gains->haze));
    store3(light[USEA_LIGHT_PICTURE].rgb, at,
           along3(picture, sub3(veiling, behind), wide((float)gains->haze - 1)));
}

KERNEL void add_to(usea_colours *light, int at, wvec3 more) {
    store3(light->rgb, at, add3(load3(light->rgb, at), more));
}

/* The lamps' light that compose() has not had. */
KERNEL void compose_lamps(const usea_shot *shot, const usea_lamplight *lamps, int at,
                          usea_colours light[USEA_LIGHTS]) {
    add_to(&light[USEA_LIGHT_DIRECT], at, lamps->direct);
    if (shot->photo) add_to(&light[USEA_LIGHT_SOLID], at, lamps->direct);
    add_to(&light[USEA_LIGHT_SHAFTS], at, lamps->shafts);
    add_to(&light[USEA_LIGHT_AMBIENT], at, lamps->glow);
    add_to(&light[USEA_LIGHT_PICTURE], at,
           along3(lamps->direct, add3(lamps->shafts, lamps->glow), wide((float)shot->scene->look.haze)));
}

void USEA_VARIANT(usea_shade)(const usea_shot *shot, const usea_samples *samples, const usea_hits *hits,
                              usea_colours light[USEA_LIGHTS]) {
    const water_bands *water = &shot->sun.water;
    bool any_solid = false, any_surface = false;
    EACH_PART(at) {
        const wbool solid = wload_int(hits->id + at) != USEA_ID_NONE;
        any_solid |= any_lane(solid);
        any_surface |= any_lane(both(negate(solid), wload(hits->range + at) <
                                                        fminf(14 / (shot->clearest + 1e-9f), USEA_ENDLESS)));
    }
    sun_on_solids sun;
    if (any_solid) find_sunlight(shot, samples, hits, &sun);
    wfloat surface[PACKET_PARTS][MOST_BANDS];
    wfloat veil[PACKET_PARTS][USEA_VEIL_VALUES], openness[PACKET_PARTS];
    EACH_PART(at) {
        const grid_place place = place_in_grid(samples, at, shot->veil.spacing);
        read_veil(&shot->veil, place.x, place.y, place.right, place.below, wload(hits->range + at),
                  veil[at / LANES]);
        openness[at / LANES] = veil[at / LANES][USEA_VEIL_OPEN];
    }
    if (any_surface) USEA_VARIANT(usea_surface_light)(shot, &samples->rays, hits, openness, surface);
    usea_lamplight lamps[PACKET_PARTS];
    if (usea_has_lamps(shot)) USEA_VARIANT(usea_lamplight_of)(shot, samples, hits, lamps);

    EACH_PART(at) {
        const wvec3 look = load3(samples->rays.direction, at);
        const wfloat range = wload(hits->range + at);
        const wbool solid = wload_int(hits->id + at) != USEA_ID_NONE,
                    on_surface = both(negate(solid), range < USEA_ENDLESS);
        view_path path = open_path(shot, look, range);
        wfloat diffuse[MOST_BANDS];
        diffuse_irradiance(&shot->diffuse, &shot->sun.space, water->count, load3(hits->normal, at),
                           -look.z * range, solid, diffuse);
        if (any_solid) end_on_solid(shot, samples, hits, &sun, at, &path);
        path_light sum = {0};
        for (int k = 0; k < water->count; k++)
            sum = add_path_band(sum, &water->band[k], path, -shot->lens.position.z * shot->sun.space.secant,
                                diffuse[k],
                                any_surface ? pick(on_surface, surface[at / LANES][k], 0.0f) : wide(0.0f));
        wvec3 focus = grey3(path.focus);
        if (any_solid && shot->scene->water.dispersion > 0) {
            focus.x = read_beams(shot, samples, hits, at, USEA_READ_RED).z;
            focus.z = read_beams(shot, samples, hits, at, USEA_READ_BLUE).z;
        }
        if (usea_has_lamps(shot)) {
            sum.diffuse = add3(sum.diffuse, lamps[at / LANES].diffuse);
            sum.blurred_solid = add3(sum.blurred_solid, lamps[at / LANES].blurred_solid);
        }
        compose(shot, samples, at, range, solid, focus, sum, veil[at / LANES], light);
        if (usea_has_lamps(shot)) compose_lamps(shot, &lamps[at / LANES], at, light);
    }
    if (!usea_wants(shot, USEA_LAYER_CLEAR)) return;
    wvec3 clear[PACKET_PARTS];
    USEA_VARIANT(usea_dry_light)(shot, &samples->rays, hits, clear);
    EACH_PART(at) store3(light[USEA_LIGHT_CLEAR].rgb, at, clear[at / LANES]);
}
