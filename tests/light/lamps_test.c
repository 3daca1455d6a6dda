#include "light/night.h"

static double centre_of(const usea_scene *scene, usea_layer layer) {
    usea_targets frame = rendered(scene);
    const double value = value_at(&frame, layer, scene->image.width / 2, scene->image.height / 2, 1);
    free_targets(&frame);
    return value;
}

TEST(direct_light_falls_as_the_square_and_is_attenuated_both_ways) {
    usea_scene scene = night(15, 15);
    usea_lamp lamp;
    grey_water(&scene, 0.2, 0.1, 0.8);
    fit_lamp(&scene, &lamp, USEA_LAMP_SPOT, 0.1);
    set3(scene.camera.look_at, 0, 0, -31);
    for (int height = 1; height <= 4; height *= 2) {
        plain_floor(&scene, 30 + height, 0.5);
        const double out = hypot(height, 0.1);
        assert_close(centre_of(&scene, USEA_LAYER_DIRECT),
                     0.5 / USEA_PI * height / pow(out, 3) * exp(-0.3 * (out + height)), 0.005);
    }
}

/* A point lamp `right` of a ray, in water that scatters evenly. */
static double backscatter(double right, double extinction, double scattering, double from, double to) {
    enum { STEPS = 20000 };
    double sum = 0;
    for (int i = 0; i < STEPS; i++) {
        const double range = usea_mix(from, to, (i + 0.5) / STEPS), radius = hypot(range, right);
        sum += exp(-extinction * (range + radius)) / (radius * radius);
    }
    return sum * (to - from) / STEPS * scattering / (4 * USEA_PI);
}

TEST(backscatter_is_its_integral_and_falls_as_the_lamp_leaves_the_lens) {
    usea_scene scene = night(61, 61);
    usea_lamp lamp;
    grey_water(&scene, 0.1, 0.2, 0);
    double before = INFINITY;
    for (int i = 0; i < 3; i++) {
        const double right = 0.1 * pow(3, i);
        fit_lamp(&scene, &lamp, USEA_LAMP_POINT, right);
        const double shafts = centre_of(&scene, USEA_LAYER_SHAFTS);
        assert_close(shafts, backscatter(right, 0.3, 0.2, 0, 30), 0.02);
        assert_true(shafts < 0.4 * before);
        before = shafts;
    }
}

TEST(an_object_shadows_the_beam_in_the_water) {
    usea_scene scene = night(61, 61);
    usea_lamp lamp;
    usea_object ball;
    grey_water(&scene, 0.1, 0.2, 0);
    fit_lamp(&scene, &lamp, USEA_LAMP_POINT, 1);
    /* It hides the first metre of the middle ray. */
    place_ball(&scene, &ball, 0.5, 0, -30, 0.5 * sqrt(0.5));
    assert_close(centre_of(&scene, USEA_LAYER_SHAFTS), backscatter(1, 0.3, 0.2, 1, 30), 0.04);
}

TEST(a_lamp_in_view_keeps_its_light_wherever_it_falls_in_a_pixel) {
    usea_scene scene = night(64, 64);
    usea_lamp lamp;
    fit_lamp(&scene, &lamp, USEA_LAMP_POINT, 0);
    scene.camera.fov = 90;
    lamp.position[1] = 3.2;
    const double on_a_corner = rendered_mean(&scene, 0, USEA_LAYER_SHAFTS);
    set3(lamp.position, 0.05, 3.2, 0.05);
    assert_close(rendered_mean(&scene, 0, USEA_LAYER_SHAFTS), on_a_corner, 0.04);
}

/* The sum of differences over the sum of the reference, in blocks of 10 by 10. */
static double error_against_reference(usea_scene *scene) {
    scene->quality = USEA_QUALITY_GOOD;
    usea_targets ours = rendered(scene);
    scene->quality = USEA_QUALITY_REFERENCE;
    scene->samples = 512;
    usea_targets truth = rendered(scene);
    double differences = 0, light = 0;
    for (int top = 0; top < scene->image.height; top += 10) {
        for (int left = 0; left < scene->image.width; left += 10) {
            double difference = 0;
            for (int i = 0; i < 100; i++) {
                const double value = value_at(&truth, USEA_LAYER_RADIANCE, left + i % 10, top + i / 10, 1);
                difference += value_at(&ours, USEA_LAYER_RADIANCE, left + i % 10, top + i / 10, 1) - value;
                light += value;
            }
            differences += fabs(difference);
        }
    }
    free_targets(&ours);
    free_targets(&truth);
    return differences / light;
}

static usea_scene ball_on_a_floor(usea_lamp *lamp, usea_object *ball) {
    usea_scene scene = night(50, 30);
    set3(scene.camera.look_at, 0, 3, -31);
    plain_floor(&scene, 31.5, 0.4);
    place_ball(&scene, ball, -0.4, 2.6, -31, 0.5);
    fit_lamp(&scene, lamp, USEA_LAMP_SPOT, 0.5);
    return scene;
}

TEST(all_of_the_light_is_within_a_tenth_of_the_reference) {
    usea_lamp lamp;
    usea_object ball;
    usea_scene scene = ball_on_a_floor(&lamp, &ball);
    scene.water.type = USEA_WATER_IB;
    assert_near(error_against_reference(&scene), 0, 0.1);
    grey_water(&scene, 0.1, 0.3, 0.6);
    assert_near(error_against_reference(&scene), 0, 0.1);
    lamp.type = USEA_LAMP_POINT;
    set3(lamp.position, 0.6, 2.5, 0.4);
    assert_near(error_against_reference(&scene), 0, 0.1);
}

TEST(the_surface_mirrors_what_a_lamp_lights) {
    usea_scene scene = night(15, 15);
    usea_lamp lamp;
    grey_water(&scene, 0, 0, 0);
    plain_floor(&scene, 3, 0.5);
    set3(scene.camera.position, 0, 0, -1);
    set3(scene.camera.look_at, 0, 2, 0);
    scene.camera.fov = 2;
    fit_lamp(&scene, &lamp, USEA_LAMP_POINT, 0);
    lamp.mount = USEA_MOUNT_WORLD;
    set3(lamp.position, 0, 8, -2);
    assert_close(centre_of(&scene, USEA_LAYER_SURFACE), 0.5 / USEA_PI, 0.05);
}

static double mean_level(const usea_scene *scene) {
    usea_targets frame = rendered(scene);
    const int pixels = scene->image.width * scene->image.height;
    double sum = 0;
    for (int i = 0; i < pixels; i++) sum += ((const uint8_t *)frame.picture.pixels)[3 * i + 1];
    free_targets(&frame);
    return sum / pixels;
}

TEST(exposure_follows_the_lamps_at_night_and_in_the_deep) {
    usea_lamp lamp;
    usea_object ball;
    usea_scene scene = ball_on_a_floor(&lamp, &ball);
    const double level = mean_level(&scene);
    assert_in_range(level, 60, 160);
    set3(lamp.intensity, 1000, 1000, 1000);
    assert_near(mean_level(&scene), level, 1);
    ball.position[0] += 0.02;
    assert_near(mean_level(&scene), level, 1);
    set3(scene.sun.irradiance, 1, 1, 1);
    scene.camera.position[2] -= 200;
    scene.camera.look_at[2] -= 200;
    scene.floor.depth += 200;
    ball.position[2] -= 200;
    assert_near(mean_level(&scene), level, 2);
}

TEST(a_frame_depends_on_neither_threads_nor_the_frames_before) {
    usea_lamp lamps[2];
    usea_object ball;
    usea_scene scene = ball_on_a_floor(lamps, &ball), other = scene;
    scene.particles.density = 50;
    usea_targets fresh =
                     rendered_with(&(usea_context_desc){.threads = 1, .max_isa = USEA_ISA_AVX512}, &scene, 2),
                 later = all_targets(scene.image);
    lamps[1] = lamps[0];
    lamps[1].angle = 20;
    other.lamps = &lamps[1];
    usea_context *context = NULL;
    usea_renderer *renderer = NULL;
    assert_ok(
        usea_context_create(&(usea_context_desc){.threads = 3, .max_isa = USEA_ISA_AVX512}, &context, &err));
    assert_ok(usea_renderer_create_with(context, NULL, &renderer, &err));
    for (int i = 0; i < 3; i++) {
        other.water.type = (usea_water_type[]){scene.water.type, USEA_WATER_5C, USEA_WATER_FOG}[i];
        assert_ok(usea_render(renderer, &other, 0, &later, &err));
        assert_ok(usea_render(renderer, &scene, 2, &later, &err));
        assert_true(same_image(&fresh.layers[USEA_LAYER_RADIANCE], &later.layers[USEA_LAYER_RADIANCE]));
    }
    set3(lamps[0].position, 0, 0, 40);
    assert_fails(usea_render(renderer, &scene, 0, &later, &err), USEA_ERR_VALUE, "lamps.0.position");
    usea_renderer_destroy(renderer);
    usea_context_destroy(context);
    free_targets(&fresh);
    free_targets(&later);
}

TEST(extreme_lamps_give_finite_light) {
    usea_lamp lamps[USEA_MAX_LAMPS];
    usea_object ball;
    usea_scene scene = ball_on_a_floor(lamps, &ball);
    /* In the pinhole, behind it, ahead of it, in the ball, under the floor and far away. */
    const double places[6][3] = {{0, 0, 0},         {0, -1, 0}, {0, 2, 0},
                                 {-0.4, 2.8, -0.1}, {0, 3, -5}, {5000, 0, 0}};
    for (int i = 0; i < USEA_MAX_LAMPS; i++) {
        lamps[i] = lamps[0];
        memcpy(lamps[i].position, places[i % 6], sizeof places[0]);
        lamps[i].type = i % 5 == 4 ? USEA_LAMP_POINT : USEA_LAMP_SPOT;
        lamps[i].angle = i / 6 % 2 ? 1 : 180;
        lamps[i].softness = i / 12 % 2;
    }
    scene.lamp_count = USEA_MAX_LAMPS;
    for (int i = 0; i < 3; i++) {
        grey_water(&scene, (double[]){0, 0, 50}[i], (double[]){0, 50, 0.1}[i], 0.99);
        const double mean = rendered_mean(&scene, 0, USEA_LAYER_RADIANCE);
        assert_true(isfinite(mean) && mean > 0);
    }
}

RUN_TESTS(cmocka_unit_test(direct_light_falls_as_the_square_and_is_attenuated_both_ways),
          cmocka_unit_test(backscatter_is_its_integral_and_falls_as_the_lamp_leaves_the_lens),
          cmocka_unit_test(an_object_shadows_the_beam_in_the_water),
          cmocka_unit_test(a_lamp_in_view_keeps_its_light_wherever_it_falls_in_a_pixel),
          cmocka_unit_test(all_of_the_light_is_within_a_tenth_of_the_reference),
          cmocka_unit_test(the_surface_mirrors_what_a_lamp_lights),
          cmocka_unit_test(exposure_follows_the_lamps_at_night_and_in_the_deep),
          cmocka_unit_test(a_frame_depends_on_neither_threads_nor_the_frames_before),
          cmocka_unit_test(extreme_lamps_give_finite_light))
