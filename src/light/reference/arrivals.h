/* The light that comes to a point straight from the sun or from a lamp. */
#ifndef USEA_LIGHT_REFERENCE_ARRIVALS_H
#define USEA_LIGHT_REFERENCE_ARRIVALS_H

#include "light/reference/surface.h"

typedef struct arrival {
    wvec3 toward; /* The light, from the point. */
    wfloat share; /* Irradiance square to that, over the light's own strength, before loss to the water. */
    wfloat water; /* Metres of it on the way. */
} arrival;

/* Under waves, one beam is drawn from about the point's entry, and counts by how near it lands. On average
 * that gives the caustics, blurred by `blur` metres and by a share of the beams' wander. `dice` has four
 * uniform numbers. */
KERNEL arrival sun_arrival(const usea_stage *stage, wvec3 point, wbool in_air, wfloat blur,
                           const wfloat dice[4], wbool wanted) {
    const wvec3 toward_sun = point_on_sun(stage, dice[0], dice[1]);
    const wfloat wander = wander_at(stage, point.z), narrow = 0.6f * wander + blur;
    const wfloat widening = 1.0f + 2.0f * (wander * wander) / (narrow * narrow);
    wvec3 place = entry_above(stage, point);
    if (stage->wave_count) place = along3(place, gaussian_pair(dice[2], dice[3]), narrow * wsqrt(widening));
    const sunbeam beam = sunbeam_under(stage, place, toward_sun, wanted & ~in_air);
    const wfloat slant = 1.0f / wmax(-beam.ray.z, 1e-4f), water = (beam.start.z - point.z) * slant;
    wfloat share = beam.flux * slant;
    if (stage->wave_count) {
        const wvec3 miss = sub3(along3(beam.start, beam.ray, water), point);
        share *= widening * wexp(-0.5f * dot3(miss, miss) / (narrow * narrow)) / (1.0f - dice[2]);
    }
    arrival a = {pick3(in_air, toward_sun, minus3(beam.ray)), pick(in_air, 1.0f, share),
                 pick(in_air, 0.0f, wmax(water, 0.0f))};
    wanted = unblocked(stage, point, a.toward, a.water, wanted & (a.share > 0.0f));
    wanted = unblocked(stage, along3(point, a.toward, a.water), toward_sun, wide(USEA_ENDLESS), wanted);
    a.share = pick(wanted, a.share, 0.0f);
    return a;
}

KERNEL arrival lamp_arrival(const usea_stage *stage, const usea_source *source, wvec3 point, wbool wanted) {
    const wvec3 offset = sub3(wide3(source->lamp.position), point);
    const wfloat range = wmax(length3(offset), 1e-3f), per_rise = 1.0f / wmax(wabs(offset.z), 1e-9f);
    arrival a = {.toward = scale3(offset, 1.0f / range), .water = range};
    a.share = lamp_beam(&source->lamp, -dot3(a.toward, wide3(source->lamp.axis))) / (range * range);
    wanted &= a.share > 0.0f;
    wfloat first_leg = range;
    if (source->mirrored) {
        const float ratio = 1 / stage->optics.ior;
        a.share *= reflectance(a.toward.z, refracted_cosine(a.toward.z, ratio), ratio);
        first_leg *= -point.z * per_rise;
        wanted =
            unblocked(stage, along3(point, a.toward, first_leg), make3(a.toward.x, a.toward.y, -a.toward.z),
                      range - first_leg, wanted & (point.z < 0.0f));
    } else if (stage->optics.ior == 1) { /* Either end may be above the medium. */
        const wfloat top = wmax(point.z, source->lamp.position.z);
        a.water *= 1.0f - wsaturate(top * per_rise);
    }
    a.share = pick(unblocked(stage, point, a.toward, first_leg, wanted), a.share, 0.0f);
    return a;
}

#endif
