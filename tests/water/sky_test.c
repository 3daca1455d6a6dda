#include "testing.h"

#include "base/numbers.h"
#include "water/sky.h"

static dvec3 seen(const usea_scene *scene, double elevation, double azimuth) {
    sky_light sky;
    usea_sky_of(scene, &sky);
    const double up = usea_radians(elevation), around = usea_radians(azimuth);
    const wvec3 rgb =
        sky_radiance(&sky, wide3(vec3_of((dvec3){cos(up) * cos(around), cos(up) * sin(around), sin(up)})));
    return (dvec3){rgb.x[0], rgb.y[0], rgb.z[0]};
}

static double green_irradiance(const usea_scene *scene) {
    double sum = 0;
    for (int up = 3; up < 90; up += 6)
        for (int around = 0; around < 360; around += 10)
            sum += seen(scene, up, around).y * sin(usea_radians(2 * up)) / 2;
    return sum * usea_radians(6) * usea_radians(10);
}

TEST(a_clear_sky_is_blue_overhead_pale_low_down_and_bright_by_the_sun) {
    usea_scene scene;
    usea_scene_defaults(&scene);
    scene.sun.elevation = 35;
    scene.sun.azimuth = 120;
    const dvec3 zenith = seen(&scene, 90, 0), horizon = seen(&scene, 2, 300);
    assert_true(zenith.z > 2 * zenith.x);
    assert_close(horizon.z, horizon.x, 0.15);
    assert_true(seen(&scene, 35, 125).y > 5 * seen(&scene, 35, 300).y);
    assert_close(green_irradiance(&scene), (0.8 + 15.5 * sqrt(sin(usea_radians(35)))) / 110, 0.04);
}

TEST(it_fades_with_the_sun) {
    usea_scene scene;
    usea_scene_defaults(&scene);
    double last = INFINITY;
    for (int elevation = 12; elevation >= -12; elevation -= 3) {
        scene.sun.elevation = elevation;
        assert_true(green_irradiance(&scene) < last);
        last = green_irradiance(&scene);
    }
    assert_near(last, 0, 0);
    scene.sun = (usea_sun){.elevation = 60};
    assert_near(green_irradiance(&scene), 0, 0);
    scene.sky = (usea_sky){{0.25, 0.5, 1}};
    assert_near(seen(&scene, 59, 0).y, 0.5, 0);
}

RUN_TESTS(cmocka_unit_test(a_clear_sky_is_blue_overhead_pale_low_down_and_bright_by_the_sun),
          cmocka_unit_test(it_fades_with_the_sun))
