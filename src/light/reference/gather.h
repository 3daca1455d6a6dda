/* The light that paths pick up on their way. */
#ifndef USEA_LIGHT_REFERENCE_GATHER_H
#define USEA_LIGHT_REFERENCE_GATHER_H

#include "light/reference/arrivals.h"
#include "light/reference/walk.h"

/* Where a step ends. */
typedef struct vertex {
    wbool in_water, on_solid; /* Scattering; reflecting. */
    wfloat range;
    wvec3 point; /* Clear of the solid. */
    solid_hit solid;
    surface_hit surface;
} vertex;

/* The camera's own step sees every source; a later one takes one of them for all. */
typedef struct source_choice {
    const usea_source *first, *end;
    float weight;
} source_choice;

KERNEL source_choice choose_sources(const walk *w) {
    const usea_source *all = w->stage->sources;
    const int count = w->stage->source_count;
    if (!w->order || !count) return (source_choice){all, all + count, 1};
    const usea_source *one = all + roll_together(w, count);
    return (source_choice){one, one + 1, (float)count};
}

/* A path that has scattered stands for a spread of directions, and cannot tell detail much finer than that
 * spread. So the forward peak is widened for it, which takes out most of the noise. */
KERNEL phases phases_toward(const walk *w, wvec3 light) {
    const wfloat spread = w->p->cone + length3(sub3(w->p->before, light));
    return phases_between(w->stage, w->p->ray, light,
                          wclamp(0.125f * spread, 0.01f, 0.2f) * (float)(w->order > 0));
}

KERNEL wvec3 light_at_vertex(const walk *w, const vertex *v, arrival light, const float *strength) {
    const phases turn = phases_toward(w, light.toward);
    const wfloat diffuse = wmax(dot3(v->solid.normal, light.toward), 0.0f) * (1 / PI_F);
    wvec3 rgb = zero3();
    EACH_BAND(w->stage, b) {
        const wfloat sent =
            pick(v->on_solid, diffuse * in_band(w->stage, b, v->solid.albedo), scattered(w->stage, b, turn));
        const wfloat left = wexp(-w->stage->extinction[b] * light.water);
        rgb = add_band(w->stage, b, rgb, (strength[b] * light.share * left) * (sent * w->p->bands[b].weight));
    }
    return rgb;
}

static inline void gather_sun(const walk *w, const vertex *v) {
    const wbool wanted = v->in_water | v->on_solid;
    if (!w->stage->sunlit || (w->stage->beamed && !w->order) || !any_lane(wanted)) return;
    wfloat dice[4] = {0};
    for (int i = 0; i < (w->stage->wave_count ? 4 : 2); i++) dice[i] = roll(w, DIE_SUN + i);
    const arrival light = sun_arrival(w->stage, v->point, w->p->side < 0.0f, 0.3f * w->p->blur, dice, wanted);
    gain(w, pick_int(v->on_solid, USEA_DIRECT, USEA_SHAFTS), light_at_vertex(w, v, light, w->stage->sun),
         wanted);
}

static inline void gather_lamps_on_solids(const walk *w, const vertex *v) {
    const wbool wanted = w->stage->optics.ior > 1 ? v->on_solid & (w->p->side > 0.0f) : v->on_solid;
    if (!any_lane(wanted)) return;
    const source_choice choice = choose_sources(w);
    for (const usea_source *source = choice.first; source < choice.end; source++) {
        arrival light = lamp_arrival(w->stage, source, v->point, wanted);
        light.share *= choice.weight;
        gain(w, wide_int(source->mirrored ? USEA_AMBIENT : USEA_DIRECT),
             light_at_vertex(w, v, light, source->intensity), wanted);
    }
}

/* Picks a range along a step, evenly in the logarithm of the turn that light from `lamp` makes there. That
 * cancels the inverse square and most of the forward peak. `metres` gets what the sample stands for. */
KERNEL wfloat range_by_turn(const paths *p, wfloat length, vec3 lamp, wfloat share, wfloat *metres) {
    const wvec3 offset = sub3(wide3(lamp), p->origin);
    const wfloat nearest = dot3(offset, p->ray), gap = wmax(length3(along3(offset, p->ray, -nearest)), 1e-3f);
    const wfloat first = watan2(gap, nearest),
                 octaves = wmax(wlog2(watan2(gap, nearest - length) / first), 0.0f);
    const wfloat turn = first * wexp2(octaves * share),
                 radius = gap / wmax(wsin_turns(turn * (0.5f / PI_F)), 1e-6f);
    const wfloat range = wclamp(nearest - radius * wcos_turns(turn * (0.5f / PI_F)), 0.0f, length);
    const wvec3 reached = along3(offset, p->ray, -range);
    *metres = 0.69314718f * octaves * turn * dot3(reached, reached) / gap;
    return range;
}

/* Lamplight scattered anywhere along a step, before the paths are weighed for it. `stopping` is each band's
 * chance, per metre, that the step had ended sooner. */
static inline void gather_lamps_in_water(const walk *w, wfloat length, const wfloat *stopping, wbool wanted) {
    const usea_stage *stage = w->stage;
    const paths *p = w->p;
    if (!stage->source_count || !stage->scatters || !any_lane(wanted)) return;
    const source_choice choice = choose_sources(w);
    const wfloat share = roll(w, DIE_LAMP);
    for (const usea_source *source = choice.first; source < choice.end; source++) {
        wfloat stretch, reached = wide(1e-20f);
        const wfloat range = range_by_turn(p, length, source->lamp.position, share, &stretch);
        const arrival light = lamp_arrival(stage, source, along3(p->origin, p->ray, range), wanted);
        /* The camera cannot tell detail within a pixel. */
        const phases turn = w->order
                                ? phases_toward(w, light.toward)
                                : phases_between(stage, p->ray, light.toward, wide(2 * stage->lens.spread));
        EACH_BAND(stage, b) reached += p->bands[b].odds * wexp(-stopping[b] * range);
        const wfloat scale = light.share * stretch * (choice.weight * (float)stage->optics.bands) / reached;
        wvec3 rgb = zero3();
        EACH_BAND(stage, b) {
            const wfloat left = scale * wexp(-stage->extinction[b] * (range + light.water));
            rgb = add_band(stage, b, rgb,
                           (source->intensity[b] * left) * (scattered(stage, b, turn) * p->bands[b].weight));
        }
        gain(w, wide_int(source->mirrored ? USEA_AMBIENT : USEA_SHAFTS), rgb, wanted);
    }
}

/* A path that has scattered has had its sunlight already. */
static inline void gather_sky(const walk *w, wbool escaped) {
    const usea_stage *stage = w->stage;
    if (!any_lane(escaped)) return;
    const wvec3 sky = sky_radiance(&stage->sky, w->p->ray),
                off_sun = sub3(w->p->ray, wide3(stage->toward_sun));
    const wbool on_sun = w->p->unscattered & (dot3(off_sun, off_sun) < 2 * stage->sun_versine);
    const wfloat disc = pick(on_sun, 1 / (2 * PI_F * stage->sun_versine + 1e-30f), 0.0f);
    wvec3 rgb = zero3();
    EACH_BAND(stage, b)
    rgb = add_band(stage, b, rgb, w->p->bands[b].weight * (in_band(stage, b, sky) + disc * stage->sun[b]));
    gain(w, wide_int(USEA_SURFACE), rgb, escaped);
}

#endif
