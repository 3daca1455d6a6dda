/* The default quality against the reference engine, where there is no closed form. */
#include "light/rendering.h"

enum { WIDTH = 60, HEIGHT = 40, BLOCK = 10 };

/* The summed difference over the summed light, in green, on blocks of pixels. */
static double block_error(const usea_targets *ours, const usea_targets *truth, usea_layer layer, int block) {
    double difference = 0;
    for (int top = 0; top < HEIGHT; top += block) {
        for (int left = 0; left < WIDTH; left += block) {
            double sum = 0;
            for (int y = top; y < top + block; y++)
                for (int x = left; x < left + block; x++)
                    sum += value_at(ours, layer, x, y, 1) - value_at(truth, layer, x, y, 1);
            difference += fabs(sum);
        }
    }
    return difference / (mean_of(truth, layer) * WIDTH * HEIGHT);
}

TEST(a_wind_sea_is_within_a_tenth_of_the_reference) {
    const usea_object ball = object_at(USEA_SHAPE_SPHERE, 0, -2, -4);
    for (int looks_up = 0; looks_up < 2; looks_up++) {
        usea_scene scene;
        usea_scene_defaults(&scene);
        scene.image = (usea_size){WIDTH, HEIGHT};
        scene.camera.fov = 30;
        set3(scene.camera.look_at, 0, -2, looks_up ? 1 : -4.5);
        scene.surface.wind.speed = looks_up ? 8 : 3;
        scene.objects = &ball;
        scene.object_count = 1;
        usea_targets ours = rendered(&scene);
        scene.quality = USEA_QUALITY_REFERENCE;
        scene.samples = 64;
        usea_targets truth = rendered(&scene);
        assert_near(block_error(&ours, &truth, USEA_LAYER_RADIANCE, BLOCK), 0, 0.1);
        assert_near(block_error(&ours, &truth, USEA_LAYER_SHAFTS, 4), 0, 0.06);
        if (!looks_up) assert_near(block_error(&ours, &truth, USEA_LAYER_DIRECT, 2), 0, 0.1);
        free_targets(&ours);
        free_targets(&truth);
    }
}

RUN_TESTS(cmocka_unit_test(a_wind_sea_is_within_a_tenth_of_the_reference))
