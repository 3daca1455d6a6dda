/* Light that comes down through the surface to an eye in the water. */
#ifndef USEA_KERNELS_WINDOW_H
#define USEA_KERNELS_WINDOW_H

#include "kernels/sun.h"

STRUCT(sky_window) {
    wfloat passed; /* Fresnel's transmittance; the rest is mirrored. */
    wvec3 in_air, mirrored;
};

/* `blur` is the standard deviation, in radians, of the surface's tilt within the pixel. The window's edge is
 * a step, so the transmittance is averaged over four tilts. */
KERNEL sky_window look_through(wvec3 look, wvec3 slope, wfloat blur, float ior) {
    wvec3 normal = unit3(make3(slope.x, slope.y, wide(-1.0f)));
    wfloat cosine = wclamp(-dot3(look, normal), 0.01f, 1.0f);
    wfloat sway = blur * wsqrt(1.0f - cosine * cosine);
    wfloat passed = wide(0.0f), rising = wide(0.0f);
    for (int i = 0; i < 4; i++) {
        wfloat tilted = wclamp(cosine + sway * (0.89f * ((float)i - 1.5f)), 0.01f, 1.0f);
        wfloat refracted = refracted_cosine(tilted, 1.0f / ior);
        wfloat share = 0.25f * (1.0f - reflectance(tilted, refracted, 1.0f / ior));
        passed += share;
        rising += share * refracted;
    }
    sky_window window;
    window.passed = passed;
    window.in_air = unit3(refract3(look, normal, cosine, rising / wmax(passed, 1e-6f), 1.0f / ior));
    /* A ray that a steep facet sends upward meets the next wave, and goes down from there. */
    wvec3 mirrored = reflect3(look, normal);
    window.mirrored = unit3(make3(mirrored.x, mirrored.y, -wmax(wabs(mirrored.z), 0.01f)));
    return window;
}

/* Radiance for each unit of the sun's irradiance: Walter, Marschner, Li and Torrance 2007, equation 21, with
 * Gaussian slopes about the pixel's mean that stand for the disc and for the waves within the pixel. */
KERNEL wfloat sun_glitter(REF(sun_space) sun, float disc_radius, wvec3 look, wvec3 slope, wfloat blur) {
    wvec3 bisector = sub3(scale3(look, wide(sun->ior)), wide3(sun->in_air));
    wfloat length_squared = wmax(dot3(bisector, bisector), 1e-9f);
    wvec3 facet = scale3(bisector, 1.0f / wsqrt(length_squared));
    wfloat upright = wmax(facet.z, 0.05f);
    wfloat off_x = slope.x + facet.x / upright, off_y = slope.y + facet.y / upright;
    wfloat variance = blur * blur + 0.25f * disc_radius * disc_radius / length_squared;
    wfloat density = wexp(-0.5f * (off_x * off_x + off_y * off_y) / variance) /
                     (2.0f * PI_F * variance * (upright * upright) * (upright * upright));
    wfloat outside = wmax(dot3(facet, wide3(sun->in_air)), 0.0f), inside = wmax(dot3(facet, look), 0.0f);
    wfloat facing = wmax(look.z - look.x * slope.x - look.y * slope.y, 0.05f);
    return density * outside * inside * (1.0f - reflectance(outside, inside, sun->ior)) *
           (sun->ior * sun->ior) / (length_squared * facing);
}

/* The same with no surface: the disc itself, softened over a pixel `spread` radians wide. */
KERNEL wfloat sun_disc(REF(sun_space) sun, float disc_radius, float spread, wvec3 look) {
    wvec3 chord = sub3(look, wide3(sun->in_air));
    wfloat radius = wmax(disc_radius, spread);
    return wsaturate((radius - wsqrt(dot3(chord, chord))) / spread + 0.5f) /
           (PI_F * (radius * radius + spread * spread / 12.0f));
}

#endif
