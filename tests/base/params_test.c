#include "testing.h"

#include <undersea/scene.h>

TEST(values_are_read_as_people_type_them) {
    usea_water water;
    usea_params_defaults(&usea_water_params, &water);
    assert_ok(usea_params_set(&usea_water_params, &water, "Type", "3c", &err));
    assert_int_equal(water.type, USEA_WATER_3C);
    assert_ok(usea_params_set(&usea_water_params, &water, "absorption", " [.1, 2e-1 ,+3] ", &err));
    assert_true(water.absorption[0] == 0.1 && water.absorption[1] == 0.2 && water.absorption[2] == 3);
    assert_ok(usea_params_set(&usea_water_params, &water, "absorption", "0.5", &err));
    assert_true(water.absorption[2] == 0.5);
    assert_ok(usea_params_set(&usea_water_params, &water, "absorption", "auto", &err));
    assert_true(isnan(water.absorption[2]));
}

TEST(bad_values_are_named_and_change_nothing) {
    const char *const cases[][3] = {{"fov", "30cm", "'30cm' is not a plain number in degrees"},
                                    {"fov", "nan", "'nan'"},
                                    {"fov", "0x10", "'0x10'"},
                                    {"fov", "1,5", "'1,5'"},
                                    {"fov", "", "''"},
                                    {"fov", "auto", "'auto'"},
                                    {"fov", "171", "171 is not from 0.1 to 170"},
                                    {"position", "1,2", "takes 3 numbers, not 2"},
                                    {"position", "1,2,3,4,5", "not 5"},
                                    {"position", "[1,2,3", "not a list"},
                                    {"port", "round", "none, flat, dome"},
                                    {"lookat", "1", "nearest is 'look_at'"}};
    usea_camera camera;
    usea_params_defaults(&usea_camera_params, &camera);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        assert_fails(usea_params_set(&usea_camera_params, &camera, cases[i][0], cases[i][1], &err),
                     USEA_ERR_VALUE, cases[i][2]);
    assert_true(camera.fov == 70 && camera.position[1] == -6);
    camera.up[1] = INFINITY;
    assert_fails(usea_params_check(&usea_camera_params, &camera, &err), USEA_ERR_VALUE, "camera.up: inf");
}

TEST(formatted_values_read_back_exactly) {
    const usea_param *param = usea_params_find(&usea_camera_params, "position");
    const double values[4] = {0.1 + 0.2, -1e-300, 1000.0 / 3};
    double again[4] = {0};
    char text[128];
    usea_param_format(param, values, text);
    assert_ok(usea_param_parse(param, text, again, &err));
    assert_memory_equal(again, values, sizeof values);
}

RUN_TESTS(cmocka_unit_test(values_are_read_as_people_type_them),
          cmocka_unit_test(bad_values_are_named_and_change_nothing),
          cmocka_unit_test(formatted_values_read_back_exactly))
