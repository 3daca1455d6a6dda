#include "water/sky.h"

#include "base/numbers.h"

/* The clear sky's irradiance on level ground, over the sun's on a plane that faces it. By day it follows the
 * usual daylighting fit, 0.8 + 15.5 sqrt(sin elevation) kilolux beside a sun of about 110. After sunset it
 * falls to 1/230 in the 6 degrees of civil twilight, and is gone at the end of the nautical. */
static double sky_share(double elevation) {
    if (elevation > 0) return (0.8 + 15.5 * sqrt(sin(usea_radians(elevation)))) / 110;
    return 0.8 / 110 * exp(elevation / 1.1) * usea_smoothstep(-12, -6, elevation);
}

/* The luminance of the sky's irradiance on level ground. Cells of equal projected area weigh the same. */
static double level_irradiance(const sky_light *sky) {
    enum { RINGS = 12, SPOKES = 32 };
    wfloat sum = wide(0.0f);
    for (int ring = 0; ring < RINGS; ring++) {
        const float sine = sqrtf(((float)ring + 0.5f) / RINGS);
        for (int spoke = 0; spoke < SPOKES; spoke += LANES) {
            const wfloat turns = to_float(lane_index() + spoke) / (float)SPOKES;
            const wvec3 look =
                make3(sine * wcos_turns(turns), sine * wsin_turns(turns), wide(sqrtf(1 - sine * sine)));
            sum += luminance(sky_radiance(sky, look));
        }
    }
    return lane_sum(sum) * USEA_PI / (RINGS * SPOKES);
}

static vec3 tinted(vec3 colour, const double light[3], double gain) {
    return vec3_of(dscale((dvec3){colour.x * light[0], colour.y * light[1], colour.z * light[2]}, gain));
}

void usea_sky_of(const usea_scene *scene, sky_light *sky) {
    const double elevation = usea_radians(scene->sun.elevation), azimuth = usea_radians(scene->sun.azimuth);
    *sky = (sky_light){.toward_sun = vec3_of((dvec3){cos(elevation), 0, sin(elevation)})};
    if (isnan(scene->sky.radiance[0])) {
        /* A low sun's light has lost its blue by the time that it reaches the haze. */
        const double air_mass = 1 / (fmax(sin(elevation), 0) + 0.1);
        sky->air = (vec3){0.95f, 1, 1.05f};
        sky->glow = vec3_of((dvec3){0.75, exp(-0.09 * air_mass), 1.35 * exp(-0.22 * air_mass)});
        const double gain = sky_share(scene->sun.elevation) / level_irradiance(sky);
        sky->air = tinted(sky->air, scene->sun.irradiance, gain);
        sky->glow = tinted(sky->glow, scene->sun.irradiance, gain);
    } else {
        sky->even = vec3_of(dvec3_of(scene->sky.radiance));
    }
    sky->toward_sun =
        vec3_of((dvec3){cos(elevation) * cos(azimuth), cos(elevation) * sin(azimuth), sin(elevation)});
}
