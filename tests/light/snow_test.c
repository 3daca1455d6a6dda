#include "kernels/snow.h"
#include "light/night.h"

/* In water that does not scatter, so that the flakes are all there is to see. */
static usea_scene snow_by_lamplight(usea_lamp *lamp) {
    usea_scene scene = night(96, 64);
    grey_water(&scene, 0.1, 0, 0);
    fit_lamp(&scene, lamp, USEA_LAMP_SPOT, 0.5);
    scene.particles.density = 300;
    return scene;
}

/* The sum of differences between two moments, over the light of the first. */
static double change_between(const usea_scene *scene, double first, double second) {
    usea_targets a = rendered_with(NULL, scene, first), b = rendered_with(NULL, scene, second);
    const int pixels = scene->image.width * scene->image.height;
    double sum = 0;
    for (int i = 0; i < pixels; i++)
        sum += fabs(value_at(&a, USEA_LAYER_RADIANCE, i, 0, 1) - value_at(&b, USEA_LAYER_RADIANCE, i, 0, 1));
    sum /= pixels * mean_of(&a, USEA_LAYER_RADIANCE);
    free_targets(&a);
    free_targets(&b);
    return sum;
}

TEST(a_flake_keeps_its_light_wherever_it_falls_in_a_pixel) {
    for (int i = 0; i < 60; i++) {
        const float radius = 0.01f + 0.004f * (float)(i * i), x = (float)(i % 3) / 4, y = (float)(i % 5) / 8;
        double sum = 0;
        for (int row = -20; row <= 20; row++)
            for (int column = -20; column <= 20; column++)
                sum += flake_disc(radius, wide(hypotf((float)column - x, (float)row - y)))[0];
        assert_near(sum, 1, 0.03);
    }
}

TEST(snow_is_ambient_light_at_every_quality_and_size) {
    usea_lamp lamp;
    usea_scene scene = snow_by_lamplight(&lamp);
    usea_targets frame = rendered(&scene);
    const double light = mean_of(&frame, USEA_LAYER_AMBIENT);
    assert_true(light > 1e-6);
    usea_scene bare = scene;
    bare.particles.density = 0;
    usea_targets without = rendered(&bare);
    for (int layer = 0; layer < USEA_LAYER_COUNT; layer++)
        assert_true(same_image(&frame.layers[layer], &without.layers[layer]) ==
                    (layer != USEA_LAYER_AMBIENT && layer != USEA_LAYER_RADIANCE));
    free_targets(&without);
    assert_close(mean_of(&frame, USEA_LAYER_RADIANCE), light, 1e-4);
    free_targets(&frame);
    scene.quality = USEA_QUALITY_REFERENCE;
    scene.samples = 2;
    assert_close(rendered_mean(&scene, 0, USEA_LAYER_AMBIENT), light, 1e-3);
    scene.quality = USEA_QUALITY_GOOD;
    scene.image = (usea_size){384, 256};
    assert_close(rendered_mean(&scene, 0, USEA_LAYER_AMBIENT), light, 0.05);
}

TEST(flakes_shine_only_in_the_beam_and_in_front_of_solids) {
    usea_lamp lamp;
    usea_object ball;
    usea_scene scene = snow_by_lamplight(&lamp);
    const double lit = rendered_mean(&scene, 0, USEA_LAYER_AMBIENT);
    lamp.direction[1] = -1;
    assert_true(rendered_mean(&scene, 0, USEA_LAYER_AMBIENT) < 1e-6 * lit);
    lamp.direction[1] = 1;
    place_ball(&scene, &ball, 0, 0, -30, 0.05);
    set3(ball.albedo, 0, 0, 0);
    assert_true(rendered_mean(&scene, 0, USEA_LAYER_AMBIENT) < 1e-6 * lit);
}

TEST(snow_drifts_smoothly_even_after_a_month) {
    usea_lamp lamp;
    const usea_scene scene = snow_by_lamplight(&lamp);
    assert_true(change_between(&scene, 0, 5) > 0.5);
    assert_in_range(1000 * change_between(&scene, 2592000, 2592000.01), 1, 50);
}

TEST(snow_loops_with_the_surface) {
    usea_lamp lamp;
    usea_scene scene = snow_by_lamplight(&lamp);
    scene.surface.loop = 6;
    assert_near(change_between(&scene, 1, 13), 0, 1e-4);
    assert_in_range(1000 * change_between(&scene, 5.995, 6.005), 1, 50);
}

RUN_TESTS(cmocka_unit_test(a_flake_keeps_its_light_wherever_it_falls_in_a_pixel),
          cmocka_unit_test(snow_is_ambient_light_at_every_quality_and_size),
          cmocka_unit_test(flakes_shine_only_in_the_beam_and_in_front_of_solids),
          cmocka_unit_test(snow_drifts_smoothly_even_after_a_month),
          cmocka_unit_test(snow_loops_with_the_surface))
