#include "light/reference.h"

#include "base/numbers.h"
#include "base/vector.h"
#include "light/mobley.h"
#include "testing.h"

#include <undersea/render.h>

enum { SIDE = 32 };

typedef struct frame {
    float layers[4][SIDE * SIDE][3];
} frame;

static usea_status trace_with(const usea_context_desc *desc, const usea_scene *scene, frame *out,
                              usea_error *error) {
    static usea_sea sea;
    usea_context *context = NULL;
    usea_world *world = NULL;
    usea_optics optics;
    usea_image light[4];
    assert_ok(usea_context_create(desc, &context, &err));
    assert_ok(usea_world_create(context, NULL, &world, &err));
    assert_ok(usea_world_place(world, scene, &err));
    usea_optics_of(&scene->water, &optics);
    usea_sea_at(&scene->surface, scene->floor.depth, scene->seed, 0, &sea);
    for (int i = 0; i < 4; i++)
        light[i] = (usea_image){out->layers[i], SIDE, SIDE, 3, USEA_F32, sizeof(float[SIDE][3])};
    const usea_status status = usea_reference_render(context, scene, &optics, &sea, world, light, error);
    usea_world_destroy(world);
    usea_context_destroy(context);
    return status;
}

static frame trace(const usea_scene *scene) {
    frame out;
    assert_ok(trace_with(NULL, scene, &out, &err));
    return out;
}

/* Of green, in one layer or in USEA_LAYER_RADIANCE. */
static double pixel_of(const frame *f, int layer, int pixel) {
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += i == layer || layer == USEA_LAYER_RADIANCE ? f->layers[i][pixel][1] : 0;
    return sum;
}

static double mean_of(const frame *f, int layer) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) sum += pixel_of(f, layer, i);
    return sum / (SIDE * SIDE);
}

static void aim(usea_scene *scene, double depth, dvec3 look, double fov, int samples) {
    scene->image = (usea_size){SIDE, SIDE};
    scene->samples = samples;
    scene->camera.fov = fov;
    const dvec3 position = {0, 0, -depth}, target = dadd(position, look), up = {0, look.z != 0, look.z == 0};
    memcpy(scene->camera.position, &position, sizeof position);
    memcpy(scene->camera.look_at, &target, sizeof target);
    memcpy(scene->camera.up, &up, sizeof up);
}

static double corner_angle(double x, double y) {
    return atan2(x * y, sqrt(1 + x * x + y * y));
}

typedef struct irradiances {
    double down, up, up_scalar;
} irradiances;

/* Of scattered light, from the six faces of a cube of pictures. */
static irradiances irradiances_at(usea_scene *scene, double depth) {
    static const dvec3 looks[] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    irradiances sum = {0};
    for (int face = 0; face < 6; face++) {
        aim(scene, depth, looks[face], 90, face ? 64 : 256);
        scene->seed = face;
        const frame f = trace(scene);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int column = i % SIDE, line = i / SIDE;
            const double step = 2.0 / SIDE, x = column * step - 1, y = 1 - (line + 1) * step;
            const double angle = corner_angle(x + step, y + step) - corner_angle(x, y + step) -
                                 corner_angle(x + step, y) + corner_angle(x, y);
            const double rise =
                (face < 2 ? looks[face].z : y + step / 2) / dlength((dvec3){1, x + step / 2, y + step / 2});
            const double light = angle * pixel_of(&f, USEA_LAYER_RADIANCE, i);
            *(rise > 0 ? &sum.down : &sum.up) += light * fabs(rise);
            if (rise < 0) sum.up_scalar += light;
        }
    }
    return sum;
}

/* The sun's disc is too small to sample, so its beam comes from Snell and Fresnel. */
static double sunbeam_down(double optical_depth) {
    return 0.4695 * exp(-optical_depth / 0.7631);
}

TEST(mobleys_problems_1_and_2) {
    for (const mobley_row *row = mobley_rows; row < mobley_rows + USEA_COUNT(mobley_rows); row++) {
        usea_scene scene;
        mobley_scene(row, &scene);
        const irradiances e = irradiances_at(&scene, row->depth);
        aim(&scene, row->depth, (dvec3){0, 0, -1}, 2, 256);
        const frame below = trace(&scene);
        const double found[3] = {e.down + sunbeam_down(row->depth), e.up_scalar,
                                 mean_of(&below, USEA_LAYER_RADIANCE)};
        print_message("problem %d, albedo %g, depth %g: Ed %.3g, Eou %.3g, Lu %.3g\n", row->problem,
                      row->albedo, row->depth, found[0], found[1], found[2]);
        for (int q = MOBLEY_ED; q <= MOBLEY_LU; q++)
            if (mobley_counts(row, (mobley_quantity)q))
                assert_close(found[q], row->mean[q], mobley_tolerance(row, (mobley_quantity)q));
    }
}

static void plain_scene(usea_scene *scene, double absorption, double scattering) {
    mobley_scene(&mobley_rows[0], scene);
    scene->water.phase = USEA_PHASE_PETZOLD;
    scene->floor = (usea_floor){USEA_FLOOR_PLAIN, 3, {0.5, 0.5, 0.5}, 0};
    for (int c = 0; c < 3; c++) {
        scene->water.absorption[c] = absorption;
        scene->water.scattering[c] = scattering * (c + 1) / 2;
    }
}

static const usea_wave swell[] = {{0.01, 0.7, 20, 0}, {0.004, 0.31, 100, 1}};

/* With nothing to absorb it, a uniform sky fills the water with its radiance times the index squared. */
TEST(a_white_world_under_waves_is_uniform) {
    usea_scene scene;
    usea_object ball;
    plain_scene(&scene, 0, 0.3);
    usea_params_defaults(&usea_object_params, &ball);
    ball.position[1] = 1;
    scene.objects = &ball;
    scene.object_count = 1;
    scene.surface.waves = swell;
    scene.surface.wave_count = 2;
    scene.sun.elevation = -1;
    for (int c = 0; c < 3; c++) scene.sky.radiance[c] = scene.floor.albedo[c] = ball.albedo[c] = 1;
    aim(&scene, 0.5, (dvec3){0, 1, 0}, 120, 64);
    const frame f = trace(&scene);
    assert_close(mean_of(&f, USEA_LAYER_RADIANCE), 1.34 * 1.34, 0.02);
    assert_true(mean_of(&f, USEA_LAYER_SURFACE) > 0.1);
}

TEST(beams_and_paths_agree_with_the_closed_form) {
    usea_scene scene;
    plain_scene(&scene, 0.1, 0.2);
    aim(&scene, 1, (dvec3){0, 0, -1}, 4, 16);
    const frame flat = trace(&scene);
    assert_close(mean_of(&flat, USEA_LAYER_DIRECT), sunbeam_down(0.3 * 3) * exp(-0.3 * 2) * 0.5 / USEA_PI,
                 0.003);
    aim(&scene, 1, (dvec3){0, 1, 0}, 100, 128);
    const frame paths = trace(&scene);
    scene.surface.waves = &(usea_wave){1e-5, 1, 0, 0};
    scene.surface.wave_count = 1;
    const frame beams = trace(&scene);
    for (int layer = USEA_LAYER_DIRECT; layer <= USEA_LAYER_SHAFTS; layer++)
        assert_close(mean_of(&beams, layer), mean_of(&paths, layer), 0.01);
}

TEST(a_lamp_is_attenuated_both_ways_and_mirrored_in_the_surface) {
    usea_scene scene;
    plain_scene(&scene, 0.1, 0);
    scene.sun.elevation = -1;
    scene.floor.albedo[0] = scene.floor.albedo[1] = scene.floor.albedo[2] = 0.001;
    scene.lamps =
        &(usea_lamp){USEA_LAMP_POINT, USEA_MOUNT_WORLD, .position = {6, 0, -1}, .intensity = {1, 1, 1}};
    scene.lamp_count = 1;
    aim(&scene, 2, (dvec3){0, 0, -1}, 1, 2);
    const frame f = trace(&scene);
    const double straight = hypot(6, 2), mirrored = hypot(6, 4), reflected = 0.001 / USEA_PI * exp(-0.1);
    assert_close(mean_of(&f, USEA_LAYER_DIRECT), reflected * exp(-0.1 * straight) * 2 / pow(straight, 3),
                 0.002);
    assert_close(mean_of(&f, USEA_LAYER_AMBIENT), reflected * exp(-0.1 * mirrored) * 4 / pow(mirrored, 3),
                 0.01);
}

/* Deep in a medium that absorbs nothing, all of a lamp's power passes out through any sphere about it. */
TEST(scattered_lamplight_keeps_its_power) {
    usea_scene scene;
    plain_scene(&scene, 0, 0.4);
    scene.water.phase = USEA_PHASE_RAYLEIGH;
    scene.sun.elevation = -1;
    scene.water.ior = 1;
    scene.floor = (usea_floor){USEA_FLOOR_PLAIN, 16, {0}, 0};
    scene.lamps =
        &(usea_lamp){USEA_LAMP_POINT, USEA_MOUNT_WORLD, .position = {0, 0, -8}, .intensity = {1, 1, 1}};
    scene.lamp_count = 1;
    const irradiances e = irradiances_at(&scene, 9);
    assert_close(exp(-0.4) + e.down - e.up, 1, 0.02);
}

static bool refuse(void *host, double done) {
    (void)host;
    return done == 0;
}

TEST(threads_change_nothing_and_the_host_can_cancel) {
    usea_scene scene;
    usea_scene_defaults(&scene);
    aim(&scene, 2, (dvec3){0, 1, 0}, 70, 8);
    frame one, three;
    assert_ok(trace_with(&(usea_context_desc){.threads = 1}, &scene, &one, &err));
    assert_ok(trace_with(&(usea_context_desc){.threads = 3}, &scene, &three, &err));
    assert_memory_equal(&one, &three, sizeof one);
    const frame widest = trace(&scene);
    assert_close(mean_of(&widest, USEA_LAYER_SHAFTS), mean_of(&one, USEA_LAYER_SHAFTS), 0.01);
    assert_fails(trace_with(&(usea_context_desc){.keep_going = refuse}, &scene, &one, &err),
                 USEA_ERR_CANCELLED, "cancelled");
}

RUN_TESTS(cmocka_unit_test(mobleys_problems_1_and_2), cmocka_unit_test(a_white_world_under_waves_is_uniform),
          cmocka_unit_test(beams_and_paths_agree_with_the_closed_form),
          cmocka_unit_test(a_lamp_is_attenuated_both_ways_and_mirrored_in_the_surface),
          cmocka_unit_test(scattered_lamplight_keeps_its_power),
          cmocka_unit_test(threads_change_nothing_and_the_host_can_cancel))
