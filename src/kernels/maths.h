/* Elementary functions and vectors for kernels. Include lanes.h, which ends with this file. */
#ifndef USEA_KERNELS_MATHS_H
#define USEA_KERNELS_MATHS_H

#define PI_F 3.14159265f

KERNEL wfloat wsaturate(wfloat v) {
    return wclamp(v, 0.0f, 1.0f);
}
KERNEL wfloat wfract(wfloat v) {
    return v - wfloor(v);
}

/* Rises smoothly from 0 at t = 0 to 1 at t = 1. */
KERNEL wfloat wease(wfloat t) {
    wfloat s = wsaturate(t);
    return s * s * (3.0f - 2.0f * s);
}

/* 2^v to 4e-6, by the series on [-1/2, 1/2]. It stops at 2^-80, so that products stay clear of denormals. */
KERNEL wfloat wexp2(wfloat v) {
    wfloat held = wclamp(v, -80.0f, 80.0f);
    wfloat whole = wfloor(held + 0.5f);
    wfloat t = held - whole;
    wfloat series =
        1.0f + t * (0.69314718f + t * (0.24022651f + t * (0.05550411f + t * (0.00967f + t * 0.00134f))));
    return series * bits_float((to_int(whole) + 127) << 23);
}

KERNEL wfloat wexp(wfloat v) {
    return wexp2(v * 1.44269504f);
}

/* For v > 0, to 1e-6, by the series of atanh on a mantissa in [sqrt(1/2), sqrt(2)). */
KERNEL wfloat wlog2(wfloat v) {
    wint exponent = (float_bits(v) - 0x3f3504f3) >> 23;
    wfloat mantissa = bits_float(float_bits(v) - exponent * 0x800000);
    wfloat s = (mantissa - 1.0f) / (mantissa + 1.0f);
    wfloat s2 = s * s;
    return to_float(exponent) + s * (2.88539008f + s2 * (0.96179669f + s2 * (0.57707802f + s2 * 0.42f)));
}

/* sin(2 pi turns) to 4e-6, by the series on a quarter turn. */
KERNEL wfloat wsin_turns(wfloat turns) {
    wfloat t = wabs(wfract(turns - 0.25f) - 0.5f) - 0.25f;
    wfloat t2 = t * t;
    return t * (6.28318531f + t2 * (-41.3417022f + t2 * (81.6052493f + t2 * (-76.7058598f + t2 * 41.15f))));
}

KERNEL wfloat wcos_turns(wfloat turns) {
    return wsin_turns(turns + 0.25f);
}

/* In (-pi, pi], to 1e-5 (Abramowitz and Stegun 4.4.47). */
KERNEL wfloat watan2(wfloat y, wfloat x) {
    wfloat across = wabs(x), up = wabs(y);
    wfloat t = wmin(across, up) / wmax(wmax(across, up), 1e-30f);
    wfloat t2 = t * t;
    wfloat angle =
        t * (0.9998660f + t2 * (-0.3302995f + t2 * (0.1801410f + t2 * (-0.0851330f + t2 * 0.0208351f))));
    angle = pick(up > across, 0.5f * PI_F - angle, angle);
    angle = pick(x < 0.0f, PI_F - angle, angle);
    return pick(y < 0.0f, -angle, angle);
}

/* Uniform in [0, 1) for each pair of integers. */
KERNEL wfloat whash(wint a, wint b) {
    wuint v = to_uint(a) * 0x9e3779b1U + to_uint(b) * 0x7feb352dU;
    v = (v ^ (v >> 15)) * 0x846ca68bU;
    v = (v ^ (v >> 14)) * 0x9e3779b1U;
    return to_float(to_signed(v >> 8)) * (1.0f / 16777216.0f);
}

/* A point, a direction or an RGB colour. */
STRUCT(wvec3) {
    wfloat x, y, z;
};

KERNEL wvec3 make3(wfloat x, wfloat y, wfloat z) {
    wvec3 v;
    v.x = x;
    v.y = y;
    v.z = z;
    return v;
}

KERNEL wvec3 wide3(vec3 v) {
    return make3(wide(v.x), wide(v.y), wide(v.z));
}
KERNEL wvec3 grey3(wfloat v) {
    return make3(v, v, v);
}
KERNEL wvec3 zero3(void) {
    return grey3(wide(0.0f));
}
KERNEL wvec3 add3(wvec3 a, wvec3 b) {
    return make3(a.x + b.x, a.y + b.y, a.z + b.z);
}
KERNEL wvec3 sub3(wvec3 a, wvec3 b) {
    return make3(a.x - b.x, a.y - b.y, a.z - b.z);
}
KERNEL wvec3 mul3(wvec3 a, wvec3 b) {
    return make3(a.x * b.x, a.y * b.y, a.z * b.z);
}
KERNEL wvec3 scale3(wvec3 a, wfloat k) {
    return make3(a.x * k, a.y * k, a.z * k);
}
/* from + step * t */
KERNEL wvec3 along3(wvec3 from, wvec3 step, wfloat t) {
    return add3(from, scale3(step, t));
}
KERNEL wvec3 mix3(wvec3 a, wvec3 b, wfloat t) {
    return along3(a, sub3(b, a), t);
}
KERNEL wvec3 positive3(wvec3 a) {
    return make3(wmax(a.x, 0.0f), wmax(a.y, 0.0f), wmax(a.z, 0.0f));
}
KERNEL wfloat dot3(wvec3 a, wvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
KERNEL wvec3 unit3(wvec3 a) {
    return scale3(a, 1.0f / wsqrt(wmax(dot3(a, a), 1e-30f)));
}

KERNEL wvec3 cross3(wvec3 a, wvec3 b) {
    return make3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

KERNEL wvec3 pick3(wbool mask, wvec3 yes, wvec3 no) {
    return make3(pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z));
}

/* Of linear Rec. 709 RGB. */
KERNEL wfloat luminance(wvec3 rgb) {
    return 0.2126f * rgb.x + 0.7152f * rgb.y + 0.0722f * rgb.z;
}

#endif
