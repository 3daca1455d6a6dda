/* The water's surface, with every wave at its true height. */
#ifndef USEA_LIGHT_REFERENCE_SURFACE_H
#define USEA_LIGHT_REFERENCE_SURFACE_H

#include "kernels/fresnel.h"
#include "light/reference/optics.h"

typedef struct surface_point {
    wfloat height;
    wvec3 upward; /* The normal, with z = 1. */
} surface_point;

KERNEL surface_point surface_over(const usea_stage *stage, wvec3 point) {
    const wfloat x = point.x - stage->lens.position.x, y = point.y - stage->lens.position.y;
    surface_point s = {.upward.z = wide(1.0f)};
    for (const usea_stage_wave *w = stage->waves; w < stage->waves + stage->wave_count; w++) {
        const wfloat turns = x * w->per_x + (y * w->per_y + w->phase), rise = wcos_turns(turns);
        s.height += w->height * wsin_turns(turns);
        s.upward.x -= w->slope_x * rise;
        s.upward.y -= w->slope_y * rise;
    }
    return s;
}

typedef struct surface_hit {
    wbool found;
    wfloat range;
    surface_point at;
} surface_hit;

/* `side` is 1 for a ray in the water, and -1 for one in the air. Steps are as long as the surface's curvature
 * allows, and then ever bolder by `caution`; once one has crossed, Newton's rule and halving close in. */
static inline surface_hit first_surface(const usea_stage *stage, wvec3 origin, wvec3 ray, wfloat side,
                                        wfloat reach, float caution) {
    const wfloat toward = side * ray.z, short_of = -side * origin.z, level = ray.x * ray.x + ray.y * ray.y;
    const wfloat per_rise = 1.0f / wmax(wabs(toward), 1e-9f);
    const wbool nearing = toward > 0.0f;
    surface_hit hit = {.range = wmax(short_of - stage->highest, 0.0f) * per_rise, .at.upward.z = wide(1.0f)};
    if (!stage->wave_count) {
        hit.found = nearing & (hit.range < reach);
        return hit;
    }
    const wfloat leave = (stage->highest + pick(nearing, short_of, -short_of)) * per_rise;
    wfloat low = hit.range, high = wmin(leave, reach), bend = stage->curvature * level;
    wbool crossed = nearing & (leave <= reach);
    wbool going = (low < high) & (toward > -stage->steepest * wsqrt(level));
    for (int i = 0; i < 48 && any_lane(going); i++, bend *= caution) {
        const surface_point here = surface_over(stage, along3(origin, ray, hit.range));
        const wfloat gap = short_of - toward * hit.range + side * here.height;
        const wfloat closing = side * dot3(ray, here.upward), tolerance = 1e-4f + 1e-5f * hit.range;
        hit.at = (surface_point){pick(going, here.height, hit.at.height),
                                 pick3(going, here.upward, hit.at.upward)};
        crossed |= going & (gap < 0.0f);
        low = pick(gap < 0.0f, low, hit.range);
        high = pick(gap < 0.0f, hit.range, high);
        const wfloat root = wsqrt(closing * closing + 2.0f * bend * wmax(gap, 0.0f));
        const wfloat next = hit.range + 2.0f * gap / wmax(closing + root, 1e-9f);
        const wbool arrived =
            ((wabs(gap) < tolerance) & (closing > 0.0f)) | (crossed & (high - low < tolerance));
        hit.found |= going & arrived;
        going &= ~arrived & (crossed | (next < high));
        hit.range = pick(going, pick((next > low) & (next < high), next, 0.5f * (low + high)), hit.range);
    }
    hit.found |= going & crossed;
    return hit;
}

/* Sunlight just under the surface. */
typedef struct sunbeam {
    wvec3 start, ray;
    wfloat flux; /* Per level square metre, over the sun's irradiance. */
} sunbeam;

KERNEL sunbeam sunbeam_under(const usea_stage *stage, wvec3 place, wvec3 toward_sun, wbool wanted) {
    const surface_point s = surface_over(stage, place);
    const wvec3 normal = unit3(s.upward);
    const wfloat cosine = wmax(dot3(normal, toward_sun), 0.0f),
                 refracted = refracted_cosine(cosine, stage->optics.ior);
    sunbeam beam = {make3(place.x, place.y, s.height),
                    refract3(minus3(toward_sun), normal, cosine, refracted, stage->optics.ior),
                    cosine / normal.z * (1.0f - reflectance(cosine, refracted, stage->optics.ior))};
    wanted &= (beam.ray.z < -1e-4f) & (toward_sun.z > 0.0f);
    if (stage->toward_sun.z < stage->steepest) { /* Waves shade each other. */
        const wvec3 above = make3(place.x, place.y, s.height + 5e-4f);
        wanted &=
            ~first_surface(stage, above, toward_sun, wide(-1.0f), pick(wanted, USEA_ENDLESS, 0.0f), 0.8f)
                 .found;
    }
    beam.flux = pick(wanted, beam.flux, 0.0f);
    return beam;
}

#endif
