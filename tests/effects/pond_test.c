/* Ripple's tile, drops, mask, overlay, shading and simulation. */
#include "effects/fixtures.h"

/* Nothing moves but the drops that are added. */
static kit still_pond(bool simulate) {
    kit k = new_kit();
    k.ripple.tile_strength = k.ripple.rain = 0;
    k.ripple.simulate = simulate;
    return k;
}

static picture map_at(kit *k, double time, int width, int height) {
    const picture map = new_picture(width, height, 3, USEA_F32);
    assert_ok(usea_ripple_map(k->pond, &k->ripple, time, &map.image, &err));
    return map;
}

static double steepness(const picture *map, int x, int y) {
    return 2 * hypot(level(map, x, y, 0) - 0.5, level(map, x, y, 1) - 0.5);
}

static picture disc(int side, double radius) {
    const picture p = new_picture(side, side, 1, USEA_U8);
    EACH_PIXEL(p) * (uint8_t *)usea_pixel(&p.image, x, y) =
        hypot(x - side / 2.0, y - side / 2.0) < radius ? 255 : 0;
    return p;
}

static void choose_pond(dice *d, kit *k) {
    for (int i = 0; i < usea_ripple_params.count; i++) {
        const usea_param *param = &usea_ripple_params.params[i];
        double value = any_int(d, 0, 1)
                           ? param->max
                           : param->min + (param->max - param->min) * pow(any_number(d, 0, 1), 3);
        if (param->type != USEA_PARAM_NUMBER) value = floor(value);
        if (!any_int(d, 0, 3)) assert_ok(usea_param_write(param, &k->ripple, &value, 1, &err));
    }
    if (k->ripple.period < 0.1) k->ripple.period = 0;
    if (k->ripple.simulate) k->ripple.rain = fmin(k->ripple.rain, 20);
    for (int which = USEA_POND_TILE; which <= USEA_POND_SPRITE; which++) {
        const int width = any_int(d, 1, 30);
        picture p = any_picture(d, width, any_int(d, 1, 3));
        if (!any_int(d, 0, 2) && (which != USEA_POND_OVERLAY || p.image.channels % 2 == 0))
            give(k, (usea_pond_picture)which, &p);
        else
            release(&p);
    }
}

TEST(any_settings_give_the_same_finite_bytes_on_every_instruction_set) {
    for (int trial = 0; trial < 40; trial++) {
        dice d = {(uint64_t)trial, 0};
        const int width = any_int(&d, 1, 300);
        picture source = any_picture(&d, width, any_int(&d, 1, 100)), first = blank_like(&source);
        for (int isa = 0; isa < INSTRUCTION_SETS; isa++) {
            dice same = d;
            kit k = kit_on(isa);
            choose_pond(&same, &k);
            picture out = guarded_picture(source.image, isa - 1);
            ripple(&k, 0.3 * trial, &source, &out);
            if (!isa) usea_copy_rows(&out.image, &first.image);
            if (count_unlike(&first, &out)) fail_msg("seed %d, instruction set %d", trial, isa);
            if (out.image.sample == USEA_F32)
                EACH_PIXEL(out) assert_true(isfinite(*(float *)usea_pixel(&out.image, x, y)));
            check_and_release(&out), close_kit(&k);
        }
        release(&source), release(&first);
    }
}

TEST(two_copies_of_the_tile_scroll_against_each_other) {
    kit k = new_kit();
    picture tile = new_picture(200, 100, 1, USEA_F32);
    EACH_PIXEL(tile) * (float *)usea_pixel(&tile.image, x, y) =
        (float)(0.5 + 0.2 * sin(USEA_PI * (x + 0.5) / 100) + 0.2 * sin(USEA_PI * (y + 0.5) / 50));
    give(&k, USEA_POND_TILE, &tile);
    k.ripple.rain = 0;
    k.ripple.tile_size = 200;
    k.ripple.period = 4;
    picture map = map_at(&k, 0.5, 450, 230);
    EACH_PIXEL(map) {
        assert_near(level(&map, x, y, 0),
                    0.5 + 0.2 * sin(USEA_PI * (x + 25.5) / 100) + 0.2 * sin(USEA_PI * (y - 29.5) / 50),
                    0.006);
        assert_near(level(&map, x, y, 1),
                    0.5 + 0.2 * sin(USEA_PI * (x - 24.5) / 100) + 0.2 * sin(USEA_PI * (y + 0.5) / 50), 0.006);
    }
    release(&map), close_kit(&k);
}

TEST(the_built_in_tile_has_no_seam_and_can_stand_still) {
    kit k = new_kit();
    k.ripple.period = 0;
    k.ripple.tile_size = 400;
    assert_near(usea_ripple_period(&k.ripple), 0, 0);
    picture map = map_at(&k, 0, 500, 500), later = map_at(&k, 3.3, 500, 500);
    assert_int_equal(count_unlike(&map, &later), 0);
    double at_join = 0, inside = 0;
    EACH_PIXEL(map) {
        double *worst = abs(x - 400) < 2 || abs(y - 400) < 2 ? &at_join : &inside;
        if (x && y) *worst = fmax(*worst, fabs(level(&map, x, y, 1) - level(&map, x - 1, y - 1, 1)));
    }
    assert_true(at_join > 0 && at_join <= inside);
    release(&map), release(&later), close_kit(&k);
}

TEST(displace_repeats_the_pond_from_its_map) {
    kit k = new_kit();
    k.ripple.shading = 0;
    k.ripple.tilt = 40;
    k.ripple.strength = 2;
    picture source = smooth_picture(300, 200, 3, USEA_U8), rippled = blank_like(&source),
            displaced = blank_like(&source);
    picture map = map_at(&k, 1.5, 300, 200);
    ripple(&k, 1.5, &source, &rippled);
    k.displace.scale[0] = k.displace.scale[1] = usea_ripple_map_scale(&k.ripple, 300, 200);
    assert_ok(usea_displace(k.effects, &k.displace, &map.image, FRAME(source, displaced), &err));
    assert_int_equal(count_unlike(&rippled, &displaced), 0);
    assert_true(count_unlike(&rippled, &source) > 30000);
    release(&source), release(&rippled), release(&displaced), release(&map), close_kit(&k);
}

/* The waves' mean distance from (100, 100), with `reach` how far they extend in x and in y. */
static double ring_radius(kit *k, double time, int reach[2]) {
    picture map = map_at(k, time, 201, 201);
    double sum = 0, weight = 0;
    reach[0] = reach[1] = 0;
    EACH_PIXEL(map) {
        const double s = steepness(&map, x, y);
        sum += s * s * hypot(x - 100, y - 100);
        weight += s * s;
        if (s > 0.02)
            reach[0] = usea_imax(reach[0], abs(x - 100)), reach[1] = usea_imax(reach[1], abs(y - 100));
    }
    release(&map);
    return weight > 0 ? sum / weight : 0;
}

TEST(a_ring_spreads_fades_and_is_flattened_by_tilt) {
    for (int simulate = 0; simulate < 2; simulate++) {
        kit k = still_pond(simulate);
        int reach[2];
        add_drop(&k, 100, 100, 1);
        assert_near(ring_radius(&k, 1, reach), 0, 0);
        assert_true(ring_radius(&k, 2, reach) > 10);
        assert_true(ring_radius(&k, 2.7, reach) > 8 + ring_radius(&k, 2, reach));
        assert_near(reach[0], reach[1], 1);
        assert_near(ring_radius(&k, simulate ? 13 : 3.5, reach), 0, 0);
        k.ripple.tilt = 60;
        ring_radius(&k, 2.3, reach);
        assert_near((double)reach[1] / reach[0], 0.53, 0.08);
        usea_pond_forget_drops(k.pond, &k.ripple, 2.3);
        assert_true(ring_radius(&k, 2.3, reach) > 0);
        usea_pond_forget_drops(k.pond, &k.ripple, INFINITY);
        assert_near(ring_radius(&k, 2.3, reach), 0, 0);
        close_kit(&k);
    }
}

TEST(a_sprite_stands_in_for_the_ring) {
    kit k = still_pond(false);
    picture sprite = new_picture(40, 20, 4, USEA_U8);
    EACH_PIXEL(sprite) paint(&sprite, x, y, 1, 0, 0, x >= 20);
    give(&k, USEA_POND_SPRITE, &sprite);
    add_drop(&k, 100, 100, 0);
    picture map = map_at(&k, 1, 201, 201);
    assert_true(level(&map, 115, 100, 0) > 0.7 && level(&map, 115, 100, 1) < 0.3);
    assert_near(steepness(&map, 85, 100) + steepness(&map, 115, 125) + steepness(&map, 160, 100), 0, 0);
    release(&map), close_kit(&k);
}

TEST(the_frame_rate_and_order_do_not_matter) {
    picture source = smooth_picture(96, 54, 1, USEA_U16), expected = blank_like(&source),
            out = blank_like(&source);
    for (int run = 0; run < 8; run++) {
        const int fps = (int[]){0, 24, 60, 144}[run % 4];
        kit k = new_kit();
        k.ripple.simulate = run / 4;
        add_drop(&k, 70, 20, 1.25);
        if (fps == 24) ripple(&k, 7, &source, &out);
        for (int i = 0; i < 2 * fps; i++) ripple(&k, (double)i / fps, &source, &out);
        add_drop(&k, 30, 30, 0.5);
        ripple(&k, 2, &source, fps ? &out : &expected);
        if (fps) assert_int_equal(count_unlike(&expected, &out), 0);
        k.ripple.seed++;
        ripple(&k, 2, &source, &out);
        assert_true(count_unlike(&expected, &out) > 100);
        close_kit(&k);
    }
    release(&source), release(&expected), release(&out);
}

TEST(a_mask_keeps_land_and_water_apart) {
    picture source = disc(160, 50), out = blank_like(&source);
    for (int run = 0; run < 4; run++) {
        kit k = new_kit();
        picture mask = disc(160, 50);
        give(&k, USEA_POND_MASK, &mask);
        add_drop(&k, 110, 80, 0);
        k.ripple.simulate = run % 2;
        k.ripple.strength = run / 2 ? 40 : 1;
        ripple(&k, 1, &source, &out);
        EACH_PIXEL(out) assert_true(level(&source, x, y, 0) == 1 || same_pixel(&source, &out, x, y));
        assert_true(count_unlike(&source, &out) > 1000);
        k.ripple.shading = 0;
        ripple(&k, 1, &source, &out);
        assert_int_equal(count_unlike(&source, &out), 0);
        close_kit(&k);
    }
    release(&source), release(&out);
}

/* A round shore sends a wave from its centre back there; open water lets it go. */
TEST(simulated_waves_bounce_off_the_shore) {
    double at_centre[2] = {0};
    for (int shore = 0; shore < 2; shore++) {
        kit k = still_pond(true);
        picture mask = disc(200, shore ? 50 : 1000);
        give(&k, USEA_POND_MASK, &mask);
        add_drop(&k, 100, 100, 0);
        picture map = map_at(&k, 2 * 50 / (60 / 2.5) + 0.4, 200, 200);
        EACH_PIXEL(map)
        if (hypot(x - 100, y - 100) < 12) at_centre[shore] = fmax(at_centre[shore], steepness(&map, x, y));
        release(&map), close_kit(&k);
    }
    assert_true(at_centre[0] < 0.01 && at_centre[1] > 0.15);
}

TEST(drops_may_fall_in_the_corners_of_any_picture) {
    for (int run = 0; run < 12; run++) {
        const int width = (int[]){1, 7, 854}[run % 3], height = (int[]){1, 5, 480}[run % 3];
        kit k = still_pond(run / 3 % 2);
        picture source = guarded_picture((usea_image){NULL, width, height, 4, USEA_U8, 0}, run / 6),
                out = blank_like(&source);
        for (int corner = 0; corner < 4; corner++)
            add_drop(&k, corner % 2 ? width - 1 : 0, corner / 2 ? height - 1 : 0, 0);
        ripple(&k, 0.6, &source, &out);
        EACH_PIXEL(out) assert_near(level(&out, x, y, 3), UNTOUCHED / 255.0, 1e-9);
        release(&source), check_and_release(&out), close_kit(&k);
    }
}

TEST(an_overlay_stays_still_on_top) {
    kit k = new_kit();
    picture source = smooth_picture(90, 60, 4, USEA_U16), bare = blank_like(&source),
            out = blank_like(&source);
    picture overlay = new_picture(90, 60, 4, USEA_F32);
    EACH_PIXEL(overlay) paint(&overlay, x, y, y / 60.0, 0, 0, floor(x / 30.0) / 2);
    ripple(&k, 1, &source, &bare);
    give(&k, USEA_POND_OVERLAY, &overlay);
    assert_false(usea_ripple_takes_planes(k.pond));
    ripple(&k, 1, &source, &out);
    EACH_PIXEL(out)
    assert_near(level(&out, x, y, 0), usea_mix(level(&bare, x, y, 0), y / 60.0, floor(x / 30.0) / 2), 1e-4);
    release(&source), release(&bare), release(&out), close_kit(&k);
}

TEST(planes_are_shaded_as_the_picture_is) {
    kit k = new_kit();
    picture grey = new_picture(200, 120, 1, USEA_F32), lit = blank_like(&grey);
    picture plane = new_picture(200, 120, 1, USEA_U8), out = blank_like(&plane);
    EACH_PIXEL(grey)
    paint(&grey, x, y, 0.4, 0.4, 0.4, 1), paint(&plane, x, y, 104 / 255.0, 104 / 255.0, 104 / 255.0, 1);
    ripple(&k, 1, &grey, &lit);
    assert_true(mean_difference(&grey, &lit) > 0.01);
    assert_ok(usea_ripple(
        k.pond, &k.ripple, 1,
        &(usea_frame){plane.image, out.image, &(usea_plane){200, 120, {1, 1}, {0, 0}, 16, 236, 255}}, &err));
    EACH_PIXEL(out) assert_near(255 * level(&out, x, y, 0), 16 + 220 * level(&lit, x, y, 0), 0.75);
    assert_ok(usea_ripple(
        k.pond, &k.ripple, 1,
        &(usea_frame){plane.image, out.image, &(usea_plane){200, 120, {1, 1}, {0, 0}, 104, 104, 255}}, &err));
    assert_int_equal(count_unlike(&plane, &out), 0);
    release(&grey), release(&lit), release(&plane), release(&out), close_kit(&k);
}

RUN_TESTS(cmocka_unit_test(any_settings_give_the_same_finite_bytes_on_every_instruction_set),
          cmocka_unit_test(two_copies_of_the_tile_scroll_against_each_other),
          cmocka_unit_test(the_built_in_tile_has_no_seam_and_can_stand_still),
          cmocka_unit_test(displace_repeats_the_pond_from_its_map),
          cmocka_unit_test(a_ring_spreads_fades_and_is_flattened_by_tilt),
          cmocka_unit_test(a_sprite_stands_in_for_the_ring),
          cmocka_unit_test(the_frame_rate_and_order_do_not_matter),
          cmocka_unit_test(a_mask_keeps_land_and_water_apart),
          cmocka_unit_test(simulated_waves_bounce_off_the_shore),
          cmocka_unit_test(drops_may_fall_in_the_corners_of_any_picture),
          cmocka_unit_test(an_overlay_stays_still_on_top),
          cmocka_unit_test(planes_are_shaded_as_the_picture_is))
