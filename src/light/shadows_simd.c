#include "light/shadows.h"

unsigned USEA_VARIANT(usea_sun_blocked)(const usea_world *world, const sun_space *sun, usea_rays *rays,
                                        const wvec3 *in_air, usea_coherence coherence) {
    EACH_PART(at) {
        const wfloat to_surface = -wload(rays->origin[2] + at) / wmax(wload(rays->direction[2] + at), 1e-4f);
        wstore(rays->reach + at,
               pick(wload(rays->reach + at) > 0.0f, wclamp(to_surface, 1e-6f, USEA_ENDLESS), 0.0f));
    }
    const unsigned blocked = usea_world_blocked(world, rays, coherence);
    if (!usea_objects_above_water(world)) return blocked;
    EACH_PART(at) {
        const wfloat reach = wload(rays->reach + at);
        store3(rays->origin, at, along3(load3(rays->origin, at), load3(rays->direction, at), reach));
        store3(rays->direction, at, in_air ? in_air[at / LANES] : wide3(sun->in_air));
        wstore(rays->reach + at, pick(both(reach > 0.0f, negate(lanes_of(blocked, at))), USEA_ENDLESS, 0.0f));
    }
    return blocked | usea_world_blocked(world, rays, coherence);
}

typedef struct disc {
    const usea_world *world;
    const sun_space *sun;
    float radius;
    const usea_shadow_query *query;
    wfloat half_width[PACKET_PARTS], half_height[PACKET_PARTS]; /* Radians, as seen from under the waves. */
} disc;

/* One ray from each live pixel: from (x, y) in its square, to a point on the disc in polar coordinates. */
static unsigned cast_at(const disc *d, const wbool live[PACKET_PARTS], const wfloat place[2][PACKET_PARTS],
                        float radius, const wfloat turns[PACKET_PARTS]) {
    const sun_space *sun = d->sun;
    const usea_shadow_query *q = d->query;
    const wvec3 sideways = make3(wide(-sun->heading_y), wide(sun->heading_x), wide(0.0f));
    const wvec3 up_in_air = cross3(sideways, wide3(sun->in_air)),
                up_in_water = cross3(sideways, wide3(sun->in_water));

    usea_rays rays;
    wvec3 in_air[PACKET_PARTS];
    for (int part = 0; part < PACKET_PARTS; part++) {
        const wfloat x = wcos_turns(turns[part]) * radius, y = wsin_turns(turns[part]) * radius;
        in_air[part] =
            unit3(along3(along3(wide3(sun->in_air), sideways, x * d->radius), up_in_air, y * d->radius));
        store3(
            rays.origin, part * LANES,
            along3(along3(q->point[part], q->across[part], place[0][part]), q->along[part], place[1][part]));
        store3(rays.direction, part * LANES,
               unit3(along3(along3(q->toward_sun[part], sideways, x * d->half_width[part]), up_in_water,
                            y * d->half_height[part])));
        wstore(rays.reach + (ptrdiff_t)part * LANES, pick(live[part], 1.0f, 0.0f));
    }
    return USEA_VARIANT(usea_sun_blocked)(d->world, sun, &rays, in_air, USEA_COHERENT);
}

/* Vogel's spiral on the disc, against a lattice on the pixel. */
static void sample_disc(const disc *d, int rays, wfloat share[PACKET_PARTS]) {
    for (int part = 0; part < PACKET_PARTS; part++) share[part] = wide(1.0f);
    for (int i = 0; i < rays; i++) {
        wfloat place[2][PACKET_PARTS], turns[PACKET_PARTS];
        for (int part = 0; part < PACKET_PARTS; part++) {
            place[0][part] = wfract(wide(((float)(i * 7) + 0.5f) / (float)rays)) - 0.5f;
            place[1][part] = wfract(wide(((float)(i * 3) + 0.5f) / (float)rays)) - 0.5f;
            turns[part] = d->query->twist[part] + 0.38196601f * (float)i;
        }
        const unsigned blocked = cast_at(d, d->query->live, (const wfloat(*)[PACKET_PARTS])place,
                                         sqrtf(((float)i + 0.5f) / (float)rays), turns);
        EACH_PART(at) share[at / LANES] -= pick(lanes_of(blocked, at), 1.0f / (float)rays, 0.0f);
    }
}

void USEA_VARIANT(usea_sun_share)(const usea_world *world, const sun_space *sun, float disc_radius, int rays,
                                  const usea_shadow_query *query, wfloat share[PACKET_PARTS]) {
    disc d = {.world = world, .sun = sun, .radius = disc_radius, .query = query};
    float widest = 0;
    for (int part = 0; part < PACKET_PARTS; part++) {
        /* An even disc's radius is twice its standard deviation. */
        const wfloat waves = 2.0f * query->spread[part] * sun->in_water.z;
        const float width = disc_radius / sun->ior, height = width * sun->in_air.z * sun->secant;
        d.half_width[part] = wsqrt(waves * waves + width * width);
        d.half_height[part] = wsqrt(waves * waves + height * height);
        widest = fmaxf(widest, lane_max(d.half_width[part]));
    }
    /* Each pixel tries one point on the rim. Where the whole packet agrees, there is no penumbra. */
    unsigned live = 0;
    wfloat place[2][PACKET_PARTS], turns[PACKET_PARTS];
    EACH_PART(at) {
        const wint lane = lane_index() + at;
        live |= lane_bits(query->live[at / LANES]) << at;
        place[0][at / LANES] = (to_float(lane & 3) - 1.5f) * (rays ? 0.25f : 0.0f);
        place[1][at / LANES] = (to_float(lane >> 2) - 1.5f) * (rays ? 0.25f : 0.0f);
        turns[at / LANES] = to_float(lane * 7 & 15) * (1.0f / 16);
    }
    const unsigned blocked =
        live ? cast_at(&d, query->live, (const wfloat(*)[PACKET_PARTS])place, rays ? 1.0f : 0.0f, turns) : 0;
    if (rays && blocked && blocked != live)
        sample_disc(&d, widest > 0.04f ? 2 * rays : rays, share);
    else
        EACH_PART(at) share[at / LANES] = pick(lanes_of(blocked, at), 0.0f, 1.0f);
}
