/* Holds the renderer's sunlight to closed forms, worked here in double precision. */
#include "light/rendering.h"

#include "base/vector.h"
#include "light/mobley.h"

static const double IOR = 1.34;

static double refracted_angle(double elevation) {
    return asin(cos(usea_radians(elevation)) / IOR);
}

/* On a level plane just under a flat surface, by Fresnel's sine and tangent laws. */
static double entering(double elevation) {
    const double i = usea_radians(90 - fmin(elevation, 89.999)), t = refracted_angle(fmin(elevation, 89.999));
    return cos(i) * (1 - (pow(sin(i - t) / sin(i + t), 2) + pow(tan(i - t) / tan(i + t), 2)) / 2);
}

TEST(flat_water_has_the_closed_forms) {
    const double elevation = 35, depth = 2, g = 0.7, slopes[] = {-1, -0.3, 0.25, 2};
    const double angle = refracted_angle(elevation);
    for (int i = 0; i < USEA_COUNT(slopes); i++) {
        usea_scene scene = bare_sea(9, 9);
        scene.sun = (usea_sun){.elevation = elevation, .irradiance = {1, 2, 3}};
        scene.water.anisotropy = g;
        set3(scene.water.absorption, 0.3, 0.06, 0.02);
        set3(scene.water.scattering, 0.05, 0.1, 0.2);
        set3(scene.camera.position, 0, 0, -depth);
        set3(scene.camera.look_at, 1, 0, slopes[i] - depth);
        usea_targets ours = rendered(&scene);
        const dvec3 look = dunit((dvec3){1, 0, slopes[i]});
        const double range = (look.z > 0 ? depth : depth - scene.floor.depth) / look.z;
        const double phase =
            (1 - g * g) /
            (4 * USEA_PI * pow(1 + g * g - 2 * g * ddot(look, (dvec3){sin(angle), 0, cos(angle)}), 1.5));
        assert_close(value_at(&ours, USEA_LAYER_RANGE, 4, 4, 0), range, 1e-5);
        for (int c = 0; c < 3; c++) {
            const double b = scene.water.scattering[c], extinction = scene.water.absorption[c] + b,
                         level = (c + 1) * entering(elevation);
            const double rate = extinction * (1 - look.z / cos(angle)),
                         at_camera = level * exp(-extinction * depth / cos(angle));
            assert_close(value_at(&ours, USEA_LAYER_SHAFTS, 4, 4, c),
                         b * phase * at_camera / cos(angle) * -expm1(-rate * range) / rate, 3e-3);
            assert_close(value_at(&ours, USEA_LAYER_DIRECT, 4, 4, c),
                         look.z > 0 ? 0 : at_camera * exp(-rate * range) / USEA_PI, 1e-3);
            assert_close(value_at(&ours, USEA_LAYER_TRANSMITTANCE, 4, 4, c), exp(-extinction * range), 1e-4);
        }
        free_targets(&ours);
    }
}

TEST(waves_move_flux_and_conserve_it) {
    const usea_wave waves[] = {{0.012, 1, 0, 0.3}, {0.004, 0.5, 90, 2}, {0.006, sqrt(0.5), 45, 1}};
    const double depths[] = {0.5, 3, 8, 14};
    for (int i = 0; i < USEA_COUNT(depths); i++) {
        usea_scene scene = bare_sea(96, 96);
        scene.surface.waves = waves;
        scene.surface.wave_count = USEA_COUNT(waves);
        scene.floor.depth = depths[i];
        look_down(&scene, 0.37, 1, 0.45);
        usea_targets ours = rendered(&scene);
        double brightest = 0;
        for (int p = 0; p < 96 * 96; p++)
            brightest = fmax(brightest, value_at(&ours, USEA_LAYER_DIRECT, p, 0, 1));
        assert_close(mean_of(&ours, USEA_LAYER_DIRECT), entering(scene.sun.elevation) / USEA_PI, 0.005);
        assert_true(brightest > 1.1 * mean_of(&ours, USEA_LAYER_DIRECT));
        free_targets(&ours);
    }
}

TEST(a_wind_sea_conserves_flux_far_from_the_origin) {
    usea_scene scene = bare_sea(160, 160);
    scene.surface.wind.speed = 6;
    scene.floor.depth = 6;
    look_down(&scene, 9000, 16, 4);
    usea_targets ours = rendered(&scene);
    assert_close(mean_of(&ours, USEA_LAYER_DIRECT), entering(scene.sun.elevation) / USEA_PI, 0.02);
    free_targets(&ours);
}

/* Irradiance over its mean, under the crest and under the trough of one sine wave, with the sun overhead. */
static void under_sine(double depth_in_focal_depths, double *crest, double *trough) {
    const usea_wave wave = {0.04, 2, 0, USEA_PI / 2};
    usea_scene scene = bare_sea(401, 5);
    scene.sun.elevation = 90;
    scene.sun.diameter = 0.3;
    scene.surface.waves = &wave;
    scene.surface.wave_count = 1;
    scene.floor.depth = depth_in_focal_depths * IOR / ((IOR - 1) * wave.amplitude * USEA_PI * USEA_PI);
    look_down(&scene, 0, 2, 1);
    usea_targets ours = rendered(&scene);
    *crest = value_at(&ours, USEA_LAYER_DIRECT, 200, 2, 1) * USEA_PI / entering(90);
    *trough = value_at(&ours, USEA_LAYER_DIRECT, 0, 2, 1) * USEA_PI / entering(90);
    free_targets(&ours);
}

TEST(a_sine_wave_focuses_at_its_focal_depth) {
    double crest = 0, trough = 0, brightest = 0, brightest_at = 0;
    for (int tenths = 2; tenths <= 20; tenths++) {
        const double depth = tenths / 10.0;
        under_sine(depth, &crest, &trough);
        if (tenths <= 6) assert_close(crest, 1 / (1 - depth), 0.025);
        assert_close(trough, 1 / (1 + depth), 0.04);
        if (crest > brightest) brightest_at = depth;
        brightest = fmax(brightest, crest);
    }
    /* The sun's disc puts the brightest point a little past the paraxial focus. */
    assert_near(brightest_at, 1.1, 0.11);
    assert_true(brightest > 6);
}

/* Where the light of one channel gathers along the picture, which is one wavelength wide; in metres. */
static double line_at(const usea_targets *ours, int channel) {
    double across = 0, along = 0;
    for (int x = 0; x < 200; x++) {
        along += value_at(ours, USEA_LAYER_DIRECT, x, 2, channel) * cos(2 * USEA_PI * x / 200);
        across += value_at(ours, USEA_LAYER_DIRECT, x, 2, channel) * sin(2 * USEA_PI * x / 200);
    }
    return atan2(across, along) / (2 * USEA_PI);
}

TEST(dispersion_bends_blue_more_than_red) {
    const usea_wave wave = {0.005, 1, 0, 0};
    usea_scene scene = bare_sea(200, 5);
    scene.sun = (usea_sun){.elevation = 40, .azimuth = 180, .diameter = 0.53, .irradiance = {1, 1, 1}};
    scene.water.dispersion = 1;
    scene.surface.waves = &wave;
    scene.surface.wave_count = 1;
    look_down(&scene, 0, 1, 1);
    usea_targets ours = rendered(&scene);
    const double sine = cos(usea_radians(40)),
                 apart = 5 * (tan(asin(sine / (IOR - 0.0035))) - tan(asin(sine / (IOR + 0.0035))));
    assert_close(remainder(line_at(&ours, 0) - line_at(&ours, 2), 1), apart, 0.05);
    free_targets(&ours);
}

/* The middle and the width, in metres, of the shadow of a plank 1 m wide at a height. */
static void plank_shadow(double height, double diameter, double *middle, double *width, double *penumbra) {
    usea_object plank = object_at(USEA_SHAPE_BOX, 0, 0, height);
    set3(plank.size, 1, 20, 0.002);
    usea_scene scene = bare_sea(400, 8);
    scene.sun = (usea_sun){.elevation = 45, .azimuth = 180, .diameter = diameter, .irradiance = {1, 1, 1}};
    scene.objects = &plank;
    scene.object_count = 1;
    look_down(&scene, 3.5, 8, 1.5);
    usea_targets ours = rendered(&scene);
    *middle = *width = *penumbra = 0;
    for (int x = 0; x < 400; x++) {
        const double dark = 1 - value_at(&ours, USEA_LAYER_DIRECT, x, 4, 1) * USEA_PI / entering(45);
        *middle += dark * 0.02 * ((x + 0.5) * 0.02 - 0.5);
        *width += dark * 0.02;
        *penumbra += (dark > 0.02 && dark < 0.98) * 0.01;
    }
    *middle /= *width;
    free_targets(&ours);
}

TEST(shadows_follow_the_refracted_sun_and_its_disc) {
    const double angle = refracted_angle(45);
    double middle = 0, width = 0, penumbra = 0;
    plank_shadow(-2, 0.53, &middle, &width, &penumbra);
    assert_near(middle, 3 * tan(angle), 0.01);
    assert_near(width, 1, 0.02);
    assert_true(penumbra < 0.07);
    plank_shadow(1.5, 0.53, &middle, &width, &penumbra);
    assert_near(middle, 1.5 + 5 * tan(angle), 0.01);
    assert_near(width, 1, 0.02);
    plank_shadow(-2, 6, &middle, &width, &penumbra);
    assert_close(penumbra, 3 * usea_radians(6) * sqrt(0.5) / (IOR * pow(cos(angle), 3)), 0.25);
}

TEST(a_roof_stops_the_light) {
    usea_object roof = object_at(USEA_SHAPE_BOX, 0, -500, -1);
    set3(roof.size, 1000, 1000, 0.01);
    usea_scene scene = bare_sea(65, 37);
    scene.sun.elevation = 90;
    set3(scene.water.scattering, 0.1, 0.1, 0.1);
    set3(scene.camera.position, 0, -6, -3);
    set3(scene.camera.look_at, 0, 0, -3);
    usea_targets open = rendered(&scene);
    scene.objects = &roof;
    scene.object_count = 1;
    usea_targets roofed = rendered(&scene);
    /* A level ray is lit only beyond the roof's edge, 6 m off. */
    assert_close(value_at(&roofed, USEA_LAYER_SHAFTS, 32, 18, 1),
                 value_at(&open, USEA_LAYER_SHAFTS, 32, 18, 1) * exp(-0.6), 0.03);
    set3(scene.camera.position, 0, -500, -3);
    usea_targets far_inside = rendered(&scene);
    assert_true(mean_of(&far_inside, USEA_LAYER_RADIANCE) < 0.1 * mean_of(&open, USEA_LAYER_RADIANCE));
    free_targets(&far_inside);
    free_targets(&open);
    free_targets(&roofed);
}

TEST(snells_window_ends_at_the_critical_angle) {
    usea_scene scene = bare_sea(401, 3);
    scene.sun.elevation = -30;
    scene.floor.kind = USEA_FLOOR_NONE;
    set3(scene.sky.radiance, 1, 1, 1);
    set3(scene.water.absorption, 0.1, 0.1, 0.1);
    set3(scene.camera.position, 0, 0, -1);
    set3(scene.camera.look_at, 0, 0, 0);
    scene.camera.fov = 2 * atan(2.005) * 180 / USEA_PI;
    usea_targets ours = rendered(&scene);
    assert_close(value_at(&ours, USEA_LAYER_SURFACE, 200, 1, 1), entering(90) * IOR * IOR * exp(-0.1), 1e-3);
    const int edge = 200 + (int)(100 * tan(asin(1 / IOR)));
    assert_true(value_at(&ours, USEA_LAYER_SURFACE, edge - 3, 1, 1) > 0.5);
    assert_true(value_at(&ours, USEA_LAYER_SURFACE, edge + 3, 1, 1) < 1e-6);
    free_targets(&ours);
}

TEST(no_sky_shows_at_grazing_angles) {
    usea_scene scene = bare_sea(64, 16);
    scene.sun.elevation = -30;
    scene.surface.wind.speed = 4;
    scene.floor.kind = USEA_FLOOR_NONE;
    set3(scene.sky.radiance, 1, 1, 1);
    set3(scene.water.absorption, 0.01, 0.01, 0.01);
    set3(scene.camera.look_at, 0, 0, -2.5);
    usea_targets ours = rendered(&scene);
    assert_near(mean_of(&ours, USEA_LAYER_SURFACE), 0, 1e-6);
    free_targets(&ours);
}

TEST(the_glitter_carries_the_suns_flux) {
    const usea_wave ripples[] = {{0.0003, 0.05, 0, 0}, {0.0002, 0.037, 80, 1}};
    for (int count = 0; count <= 2; count += 2) {
        usea_scene scene = bare_sea(200, 200);
        scene.sun.elevation = 90;
        scene.floor.kind = USEA_FLOOR_NONE;
        scene.surface.waves = ripples;
        scene.surface.wave_count = count;
        set3(scene.camera.position, 0, 0, -20);
        set3(scene.camera.look_at, 0, 0, 0);
        scene.camera.fov = 6;
        usea_targets ours = rendered(&scene);
        assert_close(mean_of(&ours, USEA_LAYER_SURFACE) * pow(2 * tan(usea_radians(3)), 2), entering(90),
                     0.03);
        free_targets(&ours);
    }
}

TEST(the_camera_sees_mobleys_upwelling_radiance) {
    for (int i = 0; i < USEA_COUNT(mobley_rows); i++) {
        const mobley_row *row = &mobley_rows[i];
        if (!mobley_counts(row, MOBLEY_LU)) continue;
        usea_scene scene;
        mobley_scene(row, &scene);
        scene.image = (usea_size){8, 8};
        scene.camera.fov = 10;
        set3(scene.camera.position, 0, 0, -row->depth);
        set3(scene.camera.look_at, 0, 0, -100);
        usea_targets ours = rendered(&scene);
        assert_close(mean_of(&ours, USEA_LAYER_RADIANCE), row->mean[MOBLEY_LU],
                     mobley_tolerance(row, MOBLEY_LU));
        free_targets(&ours);
    }
}

RUN_TESTS(cmocka_unit_test(flat_water_has_the_closed_forms),
          cmocka_unit_test(waves_move_flux_and_conserve_it),
          cmocka_unit_test(a_wind_sea_conserves_flux_far_from_the_origin),
          cmocka_unit_test(a_sine_wave_focuses_at_its_focal_depth),
          cmocka_unit_test(shadows_follow_the_refracted_sun_and_its_disc),
          cmocka_unit_test(dispersion_bends_blue_more_than_red), cmocka_unit_test(a_roof_stops_the_light),
          cmocka_unit_test(snells_window_ends_at_the_critical_angle),
          cmocka_unit_test(no_sky_shows_at_grazing_angles),
          cmocka_unit_test(the_glitter_carries_the_suns_flux),
          cmocka_unit_test(the_camera_sees_mobleys_upwelling_radiance))
