#include "light/night.h"

/* Degrees across the picture, from where its outermost pixels meet a floor 1 m below. */
static double field_of_view(usea_port port) {
    usea_scene scene = night(1001, 1);
    plain_floor(&scene, 31, 0.5);
    set3(scene.camera.look_at, 0, 0, -31);
    scene.camera.fov = 90;
    scene.camera.port = port;
    usea_targets frame = rendered(&scene);
    const double angle = acos(1 / value_at(&frame, USEA_LAYER_RANGE, 0, 0, 0)) +
                         acos(1 / value_at(&frame, USEA_LAYER_RANGE, 1000, 0, 0));
    free_targets(&frame);
    return angle / usea_radians(1);
}

TEST(a_flat_port_narrows_90_degrees_to_64_and_a_dome_does_not) {
    assert_near(field_of_view(USEA_PORT_NONE), 90, 0.1);
    assert_near(field_of_view(USEA_PORT_DOME), 90, 0.1);
    assert_near(field_of_view(USEA_PORT_FLAT), 63.7, 0.1);
}

/* OpenCV puts a point at (fx x / z + cx, fy y / z + cy), with y down and whole numbers at pixels' centres. */
TEST(intrinsics_project_as_opencv_does) {
    usea_scene scene = night(64, 48);
    usea_object ball;
    memcpy(scene.camera.intrinsics, (double[]){80, 60, 30.25, 20.5}, sizeof scene.camera.intrinsics);
    place_ball(&scene, &ball, (50 - 30.25) / 80 * 4, 4, -30 - (35 - 20.5) / 60 * 4, 0.005);
    usea_targets frame = rendered(&scene);
    for (int i = 0; i < 64 * 48; i++)
        assert_near(value_at(&frame, USEA_LAYER_ID, i % 64, i / 64, 0), i == 35 * 64 + 50 ? 2 : 0, 0);
    assert_near(value_at(&frame, USEA_LAYER_DEPTH, 50, 35, 0), 4, 0.006);
    free_targets(&frame);
}

RUN_TESTS(cmocka_unit_test(a_flat_port_narrows_90_degrees_to_64_and_a_dome_does_not),
          cmocka_unit_test(intrinsics_project_as_opencv_does))
