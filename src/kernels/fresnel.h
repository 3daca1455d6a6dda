/* Reflection and refraction at the water's surface. */
#ifndef USEA_KERNELS_FRESNEL_H
#define USEA_KERNELS_FRESNEL_H

#include "kernels/lanes.h"

/* Throughout, `ratio` is the index on the far side over that on the near side, and a normal faces the ray. */

/* Snell's law for cosines; 0 under total internal reflection. */
KERNEL wfloat refracted_cosine(wfloat cosine, float ratio) {
    return wsqrt(wmax(1.0f - (1.0f - cosine * cosine) * (1.0f / (ratio * ratio)), 0.0f));
}

/* Fresnel's reflectance for unpolarised light. */
KERNEL wfloat reflectance(wfloat cosine, wfloat refracted, float ratio) {
    wfloat across = (cosine - ratio * refracted) / wmax(cosine + ratio * refracted, 1e-9f);
    wfloat within = (ratio * cosine - refracted) / wmax(ratio * cosine + refracted, 1e-9f);
    return 0.5f * (across * across + within * within);
}

KERNEL wvec3 refract3(wvec3 ray, wvec3 normal, wfloat cosine, wfloat refracted, float ratio) {
    return along3(scale3(ray, wide(1.0f / ratio)), normal, cosine * (1.0f / ratio) - refracted);
}

KERNEL wvec3 reflect3(wvec3 ray, wvec3 normal) {
    return along3(ray, normal, -2.0f * dot3(ray, normal));
}

#endif
