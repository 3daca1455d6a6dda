/* A pool of paths takes one step at a time, and is packed again after each. */
#include "light/reference/gather.h"

enum { POOL = 2048, GUIDED_STEPS = 48, MOST_STEPS = 10000 };
static const float GUIDED_SHARE = 0.22f; /* Of first turns, which go toward a light. It then tapers. */
static const float ROULETTE_WEIGHT = 0.2f;
static const float AIM_WORTH =
    15; /* Steradians: times the phase function toward a light, what a path gains. */

static void start(const walk *w, int first_sample, int first_path) {
    const usea_stage *stage = w->stage;
    paths *p = w->p;
    const wint index = lane_index() + first_path;
    *p = (paths){.pixel = w->run->first + index % w->run->count,
                 .sample = first_sample + index / w->run->count,
                 .layer = wide_int(USEA_AMBIENT),
                 .unscattered = wide_int(-1),
                 .origin = wide3(stage->lens.position),
                 .side = wide(1.0f)};
    p->alive = p->sample < usea_imin(stage->samples, first_sample + POOL / w->run->count);
    p->before = p->ray = pinhole_ray(&stage->lens, to_float(p->pixel % stage->width) + roll(w, DIE_X),
                                     to_float(p->pixel / stage->width) + roll(w, DIE_Y));
    p->hero = to_int(roll(w, DIE_HERO) * (float)stage->optics.bands);
    EACH_BAND(stage, b) {
        p->bands[b].weight = wide(stage->scatters ? 2.0f : 1.0f);
        p->bands[b].odds = wide(1.0f);
    }
}

KERNEL wfloat of_hero(const walk *w, const wfloat *by_band) {
    wfloat value = by_band[0];
    EACH_BAND(w->stage, b) value = pick(w->p->hero == b, by_band[b], value);
    return value;
}

/* Ends each step at the first solid or crossing within reach. */
KERNEL void find_ends(const walk *w, wfloat reach, vertex *v) {
    const paths *p = w->p;
    v->solid = first_solid(w->stage, p->origin, p->ray, pick(p->alive, reach, 0.0f),
                           w->order ? USEA_SCATTERED : USEA_COHERENT);
    v->surface = first_surface(w->stage, p->origin, p->ray, p->side, v->solid.range, w->order ? 0.5f : 0.9f);
    v->on_solid = v->solid.found & ~v->surface.found;
    v->range = pick(v->surface.found, v->surface.range, v->solid.range);
}

/* The rate at which steps are drawn to end. It is less for a rising ray, since the light grows as it goes. */
KERNEL wfloat stopping_rate(const walk *w, int band, float absorption) {
    const wfloat rate =
        w->stage->optics.scattering[band] + absorption - w->stage->least_absorption * wmax(w->p->ray.z, 0.0f);
    return pick(w->p->side > 0.0f, w->stage->scatters ? rate : wide(0.0f), 0.0f);
}

/* From the camera, even samples go to the end of the line of sight, and odd ones scatter on the way. */
static void first_step(const walk *w, vertex *v) {
    const usea_stage *stage = w->stage;
    wfloat rates[USEA_MAX_BANDS] = {0}, carried[USEA_MAX_BANDS], density[USEA_MAX_BANDS];
    find_ends(w, wide(USEA_ENDLESS), v);
    v->in_water = w->p->alive & ((w->p->sample & (int)stage->scatters) == 1);
    v->on_solid &= ~v->in_water;
    v->surface.found &= ~v->in_water;
    gather_lamps_in_water(w, v->range, rates, w->p->alive & ~v->in_water);
    const wfloat length = wmax(v->range, 1e-6f);
    EACH_BAND(stage, b) rates[b] = wmax(stopping_rate(w, b, stage->optics.absorption[b]), 0.02f / length);
    const wfloat rate = of_hero(w, rates), share = roll(w, DIE_RANGE) * (1.0f - wexp(-rate * length));
    v->range = pick(v->in_water, -natural_log(1.0f - share) / rate, v->range);
    EACH_BAND(stage, b) {
        carried[b] = wexp(-stage->extinction[b] * v->range);
        density[b] = pick(v->in_water,
                          rates[b] * wexp(-rates[b] * v->range) / (1.0f - wexp(-rates[b] * length)), 1.0f);
    }
    weigh(w, carried, density);
    w->p->layer = pick_int(v->surface.found, USEA_SURFACE, USEA_AMBIENT);
}

static void later_step(const walk *w, vertex *v) {
    const usea_stage *stage = w->stage;
    wfloat rates[USEA_MAX_BANDS] = {0}, carried[USEA_MAX_BANDS], density[USEA_MAX_BANDS];
    const wbool wet = w->p->alive & (w->p->side > 0.0f);
    EACH_BAND(stage, b) rates[b] = stopping_rate(w, b, stage->least_absorption);
    const wfloat free_path =
        (1e-7f - natural_log(1.0f - roll(w, DIE_RANGE))) / wmax(of_hero(w, rates), 1e-20f);
    find_ends(w, wmin(free_path, USEA_ENDLESS), v);
    v->in_water = wet & ~v->on_solid & ~v->surface.found & (free_path < USEA_ENDLESS);
    gather_lamps_in_water(w, v->range, rates, wet);
    EACH_BAND(stage, b) {
        carried[b] = pick(wet, wexp(-stage->extinction[b] * v->range), 1.0f);
        density[b] = wexp(-rates[b] * v->range) * pick(v->in_water, rates[b], 1.0f);
    }
    weigh(w, carried, density);
}

KERNEL bool is_guided(const walk *w) {
    return w->order < GUIDED_STEPS && w->stage->scatters && (w->stage->sunlit || w->stage->source_count);
}

/* A direction in which a forward peak would find much light. */
KERNEL wvec3 guide_from(const walk *w, wvec3 point) {
    const usea_stage *stage = w->stage;
    const int choice = roll_together(w, stage->source_count + stage->sunlit);
    if (choice == stage->source_count) return minus3(wide3(stage->beam));
    return unit3(sub3(wide3(stage->sources[choice].lamp.position), point));
}

/* Turns by the phase function or by Lambert's law; or now and then as if the path had been heading for a
 * light, which tames the forward peak (Buras and Mayer 2011). */
static wvec3 scatter(const walk *w, const vertex *v) {
    const usea_stage *stage = w->stage;
    const usea_optics *optics = &stage->optics;
    const bool guiding = is_guided(w);
    const float guided_share = guiding ? GUIDED_SHARE / (1 + 0.25f * (float)w->order) : 0;
    const wvec3 guide = guiding ? guide_from(w, v->point) : w->p->ray;
    wfloat molecular[USEA_MAX_BANDS] = {0}, carried[USEA_MAX_BANDS], density[USEA_MAX_BANDS];
    EACH_BAND(stage, b) molecular[b] = wide(optics->molecular[b] / fmaxf(optics->scattering[b], 1e-20f));
    const wfloat choice = roll(w, DIE_CHOICE), share = roll(w, DIE_TURN), at = share * (float)USEA_TURN_STEPS;
    const wbool guided = choice < guided_share,
                by_water = 1.0f - choice <= (1 - guided_share) * of_hero(w, molecular);
    wfloat versine = interpolate(stage->particles.turns, at, USEA_TURN_STEPS);
    if (any_lane(by_water))
        versine = pick(by_water, interpolate(stage->molecules.turns, at, USEA_TURN_STEPS), versine);
    versine = pick(v->on_solid & ~guided, 1.0f - wsqrt(1.0f - share), versine);
    const wvec3 axis = pick3(guided, guide, pick3(v->on_solid, v->solid.normal, w->p->ray));
    const wvec3 ray = turned_from(axis, versine, roll(w, DIE_AROUND));

    const phases turn = phases_between(stage, w->p->ray, ray, wide(0.0f));
    const wfloat diffuse = wmax(dot3(v->solid.normal, ray), 0.0f) * (1 / PI_F);
    const wfloat by_guide =
        guiding ? guided_share * phases_between(stage, guide, ray, wide(0.0f)).particles : wide(0.0f);
    const wbool turning = v->in_water | v->on_solid;
    EACH_BAND(stage, b) {
        const wfloat natural = pick(v->on_solid, diffuse, wmix(turn.particles, turn.molecules, molecular[b]));
        const wfloat kept = pick(v->on_solid, in_band(stage, b, v->solid.albedo), optics->scattering[b]);
        carried[b] = pick(turning, kept * natural, 1.0f);
        density[b] = pick(turning, (1 - guided_share) * natural + by_guide, 1.0f);
    }
    weigh(w, carried, density);

    w->p->unscattered &= ~turning;
    return pick3(turning, ray, w->p->ray);
}

/* Reflects or refracts, by Fresnel's odds. Radiance in the water is that in the air times the index squared.
 */
static void cross_surface(const walk *w, const vertex *v) {
    paths *p = w->p;
    const float ior = w->stage->optics.ior;
    const wbool wet = p->side > 0.0f, met = v->surface.found;
    const wvec3 normal = scale3(unit3(v->surface.at.upward), -p->side);
    const wfloat cosine = wmax(-dot3(normal, p->ray), 1e-4f);
    const wfloat out = refracted_cosine(cosine, 1 / ior), in = refracted_cosine(cosine, ior);
    const wfloat reflected = pick(wet, reflectance(cosine, out, 1 / ior), reflectance(cosine, in, ior));
    const wbool through = met & (roll(w, DIE_CHOICE) >= reflected);
    const wvec3 refracted =
        pick3(wet, refract3(p->ray, normal, cosine, out, 1 / ior), refract3(p->ray, normal, cosine, in, ior));
    p->ray = pick3(met, unit3(pick3(through, refracted, along3(p->ray, normal, 2.0f * cosine))), p->ray);
    p->before = pick3(met, p->ray, p->before);
    p->side = pick(through, -p->side, p->side);
    p->origin.z =
        pick(met, v->surface.at.height - p->side * (w->stage->wave_count ? 4e-4f : 1e-7f), p->origin.z);
    const wfloat squeeze = pick(through, pick(wet, ior * ior, 1 / (ior * ior)), 1.0f);
    EACH_BAND(w->stage, b) p->bands[b].weight *= squeeze;
}

/* Russian roulette. A path that has risen toward the sun, or heads for a light, is worth more than its
 * weight. */
static wbool survives(const walk *w) {
    paths *p = w->p;
    wfloat most = wide(0.0f);
    EACH_BAND(w->stage, b) most = wmax(most, wabs(p->bands[b].weight));
    if (is_guided(w)) most *= 1.0f + AIM_WORTH * phases_toward(w, guide_from(w, p->origin)).particles;
    const wfloat risen = wmax(wmin(p->origin.z, 0.0f) - w->stage->lens.position.z, 0.0f);
    /* A path that has just turned toward a lamp is light, and yet brings most of what the lamp gives. */
    const float least = w->stage->source_count ? 0.03f * ROULETTE_WEIGHT : ROULETTE_WEIGHT;
    const wfloat chance = wmin(most * wexp(w->stage->least_absorption * risen) * (1 / least), 1.0f);
    const wbool lives = (roll(w, DIE_LIFE) < chance) & (w->order < MOST_STEPS ? -1 : 0);
    EACH_BAND(w->stage, b) p->bands[b].weight *= pick(lives, 1.0f / chance, 0.0f);
    return lives;
}

static void step(const walk *w) {
    paths *p = w->p;
    vertex v;
    (w->order ? later_step : first_step)(w, &v);
    v.point =
        along3(along3(p->origin, p->ray, v.range), v.solid.normal, pick(v.on_solid, v.solid.lift, 0.0f));
    const wfloat cone = p->cone + length3(sub3(p->ray, p->before));
    p->blur += cone * v.range;
    gather_sun(w, &v);
    if (w->stage->source_count) gather_lamps_on_solids(w, &v);
    const wbool goes_on = v.in_water | v.on_solid | v.surface.found;
    gather_sky(w, p->alive & ~goes_on & (p->side < 0.0f));
    p->cone = cone + pick(v.on_solid, 2.0f, 0.0f);
    p->before = p->ray;
    if (any_lane(v.in_water | v.on_solid)) p->ray = scatter(w, &v);
    p->origin = pick3(goes_on, v.point, p->origin);
    if (any_lane(v.surface.found)) cross_surface(w, &v);
    const wbool lives = goes_on & survives(w);
    deposit(w, p->layer, p->sum, p->alive & ~lives);
    p->alive = lives;
}

static void move_path(paths *pool, int from, int to, size_t fields) {
    const char *source = (const char *)&pool[from / LANES] + from % LANES * sizeof(float);
    char *target = (char *)&pool[to / LANES] + to % LANES * sizeof(float);
    for (size_t i = 0; i < fields; i++)
        memcpy(target + i * sizeof(wfloat), source + i * sizeof(wfloat), sizeof(float));
    pool[from / LANES].alive[from % LANES] = 0;
}

/* Fills the gaps with paths from the end. Returns the number of vectors still in use. */
static int pack(const usea_stage *stage, paths *pool, int vectors) {
    const size_t fields = offsetof(paths, bands) / sizeof(wfloat) + 2 * (size_t)stage->optics.bands;
    const unsigned all = (1U << LANES) - 1;
    int low = 0, high = vectors - 1;
    while (high >= low) {
        const unsigned living = lane_bits(pool[high].alive), gaps = ~lane_bits(pool[low].alive) & all;
        if (!living)
            high--;
        else if (!gaps || low == high)
            low++;
        else
            for (unsigned from = living, to = gaps; from && to; from &= from - 1, to &= to - 1)
                move_path(pool, high * LANES + __builtin_ctz(from), low * LANES + __builtin_ctz(to), fields);
    }
    return high + 1;
}

static void trace(const usea_stage *stage, usea_run *run, void *memory) {
    paths *pool = memory;
    const int batch = POOL / run->count;
    for (int first = 0; first < stage->samples; first += batch) {
        int vectors = usea_ceil_div(usea_imin(batch, stage->samples - first) * run->count, LANES);
        for (int i = 0; i < vectors; i++) start(&(walk){stage, run, &pool[i], 0}, first, i * LANES);
        for (int order = 0; vectors; order++) {
            for (int i = 0; i < vectors; i++) step(&(walk){stage, run, &pool[i], order});
            vectors = pack(stage, pool, vectors);
        }
    }
}

const usea_path_tracer USEA_VARIANT(usea_path_tracer_for) = {trace, POOL / LANES * sizeof(paths)};
