#include "light/surface.h"

#include "kernels/window.h"
#include "light/lamps/lamplight.h"
#include "light/shadows.h"
#include "light/shot.h"

wfloat USEA_VARIANT(usea_surface_range)(const usea_shot *shot, wvec3 look) {
    const usea_surface_view *sea = &shot->surface;
    const float depth = -shot->lens.position.z;
    const wbool rising = look.z * USEA_ENDLESS > depth;
    const wfloat per_rise = 1.0f / pick(rising, look.z, 1.0f);
    /* One step from the mean level. At grazing angles waves hide each other, and their heights average out.
     */
    const wfloat steep = pick(rising, wease(look.z / (3 * sea->tall_slope + 1e-6f) - 0.3f), 0.0f);
    wfloat height = wide(0.0f);
    if (any_lane(steep > 0.0f))
        for (int i = 0; i < sea->tall_count; i++)
            height += sea->waves[i].height * wsin_turns(wave_turns(&sea->waves[i], look.x * per_rise * depth,
                                                                   look.y * per_rise * depth));
    return pick(rising, wmax(depth + height * steep, 0.05f * depth) * per_rise, USEA_ENDLESS);
}

static wvec3 slope_under(const usea_shot *shot, wvec3 look, wfloat range, wbool live) {
    const wfloat width = range * shot->lens.spread, stretch = width / wmax(look.z, 1e-3f) - width;
    const sea_footprint at = {look.x * range, look.y * range, look.x * stretch, look.y * stretch, width};
    const float narrowest = lane_min(pick(live, width, USEA_ENDLESS));
    wvec3 slope = zero3();
    for (int i = 0; i < shot->surface.count; i++) {
        const sea_wave *wave = &shot->surface.waves[i];
        if (narrowest * wave->per_metre > 0.58f) return make3(slope.x, slope.y, slope.z + wave->variance_on);
        slope = add_slope(slope, wave, at);
    }
    return slope;
}

/* Which of the solids hit are in shadow, under water or with none. */
static unsigned sun_hidden(const usea_shot *shot, const usea_rays *rays, const usea_hits *hits, bool dry) {
    if (!usea_world_bounds(shot->world) || !shot->sun.shines) return 0;
    const wvec3 toward = wide3(dry ? shot->sun.space.in_air : shot->sun.space.in_water);
    usea_rays shadow;
    EACH_PART(at) {
        store3(shadow.origin, at, lifted_point(rays, hits, at));
        store3(shadow.direction, at, toward);
        wstore(shadow.reach + at, pick(dot3(load3(hits->normal, at), toward) > 0.0f, USEA_ENDLESS, 0.0f));
    }
    if (dry) return usea_world_blocked(shot->world, &shadow, USEA_COHERENT);
    return USEA_VARIANT(usea_sun_blocked)(shot->world, &shot->sun.space, &shadow, NULL, USEA_COHERENT);
}

static wvec3 sun_in_air(const usea_shot *shot) {
    return shot->sun.shines ? wide3(vec3_of(dvec3_of(shot->scene->sun.irradiance))) : zero3();
}

void USEA_VARIANT(usea_dry_light)(const usea_shot *shot, const usea_rays *rays, const usea_hits *hits,
                                  wvec3 radiance[PACKET_PARTS]) {
    const unsigned hidden = sun_hidden(shot, rays, hits, true);
    const wvec3 toward = wide3(shot->sun.space.in_air),
                ground = wide3(vec3_of(dvec3_of(shot->scene->floor.albedo)));
    /* A plane sees part of the sky, taken at its mean height, and part of the sunlit ground. */
    const wvec3 sky = sky_radiance(&shot->sky, make3(wide(-0.75f * shot->sun.space.heading_y),
                                                     wide(0.75f * shot->sun.space.heading_x), wide(0.66f)));
    const wvec3 bounce = scale3(mul3(ground, along3(sky, sun_in_air(shot), toward.z / PI_F)),
                                wide(isfinite(shot->floor_depth) ? 1.0f : 0.0f));
    EACH_PART(at) {
        const wvec3 normal = load3(hits->normal, at);
        const wfloat sunlit = pick(lanes_of(hidden, at), 0.0f, wmax(dot3(normal, toward), 0.0f) / PI_F);
        const wvec3 lit = mul3(load3(hits->albedo, at),
                               along3(mix3(bounce, sky, 0.5f + 0.5f * normal.z), sun_in_air(shot), sunlit));
        radiance[at / LANES] = pick3(wload_int(hits->id + at) != USEA_ID_NONE, lit,
                                     sky_radiance(&shot->sky, load3(rays->direction, at)));
    }
}

/* The rays that leave the surface, into the air and back down. */
typedef struct departures {
    usea_rays up, down;
    wfloat passed[PACKET_PARTS], glitter[PACKET_PARTS];
    wfloat sharp[PACKET_PARTS]; /* How much of a mirrored picture survives the waves within the pixel. */
    bool any_up, any_down;
    float down_spread;
} departures;

static void leave_surface(const usea_shot *shot, const usea_rays *rays, const usea_hits *hits, int at,
                          departures *out) {
    const sun_space *sun = &shot->sun.space;
    const wvec3 look = load3(rays->direction, at);
    const wfloat range = wload(hits->range + at), optical_range = range * shot->clearest;
    const wbool live =
        both(wload_int(hits->id + at) == USEA_ID_NONE, both(range < USEA_ENDLESS, optical_range < 9.0f));
    sky_window window = {wide(1.0f), look, make3(look.x, look.y, -look.z)};
    wfloat glitter = sun_disc(sun, shot->sun.disc_radius, shot->lens.spread, look), blur = wide(0.0f);
    if (sun->ior > 1 && any_lane(live)) {
        const wvec3 slope = slope_under(shot, look, range, live);
        blur = wsqrt(0.5f * slope.z + 0.1f * shot->lens.spread * shot->lens.spread);
        window = look_through(look, slope, blur, sun->ior);
        glitter = sun_glitter(sun, shot->sun.disc_radius, look, slope, blur);
    }
    const wfloat sharp = wease(1.3f - blur * 20.0f) * wease(2.0f - 0.5f * optical_range);
    const wbool mirrors = both(live, sharp * (1.0f - window.passed) > 0.0f),
                passes = both(live, window.passed > 0.0f);
    const wvec3 point = along3(load3(rays->origin, at), look, range);
    store3(out->up.origin, at, point);
    store3(out->up.direction, at, window.in_air);
    wstore(out->up.reach + at, pick(both(passes, window.in_air.z > 0.0f), USEA_ENDLESS, 0.0f));
    store3(out->down.origin, at, point);
    store3(out->down.direction, at, window.mirrored);
    wstore(out->down.reach + at, pick(mirrors, fminf(5 / (shot->clearest + 1e-9f), USEA_ENDLESS), 0.0f));
    out->passed[at / LANES] = pick(live, window.passed, 0.0f);
    out->glitter[at / LANES] = pick(live, glitter, 0.0f);
    out->sharp[at / LANES] = pick(mirrors, sharp, 0.0f);
    out->any_up |= any_lane(both(live, either(passes, glitter > 1e-9f)));
    out->any_down |= any_lane(mirrors);
    out->down_spread = fmaxf(out->down_spread, lane_max(pick(mirrors, 6.0f * blur, 0.0f)));
}

static void add_sky(const usea_shot *shot, const departures *out, wfloat radiance[PACKET_PARTS][MOST_BANDS]) {
    usea_hits above = {0};
    if (usea_objects_above_water(shot->world))
        usea_world_trace(shot->world, &out->up, 4 * shot->lens.spread, USEA_COHERENT, &above);
    wvec3 in_air[PACKET_PARTS];
    USEA_VARIANT(usea_dry_light)(shot, &out->up, &above, in_air);
    const float squeeze = shot->sun.space.ior * shot->sun.space.ior;
    EACH_PART(at) {
        const wfloat glitter = pick(wload_int(above.id + at) == USEA_ID_NONE, out->glitter[at / LANES], 0.0f);
        const wvec3 rgb =
            along3(scale3(in_air[at / LANES], out->passed[at / LANES] * squeeze), sun_in_air(shot), glitter);
        for (int k = 0; k < shot->sun.water.count; k++)
            radiance[at / LANES][k] += band_of(&shot->sun.water.band[k], rgb);
    }
}

/* What the mirror would show with no objects and an even floor. */
static void open_water(const usea_shot *shot, wvec3 look, wfloat radiance[MOST_BANDS]) {
    const wfloat dip = mirror_dip(look), turn = mirror_turn(&shot->sun.space, look);
    const wfloat node = wfloor(dip) * (float)MIRROR_TURNS + turn;
    for (int k = 0; k < shot->sun.water.count; k++)
        radiance[k] = wmix(lookup(shot->diffuse.mirror[k][0], node), lookup(shot->diffuse.mirror[k][1], node),
                           wfract(dip));
}

/* Puts the solids that mirrored rays hit in place of the open water, or even floor, that they hide. */
static void mirror_solids(const usea_shot *shot, const departures *out, const usea_hits *below,
                          unsigned hidden, const wfloat lamplit[MOST_BANDS], wfloat openness, int at,
                          wfloat radiance[MOST_BANDS]) {
    const sun_space *sun = &shot->sun.space;
    const wint id = wload_int(below->id + at);
    const wvec3 normal = load3(below->normal, at),
                even_albedo = wide3(vec3_of(dvec3_of(shot->scene->floor.albedo)));
    const wfloat range = wload(below->range + at), depth = wmax(-lifted_point(&out->down, below, at).z, 0.0f);
    const wfloat sunlit =
        pick(lanes_of(hidden, at), 0.0f, wmax(dot3(normal, wide3(sun->in_water)), 0.0f) * sun->secant);
    const wfloat weight = pick(id != USEA_ID_NONE, out->sharp[at / LANES], 0.0f);
    wfloat diffuse[MOST_BANDS];
    diffuse_irradiance(&shot->diffuse, sun, shot->sun.water.count, normal, depth + shot->lens.position.z,
                       id != USEA_ID_NONE, diffuse);
    for (int k = 0; k < shot->sun.water.count; k++) {
        const water_band *band = &shot->sun.water.band[k];
        const wfloat beam = band->beam * wexp(-band->extinction * sun->secant * depth);
        const wfloat solid =
            band_of(band, load3(below->albedo, at)) * (beam * sunlit + diffuse[k] * openness) / PI_F +
            lamplit[k];
        const wfloat behind =
            pick(id == USEA_ID_FLOOR, band_of(band, even_albedo) * (beam + diffuse[k]) * openness / PI_F,
                 radiance[k]);
        radiance[k] = wmax(
            radiance[k] + (solid - behind) * weight * wexp((band->glow - band->extinction) * range), 0.0f);
    }
}

void USEA_VARIANT(usea_surface_light)(const usea_shot *shot, const usea_rays *rays, const usea_hits *hits,
                                      const wfloat openness[PACKET_PARTS],
                                      wfloat radiance[PACKET_PARTS][MOST_BANDS]) {
    departures out;
    out.any_up = out.any_down = false;
    out.down_spread = 2 * shot->lens.spread;
    EACH_PART(at) leave_surface(shot, rays, hits, at, &out);
    usea_hits below;
    if (out.any_down) usea_world_trace(shot->world, &out.down, out.down_spread, USEA_COHERENT, &below);
    const unsigned hidden = out.any_down ? sun_hidden(shot, &out.down, &below, false) : 0;
    wfloat lamplit[PACKET_PARTS][MOST_BANDS] = {0};
    if (out.any_down && usea_has_lamps(shot))
        USEA_VARIANT(usea_lamplit_radiance)(shot, &out.down, &below, lamplit);
    EACH_PART(at) {
        wfloat *bands = radiance[at / LANES];
        open_water(shot, load3(out.down.direction, at), bands);
        for (int k = 0; k < shot->sun.water.count; k++) bands[k] *= openness[at / LANES];
        if (out.any_down)
            mirror_solids(shot, &out, &below, hidden, lamplit[at / LANES], openness[at / LANES], at, bands);
        const wfloat mirrored = shot->sun.space.ior > 1 ? 1.0f - out.passed[at / LANES] : wide(0.0f);
        for (int k = 0; k < shot->sun.water.count; k++) bands[k] *= mirrored;
    }
    if (out.any_up) add_sky(shot, &out, radiance);
}
