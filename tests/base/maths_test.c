#include "testing.h"

#include "base/numbers.h"
#include "kernels/fresnel.h"

TEST(elementary_functions_match_libm) {
    for (int i = 0; i < 20000; i++) {
        const float v = (float)(usea_random(1, (uint64_t)i) * 16 - 8),
                    other = (float)(usea_random(2, (uint64_t)i) - 0.5);
        assert_close(wexp(wide(v))[0], exp((double)v), 1e-5);
        assert_near(wlog2(wide(exp2f(v)))[0], v, 3e-6);
        assert_near(wsin_turns(wide(v))[0], sin(2 * USEA_PI * v), 1e-5);
        assert_near(watan2(wide(other), wide(v / 16))[0], atan2((double)other, v / 16.0), 2e-5);
        assert_near(wfloor(wide(v))[0], floorf(v), 0);
    }
}

static double reflectance_at(double degrees, float ratio) {
    const wfloat cosine = wide((float)cos(usea_radians(degrees)));
    return reflectance(cosine, refracted_cosine(cosine, ratio), ratio)[0];
}

TEST(reflectance_has_the_known_values) {
    assert_near(reflectance_at(0, 1.34f), 0.02111, 1e-5);
    assert_near(reflectance_at(60, 1.34f), 0.06100, 1e-5);
    assert_near(reflectance_at(49, 1 / 1.34f), 1, 1e-6);
    assert_near(reflectance_at(70, 1), 0, 1e-6);
}

RUN_TESTS(cmocka_unit_test(elementary_functions_match_libm),
          cmocka_unit_test(reflectance_has_the_known_values))
