/* What scene text, overrides and keyframes mean. */
#include "io/documents.h"

#include "base/numbers.h"
#include "scene/sections.h"

TEST(no_text_is_the_empty_sea) {
    const char *const texts[] = {"", "# Nothing yet.\n", "---\n", "{}",
                                 "version: 1\ncamera:\nobjects:\n---\n"};
    for (int i = 0; i < USEA_COUNT(texts); i++) {
        usea_scene defaults;
        usea_scene_defaults(&defaults);
        const usea_scene scene = scene_of(texts[i]);
        assert_memory_equal(&scene.camera, &defaults.camera, offsetof(usea_camera, port));
        assert_near(scene.surface.wind.speed, defaults.surface.wind.speed, 0);
        assert_int_equal(scene.object_count + scene.lamp_count, 0);
        assert_near(usea_document_duration(document), 0, 0);
    }
}

TEST(saved_forms_agree) {
    const char *const texts[] = {
        "water: {type: 3C}\ncamera:\n  position: [1, 2, -3]\n",
        "\xef\xbb\xbfwater:\r\n  type: 3c\r\ncamera:\r\n  position: [1, 2, -3]\r\n",
        "{\n\t\"water\": {\"type\":\"3C\"},\n\t\"camera\": {\"position\": [1.0,2e0,-3]}\n}",
        "Water: 3C  # Coastal.\nCAMERA:\n  position:\n  - '1'\n  - +2\n  - -3.\n",
        "water: 3C\ncamera:\n  position: 1, 2, -3\n",
    };
    for (int i = 0; i < USEA_COUNT(texts); i++) {
        const usea_scene scene = scene_of(texts[i]);
        assert_int_equal(scene.water.type, USEA_WATER_3C);
        assert_vector(scene.camera.position, 1, 2, -3);
    }
    static const char utf16[] = "\xff\xfes\0e\0e\0d\0:\0 \0"
                                "7\0";
    usea_scene scene = {0};
    assert_ok(read_bytes(utf16, sizeof utf16 - 1, &scene, &err));
    assert_int_equal(scene.seed, 7);
}

TEST(keys_imply_others) {
    assert_near(scene_of("surface: {waves: []}").surface.wind.speed, 0, 0);
    assert_near(scene_of("surface: {waves: [], wind: 5}").surface.wind.speed, 5, 0);
    assert_near(scene_of("surface: {wind: {direction: 9}, waves: [{}]}").surface.wind.speed, 3, 0);
    assert_int_equal(scene_of("floor: {albedo: 0.5}").floor.kind, USEA_FLOOR_PLAIN);
    assert_int_equal(scene_of("floor: {kind: sand, albedo: 0.5}").floor.kind, USEA_FLOOR_SAND);
    assert_int_equal(scene_of("floor: none").floor.kind, USEA_FLOOR_NONE);
}

TEST(anchors_and_merge_keys) {
    const usea_scene scene = scene_of("x-red: &red {albedo: [1, 0, 0], radius: 2}\n"
                                      "x-deep: &deep {position: &at [0, 0, -4], radius: 3}\n"
                                      "objects:\n"
                                      "  - {radius: 1, <<: *red}\n"
                                      "  - {<<: [*deep, *red]}\n"
                                      "  - {<<: *red, shape: box, position: *at}\n"
                                      "  - *deep\n");
    assert_int_equal(scene.object_count, 4);
    assert_near(scene.objects[0].radius, 1, 0);
    assert_near(scene.objects[1].radius, 3, 0);
    assert_vector(scene.objects[1].albedo, 1, 0, 0);
    assert_vector(scene.objects[2].position, 0, 0, -4);
    set("objects.3.radius", "5");
    assert_near(scene_at(0).objects[3].radius, 5, 0);
    assert_near(scene_at(0).objects[1].radius, 3, 0);
}

TEST(keyframes_move_numbers_and_vectors) {
    scene_of("camera:\n"
             "  position: {4: [2, -5, -2], 0: [0, -6, -2.5]}\n"
             "  look_at: [0, {1: 0, 3: 8}, -3]\n"
             "surface: {wind: {speed: {0: 2, 6: 5}}}\n"
             "objects: [{scale: {\"0\": 1, \"2\": [1, 2, 3]}}]\n");
    const usea_scene scene = scene_at(1);
    assert_vector(scene.camera.position, 0.5, -5.75, -2.375);
    assert_vector(scene.objects[0].scale, 1, 1.5, 2);
    assert_near(scene.surface.wind.speed, 2.5, 1e-12);
    const usea_scene later = scene_at(2), earlier = scene_at(-9);
    assert_vector(later.camera.look_at, 0, 4, -3);
    assert_vector(earlier.camera.position, 0, -6, -2.5);
    assert_near(usea_document_duration(document), 6, 0);
    set("surface.loop", "8");
    set("camera.position.z", "-1");
    const usea_scene changed = scene_at(4);
    assert_vector(changed.camera.position, 2, -5, -1);
    assert_near(usea_document_duration(document), 8, 0);
}

TEST(overrides_do_not_depend_on_their_order) {
    static const char *const sets[][2] = {
        {"objects", "[{radius: 2}]"},  {"objects.0.radius", "3"}, {"objects.1", "{shape: box}"},
        {"objects[2]", "{radius: 4}"}, {"objects.1.size.2", "5"}, {"camera", "{fov: 30, up: [1, 0, 0]}"},
        {"camera.fov", "40"},          {"surface.waves", "[]"},   {"surface.wind", "6"},
        {"floor.albedo", "0.2"},       {"floor.kind", "tiles"},
    };
    for (int stride = 1; stride < USEA_COUNT(sets); stride++) {
        scene_of("camera: {position: [1, 1, -1]}\nobjects: [{}, {}, {}, {}]");
        for (int i = 0; i < USEA_COUNT(sets); i++) {
            const char *const *pair = sets[(i + 1) * stride % USEA_COUNT(sets)];
            set(pair[0], pair[1]);
        }
        const usea_scene scene = scene_at(0);
        assert_int_equal(scene.object_count, 3);
        assert_near(scene.objects[0].radius, 3, 0);
        assert_vector(scene.objects[1].size, 1, 1, 5);
        assert_near(scene.objects[2].radius, 4, 0);
        assert_vector(scene.camera.position, 1, 1, -1);
        assert_near(scene.camera.fov, 40, 0);
        assert_near(scene.surface.wind.speed, 6, 0);
        assert_int_equal(scene.floor.kind, USEA_FLOOR_TILES);
    }
}

TEST(an_override_takes_effect_over_other_ways_to_say_it) {
    scene_of("water: {absorption: 0.1, scattering: 0.2, phase: petzold}\n"
             "camera: {intrinsics: [500, 500, 320, 180]}\n"
             "surface: {wind: 5}\n"
             "objects: [{radius: 2}]\n");
    set("water.type", "9C");
    set("water.type", "3C");
    set("water.anisotropy", "0.5");
    set("camera.fov", "50");
    set("surface.waves", "[]");
    set("objects.0.shape", "box");
    const usea_scene scene = scene_at(0);
    assert_int_equal(scene.water.type, USEA_WATER_3C);
    assert_true(isnan(scene.water.absorption[0]) && isnan(scene.water.scattering[0]));
    assert_int_equal(scene.water.phase, USEA_PHASE_AUTO);
    assert_true(isnan(scene.camera.intrinsics[0]));
    assert_near(scene.surface.wind.speed, 0, 0);
    assert_int_equal(scene.objects[0].shape, USEA_SHAPE_BOX);
}

TEST(only_a_builtin_scene_loses_its_turbidity_with_its_water) {
    scene_of("water: {type: IA, turbidity: 2}");
    set("water.type", "3C");
    assert_near(scene_at(0).water.turbidity, 2, 0);
    start_afresh();
    assert_ok(usea_document_open(context, "sunbeams", &document, &err));
    assert_true(scene_at(0).water.turbidity > 1);
    set("water.type", "3C");
    assert_near(scene_at(0).water.turbidity, 1, 0);
}

TEST(defaults_give_way) {
    scene_of("floor: {depth: 7}");
    set("sun.elevation", "10");
    assert_ok(usea_document_set_default(document, "sun", "{elevation: 20, azimuth: 30}", &err));
    assert_ok(usea_document_set_default(document, "floor.depth", "9", &err));
    const usea_scene scene = scene_at(0);
    assert_vector(((double[]){scene.sun.elevation, scene.sun.azimuth, scene.floor.depth}), 10, 30, 7);
    assert_true(usea_document_gives(document, "floor") && usea_document_gives(document, "sun.azimuth"));
    assert_false(usea_document_gives(document, "camera") || usea_document_gives(document, "sun.diameter"));
}

TEST(values_need_no_camera) {
    scene_of("");
    set("floor.depth", "1");
    usea_scene scene;
    assert_ok(usea_document_values(document, 0, &scene, &err));
    assert_near(scene.floor.depth, 1, 0);
}

static void assert_same_scene(const usea_scene *a, const usea_scene *b) {
    for (const usea_section *s = usea_sections; s < usea_sections + USEA_SECTION_COUNT; s++) {
        const char *at[2] = {(const char *)a + s->offset, (const char *)b + s->offset};
        int count = 1;
        if (s->longest) {
            count = *(const int *)((const char *)a + s->count_offset);
            assert_int_equal(*(const int *)((const char *)b + s->count_offset), count);
            for (int k = 0; k < 2; k++) at[k] = *(const char *const *)(const void *)at[k];
        }
        for (int i = 0; i < count * s->table->count; i++) {
            double values[2][4] = {{0}};
            for (int k = 0; k < 2; k++)
                usea_param_read(&s->table->params[i % s->table->count],
                                at[k] + i / s->table->count * s->table->struct_size, values[k]);
            assert_memory_equal(values[0], values[1], sizeof values[0]);
        }
    }
}

static void assert_round_trip(void) {
    const char *text = NULL, *again = NULL;
    assert_ok(usea_document_yaml(document, &text, &err));
    usea_document *copy = NULL;
    assert_ok(usea_document_parse(context, text, strlen(text), "/elsewhere/b.yaml", &copy, &err));
    for (int step = 0; step < 5; step++) {
        const usea_scene scene = scene_at(step * 0.7);
        usea_scene copied;
        assert_ok(usea_document_scene(copy, step * 0.7, &copied, &err));
        assert_same_scene(&scene, &copied);
    }
    assert_ok(usea_document_yaml(copy, &again, &err));
    assert_string_equal(text, again);
    usea_document_destroy(copy);
}

TEST(written_text_reads_back) {
    scene_of("camera: {position: {0: [0, -6, -2.5], 1: [0.1, -5, -2], 4: [1e-7, 0, -1]}}\n"
             "sun: {azimuth: {0: 0.30000000000000004, 2: 90}}\n"
             "surface: {waves: [{amplitude: 0.02}, {phase: 1}]}\n"
             "floor: {albedo: 0.3}\n"
             "lamps: [{type: point}]\n"
             "objects: [{shape: box, size: 2}, {position: [1, {0: 1, 3: 2}, {1: 0, 2: -3}]}]\n");
    set("water.type", "II");
    assert_round_trip();
}

TEST(the_gallery_reads_at_every_time) {
    int count = 0;
    for (const usea_builtin_scene *builtin; (builtin = usea_builtin_scene_at(count)); count++) {
        start_afresh();
        assert_ok(usea_document_open(context, count ? builtin->name : NULL, &document, &err));
        for (int second = 0; second < 30; second++) scene_at(second);
        assert_null(usea_document_file(document, 0));
        assert_true(strlen(builtin->summary) > 10 && !strchr(builtin->summary, '#'));
        assert_round_trip();
    }
    assert_int_equal(count, 6);
}

RUN_TESTS(DOCUMENT_TEST(no_text_is_the_empty_sea), DOCUMENT_TEST(saved_forms_agree),
          DOCUMENT_TEST(keys_imply_others), DOCUMENT_TEST(anchors_and_merge_keys),
          DOCUMENT_TEST(keyframes_move_numbers_and_vectors),
          DOCUMENT_TEST(overrides_do_not_depend_on_their_order),
          DOCUMENT_TEST(an_override_takes_effect_over_other_ways_to_say_it), DOCUMENT_TEST(defaults_give_way),
          DOCUMENT_TEST(only_a_builtin_scene_loses_its_turbidity_with_its_water),
          DOCUMENT_TEST(values_need_no_camera), DOCUMENT_TEST(written_text_reads_back),
          DOCUMENT_TEST(the_gallery_reads_at_every_time))
