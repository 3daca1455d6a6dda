/* These come from JavaScript's Math, since the C library's tables for them would be a tenth of the module.
 * Sine and cosine do not: a warp rounds them to whole pixels, where a browser's last bit could show. */
#include <math.h>

#define IMPORTED(name) __attribute__((import_module("Math"), import_name(#name))) double host_##name
#define BORROWED(name)                                                                                       \
    IMPORTED(name)(double v);                                                                                \
    double name(double v) {                                                                                  \
        return host_##name(v);                                                                               \
    }                                                                                                        \
    float name##f(float v) {                                                                                 \
        return (float)host_##name(v);                                                                        \
    }

BORROWED(acos)
BORROWED(asin)
BORROWED(asinh)
BORROWED(atan)
BORROWED(cbrt)
BORROWED(exp)
BORROWED(expm1)
BORROWED(log)
BORROWED(log10)
BORROWED(log1p)
BORROWED(log2)
BORROWED(sinh)
BORROWED(tan)
BORROWED(tanh)

IMPORTED(pow)(double base, double exponent);

double pow(double base, double exponent) {
    return host_pow(base, exponent);
}

double exp2(double v) {
    return host_pow(2, v);
}
