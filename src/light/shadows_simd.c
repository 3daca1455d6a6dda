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

/* A packet of rays, each from a place in its pixel to a point on the sun's disc. */
typedef struct disc_rays {
    wfloat x[PACKET_PARTS], y[PACKET_PARTS]; /* From the pixel's centre. */
    wfloat radius[PACKET_PARTS], turns[PACKET_PARTS];
} disc_rays;

static unsigned cast_to_disc(const usea_sun_disc *disc, const usea_shadow_query *query, unsigned live,
                             const disc_rays *aim) {
    const sun_space *sun = disc->sun;
    const wvec3 sideways = make3(wide(-sun->heading_y), wide(sun->heading_x), wide(0.0f));
    const wvec3 up_in_air = cross3(sideways, wide3(sun->in_air)),
                up_in_water = cross3(sideways, wide3(sun->in_water));
    const float width = disc->radius / sun->ior, height = width * sun->in_air.z * sun->secant;
    const bool leaves_water = usea_objects_above_water(disc->world);
    usea_rays rays;
    wvec3 in_air[PACKET_PARTS];
    EACH_PART(at) {
        const int part = at / LANES;
        const wfloat x = wcos_turns(aim->turns[part]) * aim->radius[part],
                     y = wsin_turns(aim->turns[part]) * aim->radius[part];
        /* Crossing volumes widen the disc; an even disc's radius is twice its standard deviation. */
        const wfloat waves = 2.0f * query->spread[part] * sun->in_water.z;
        const wvec3 aside =
            along3(query->toward_sun[part], sideways, x * wsqrt(waves * waves + width * width));
        /* Off its centre, a pixel's plane can dip into a bumpy solid. A start nearer the sun is clear of it.
         */
        const wvec3 offset =
            along3(scale3(query->across[part], aim->x[part]), query->along[part], aim->y[part]);
        store3(
            rays.origin, at,
            along3(add3(query->point[part], offset), query->toward_sun[part], wsqrt(dot3(offset, offset))));
        store3(rays.direction, at,
               unit3(along3(aside, up_in_water, y * wsqrt(waves * waves + height * height))));
        wstore(rays.reach + at, pick(lanes_of(live, at), 1.0f, 0.0f));
        if (leaves_water)
            in_air[part] = unit3(
                along3(along3(wide3(sun->in_air), sideways, x * disc->radius), up_in_air, y * disc->radius));
    }
    return USEA_VARIANT(usea_sun_blocked)(disc->world, sun, &rays, in_air, USEA_COHERENT);
}

/* Each pixel tries a point on the rim that its neighbours do not, a quarter turn further in each round. */
static unsigned try_rim(const usea_sun_disc *disc, const usea_shadow_query *query, unsigned live, int round) {
    disc_rays aim;
    EACH_PART(at) {
        const int part = at / LANES;
        const wint lane = lane_index() + at;
        const wfloat turns = to_float(lane * 7 & 15) * (1.0f / 16) + 0.25f * (float)round;
        aim.x[part] = pick(lanes_of(query->sharp, at), 0.0f, 0.45f * wcos_turns(turns + 0.125f));
        aim.y[part] = pick(lanes_of(query->sharp, at), 0.0f, 0.45f * wsin_turns(turns + 0.125f));
        aim.radius[part] = pick(lanes_of(query->sharp, at), 0.7f, 1.0f);
        aim.turns[part] = turns;
    }
    return cast_to_disc(disc, query, live, &aim);
}

static wvec3 spread_lane(wvec3 v, int lane) {
    return make3(wide(v.x[lane]), wide(v.y[lane]), wide(v.z[lane]));
}

/* One pixel's rays fill whole packets: Vogel's spiral on the disc, against a lattice on the pixel. */
static float sample_pixel(const usea_sun_disc *disc, const usea_shadow_query *query, int lane) {
    const int from = lane / LANES, i = lane % LANES;
    usea_shadow_query own;
    for (int part = 0; part < PACKET_PARTS; part++) {
        own.point[part] = spread_lane(query->point[from], i);
        own.toward_sun[part] = spread_lane(query->toward_sun[from], i);
        own.across[part] = spread_lane(query->across[from], i);
        own.along[part] = spread_lane(query->along[from], i);
        own.spread[part] = wide(query->spread[from][i]);
    }
    /* A wide penumbra would show the steps between counts of rays. */
    const int rays = disc->rays * (disc->radius + 2 * query->spread[from][i] > 0.05f ? 2 : 1);
    int blocked = 0;
    for (int first = 0; first < rays; first += USEA_PACKET) {
        disc_rays aim;
        EACH_PART(at) {
            const wfloat ray = to_float(lane_index() + at + first);
            aim.x[at / LANES] = wfract((ray * 7.0f + 0.5f) / (float)rays) - 0.5f;
            aim.y[at / LANES] = wfract((ray * 3.0f + 0.5f) / (float)rays) - 0.5f;
            aim.radius[at / LANES] = wsqrt((ray + 0.5f) / (float)rays);
            aim.turns[at / LANES] = query->twist[from][i] + 0.38196601f * ray;
        }
        blocked += __builtin_popcount(cast_to_disc(disc, &own, 0xffff, &aim));
    }
    return 1 - (float)blocked / (float)rays;
}

void USEA_VARIANT(usea_sun_share)(const usea_sun_disc *disc, const usea_shadow_query *query,
                                  wfloat share[PACKET_PARTS]) {
    const unsigned blocked = query->live ? try_rim(disc, query, query->live, 0) : 0,
                   soft = query->live & ~query->sharp;
    EACH_PART(at) share[at / LANES] = pick(lanes_of(blocked, at), 0.0f, 1.0f);
    /* Where the whole packet agrees, there is no penumbra. */
    if (!soft || !blocked || blocked == query->live) return;
    unsigned partly = 0;
    for (int round = 1; round < 4; round++)
        partly |= (try_rim(disc, query, soft & ~partly, round) ^ blocked) & soft & ~partly;
    /* A sliver of the disc can hide between four points, but not from a neighbour's too. */
    partly |= (partly << 1 & 0xeeee) | (partly >> 1 & 0x7777) | partly << 4 | partly >> 4;
    for (partly &= soft; partly; partly &= partly - 1) {
        const int lane = __builtin_ctz(partly);
        share[lane / LANES][lane % LANES] = sample_pixel(disc, query, lane);
    }
}
