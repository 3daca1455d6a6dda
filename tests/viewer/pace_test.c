/* The choice of resolution, against made-up machines. */
#include "../../apps/viewer/pace.h"
#include "testing.h"

static const usea_size whole = {1280, 720};

typedef struct machine {
    double fixed, whole_draft; /* Seconds: for any frame, and for the pixels of a whole draft. */
} machine;

typedef struct run {
    double fps;
    int changes, level;
} run;

/* The whole quality costs three times a draft. */
static run play(viewer_pace *pace, machine m, bool steering, int frames) {
    run result = {.level = viewer_pace_level(pace, steering)};
    double total = 0;
    for (int i = 0; i < frames; i++) {
        const int level = viewer_pace_level(pace, steering);
        const usea_size size = viewer_level_size(level, whole);
        const double share = (double)size.width * size.height / (whole.width * whole.height);
        const double seconds = (m.fixed + m.whole_draft * share) * (level ? 1 : 3);
        viewer_pace_record(pace, steering, whole, seconds);
        total += seconds;
        result.changes += level != result.level;
        result.level = level;
    }
    result.fps = frames / total;
    return result;
}

TEST(steering_holds_the_rate_without_pumping) {
    const machine machines[] = {{0.002, 0.015}, {0.005, 0.1}, {0.02, 0.3}, {0, 2}};
    for (int i = 0; i < 4; i++) {
        viewer_pace pace = viewer_pace_start(30, whole);
        play(&pace, machines[i], true, 60);
        const run settled = play(&pace, machines[i], true, 600);
        assert_in_range((int)settled.fps, 30, 60);
        assert_in_range(settled.changes, 0, 12);
    }
}

TEST(it_follows_the_machine_both_ways) {
    viewer_pace pace = viewer_pace_start(30, whole);
    assert_int_equal(play(&pace, (machine){0, 0.003}, false, 30).level, 0);
    play(&pace, (machine){0, 0.4}, true, 15);
    assert_true(play(&pace, (machine){0, 0.4}, true, 30).fps >= 30);
    assert_int_equal(play(&pace, (machine){0, 0.003}, false, 300).level, 0);
}

TEST(one_slow_frame_changes_nothing) {
    viewer_pace pace = viewer_pace_start(30, whole);
    play(&pace, (machine){0, 0.007}, true, 60);
    viewer_pace_record(&pace, true, whole, 1);
    assert_int_equal(viewer_pace_level(&pace, true), 0);
}

TEST(left_alone_a_slow_scene_trades_rate_for_sharpness) {
    const machine slow = {0.01, 0.4};
    viewer_pace pace = viewer_pace_start(30, whole);
    const run steered = play(&pace, slow, true, 100), alone = play(&pace, slow, false, 100);
    assert_true(alone.level <= steered.level - 3);
    assert_true(alone.fps >= 10);
    assert_true(play(&pace, slow, true, 5).fps >= 30);
}

TEST(a_hopeless_scene_still_has_a_picture) {
    viewer_pace pace = viewer_pace_start(30, whole);
    assert_true(viewer_level_size(play(&pace, (machine){1, 1}, true, 50).level, whole).width >= 96);
}

RUN_TESTS(cmocka_unit_test(steering_holds_the_rate_without_pumping),
          cmocka_unit_test(it_follows_the_machine_both_ways),
          cmocka_unit_test(one_slow_frame_changes_nothing),
          cmocka_unit_test(left_alone_a_slow_scene_trades_rate_for_sharpness),
          cmocka_unit_test(a_hopeless_scene_still_has_a_picture))
