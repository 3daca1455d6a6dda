#include "testing.h"

#include "base/numbers.h"
#include "light/field.h"
#include "mobley.h"

typedef struct solved {
    usea_context *context;
    usea_field *field;
    usea_scene scene;
    usea_optics optics;
    const float *depths;
    int count;
    dvec3 sun;    /* Toward it, in the water. */
    dvec3 normal; /* For by_cosine. */
    double beam;  /* Under the surface, for a sun of irradiance 1. */
} solved;

static const dvec3 UP = {0, 0, 1}, DOWN = {0, 0, -1};

static double fresnel(double cosine, double ratio) {
    const double square = 1 - (1 - cosine * cosine) / (ratio * ratio), far = sqrt(fmax(square, 0));
    return (pow((cosine - ratio * far) / (cosine + ratio * far), 2) +
            pow((ratio * cosine - far) / (ratio * cosine + far), 2)) /
           2;
}

static dvec3 direction(double up, double azimuth) {
    return (dvec3){sqrt(1 - up * up) * cos(azimuth), sqrt(1 - up * up) * sin(azimuth), up};
}

static void open_with(solved *s, int threads, usea_isa isa) {
    const usea_context_desc desc = {.threads = threads, .max_isa = isa};
    assert_ok(usea_context_create(&desc, &s->context, &err));
    assert_ok(usea_field_create(s->context, &s->field, &err));
    usea_scene_defaults(&s->scene);
}

static void open_field(solved *s) {
    open_with(s, 2, USEA_ISA_AVX512);
}

static void close_field(solved *s) {
    usea_field_destroy(s->field);
    usea_context_destroy(s->context);
}

static void solve(solved *s) {
    usea_optics_of(&s->scene.water, &s->optics);
    assert_ok(usea_field_solve(s->field, &s->scene, &s->optics, &err));
    s->count = usea_field_depths(s->field, &s->depths);
    const double in_air = sin(usea_radians(s->scene.sun.elevation)), ior = s->optics.ior;
    s->sun = direction(sqrt(1 - (1 - in_air * in_air) / (ior * ior)), usea_radians(s->scene.sun.azimuth));
    s->beam = in_air > 0 ? in_air * (1 - fresnel(in_air, ior)) / s->sun.z : 0;
}

static void set_grey(double rgb[3], double value) {
    rgb[0] = rgb[1] = rgb[2] = value;
}

static void set_water(solved *s, double absorption, double scattering, double anisotropy) {
    set_grey(s->scene.water.absorption, absorption);
    set_grey(s->scene.water.scattering, scattering);
    s->scene.water.anisotropy = anisotropy;
}

static double extinction(const solved *s) {
    return s->optics.absorption[0] + s->optics.scattering[0];
}

/* These read the first band. */
static double at_depth(const solved *s, usea_profile profile, double depth) {
    int i = 0;
    while (i < s->count - 2 && s->depths[i + 1] < depth) i++;
    const double t = (depth - s->depths[i]) / (s->depths[i + 1] - s->depths[i]);
    return profile[i][0] * pow((double)profile[i + 1][0] / profile[i][0], t);
}

static double beam_at(const solved *s, double depth) {
    return s->beam * exp(-extinction(s) * depth / s->sun.z);
}

static double radiance_at(const solved *s, dvec3 look, double depth) {
    usea_profile radiance, source;
    usea_field_look(s->field, look, radiance, source);
    return at_depth(s, radiance, depth);
}

static double irradiance_at(const solved *s, dvec3 normal, double depth) {
    usea_profile irradiance;
    usea_field_irradiance(s->field, normal, irradiance);
    return at_depth(s, irradiance, depth) + beam_at(s, depth) * fmax(ddot(normal, s->sun), 0);
}

typedef double weighting(const solved *s, dvec3 look, double angle);

/* Integrates weighted radiance out to `reach` from an axis, in rings that crowd toward it. */
static double integrate(const solved *s, dvec3 axis, double reach, double depth, weighting *weight) {
    enum { RINGS = 90, SPOKES = 48 };
    dvec3 first, second;
    dbasis(axis, &first, &second);
    double sum = 0;
    for (int ring = 0; ring < RINGS; ring++) {
        const double t = (ring + 0.5) / RINGS, angle = reach * t * t;
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            const dvec3 local = direction(cos(angle), 2 * USEA_PI * (spoke + 0.5) / SPOKES);
            const dvec3 look = dalong(dalong(dscale(axis, local.z), first, local.x), second, local.y);
            sum += radiance_at(s, look, depth) * weight(s, look, angle) * sin(angle) * 2 * reach * t;
        }
    }
    return sum * 2 * USEA_PI / (RINGS * SPOKES);
}

static double evenly(const solved *s, dvec3 look, double angle) {
    (void)s, (void)look, (void)angle;
    return 1;
}

static double by_cosine(const solved *s, dvec3 look, double angle) {
    (void)angle;
    return fmax(ddot(look, s->normal), 0);
}

static double escaping(const solved *s, dvec3 look, double angle) {
    (void)angle;
    return -look.z * (1 - fresnel(-look.z, 1 / s->optics.ior));
}

TEST(gives_mobleys_answers) {
    solved s;
    open_field(&s);
    for (const mobley_row *row = mobley_rows; row < mobley_rows + USEA_COUNT(mobley_rows); row++) {
        mobley_scene(row, &s.scene);
        solve(&s);
        const double found[3] = {[MOBLEY_ED] = irradiance_at(&s, UP, row->depth),
                                 [MOBLEY_EOU] = integrate(&s, DOWN, USEA_PI / 2, row->depth, evenly),
                                 [MOBLEY_LU] = radiance_at(&s, DOWN, row->depth)};
        print_message("problem %d, albedo %g, depth %g: Ed %.3g, Eou %.3g, Lu %.3g\n", row->problem,
                      row->albedo, row->depth, found[0], found[1], found[2]);
        for (mobley_quantity q = MOBLEY_ED; q <= MOBLEY_LU; q++)
            if (mobley_counts(row, q)) assert_close(found[q], row->mean[q], mobley_tolerance(row, q));
    }
    close_field(&s);
}

/* With nothing to absorb it, light under an even sky is even: the sky's, times the index squared. */
TEST(a_white_furnace_is_even) {
    static const double iors[] = {1, 1.34, 2}, floors[] = {0.01, 7, 1e4},
                        anisotropies[] = {USEA_AUTO, -0.9, 0.99};
    solved s;
    open_field(&s);
    set_grey(s.scene.sun.irradiance, 0);
    set_grey(s.scene.sky.radiance, 1);
    set_grey(s.scene.floor.albedo, 1);
    for (int i = 0; i < 9; i++) {
        s.scene.water.ior = iors[i % 3];
        s.scene.floor.depth = floors[i / 3];
        set_water(&s, 0, 0.5, anisotropies[(i + i / 3) % 3]);
        solve(&s);
        const double even = iors[i % 3] * iors[i % 3];
        for (int k = 0; k <= 20; k++) {
            usea_profile radiance, source, irradiance;
            usea_field_look(s.field, direction(k / 10.0 - 1, k), radiance, source);
            usea_field_irradiance(s.field, direction(k / 10.0 - 1, k), irradiance);
            for (int d = 0; d < s.count; d++) {
                assert_close(radiance[d][1], even, 2e-3);
                assert_close(source[d][1], 0.5 * even, 2e-3);
                assert_close(irradiance[d][1], USEA_PI * even, 2e-3);
            }
        }
    }
    close_field(&s);
}

/* Sunlight that enters either escapes, or is absorbed by the water or the floor. */
TEST(keeps_energy) {
    enum { LAYERS = 8 };
    solved s;
    open_field(&s);
    set_grey(s.scene.sky.radiance, 0);
    set_grey(s.scene.floor.albedo, 0.6);
    set_water(&s, 0.06, 0.5, USEA_AUTO);
    solve(&s);
    const double floor = s.scene.floor.depth;
    double lost = 0.4 * irradiance_at(&s, UP, floor) + integrate(&s, DOWN, asin(1 / 1.34), 0, escaping);
    for (int i = 0; i < LAYERS; i++) {
        const double depth = floor * (i + 0.5) / LAYERS;
        lost += 0.06 * floor / LAYERS * (beam_at(&s, depth) + integrate(&s, s.sun, USEA_PI, depth, evenly));
    }
    assert_close(lost, s.beam * s.sun.z, 0.01);
    close_field(&s);
}

static double by_phase(const solved *s, dvec3 look, double angle) {
    (void)look;
    const double molecular = s->optics.molecular[0];
    return (s->optics.scattering[0] - molecular) * usea_phase_at(&s->optics.phase, angle) +
           molecular * usea_molecular_phase_at(angle);
}

/* The source and the irradiance are their integrals of the radiance: by the sun, at the horizon, and below.
 */
TEST(source_and_irradiance_follow_from_radiance) {
    solved s;
    open_field(&s);
    solve(&s);
    const double azimuth = usea_radians(s.scene.sun.azimuth), depth = 3;
    const dvec3 looks[] = {direction(cos(acos(s.sun.z) + 0.3), azimuth), direction(0.01, azimuth + 1),
                           direction(0.7, azimuth + 2), direction(-0.5, azimuth - 3), DOWN};
    for (int i = 0; i < USEA_COUNT(looks); i++) {
        usea_profile radiance, source, irradiance;
        usea_field_look(s.field, looks[i], radiance, source);
        usea_field_irradiance(s.field, looks[i], irradiance);
        assert_close(at_depth(&s, source, depth), integrate(&s, looks[i], USEA_PI, depth, by_phase), 0.05);
        s.normal = looks[i];
        assert_close(at_depth(&s, irradiance, depth), integrate(&s, s.sun, USEA_PI, depth, by_cosine), 0.03);
    }
    close_field(&s);
}

/* Radiance at `depth` as a renderer finds it: from the far end, the source and the sunbeam. */
static double carried(const solved *s, dvec3 look, double depth, double far_depth) {
    enum { STEPS = 2000 };
    usea_profile radiance, source;
    usea_field_look(s->field, look, radiance, source);
    const double length = fabs((far_depth - depth) / look.z),
                 gain = by_phase(s, look, acos(ddot(look, s->sun)));
    double sum = at_depth(s, radiance, far_depth) * exp(-extinction(s) * length);
    for (int i = 0; i < STEPS; i++) {
        const double t = (i + 0.5) / STEPS, here = usea_mix(depth, far_depth, t);
        sum += (at_depth(s, source, here) + gain * beam_at(s, here)) * exp(-extinction(s) * length * t) *
               length / STEPS;
    }
    return sum;
}

TEST(radiance_follows_from_the_source) {
    static const double from_sun[] = {0.01, 0.04, 0.12, 0.3, 0.47, 0.5, 1.1, 1.3, 2.5};
    solved s;
    open_field(&s);
    s.scene.floor.depth = 12;
    for (s.scene.water.type = USEA_WATER_I; s.scene.water.type <= USEA_WATER_FOG; s.scene.water.type += 2) {
        solve(&s);
        for (int i = 0; i < USEA_COUNT(from_sun); i++) {
            const dvec3 look = direction(cos(acos(s.sun.z) + from_sun[i]), usea_radians(s.scene.sun.azimuth));
            assert_close(carried(&s, look, 3, look.z > 0 ? 0 : 12), radiance_at(&s, look, 3), 0.02);
        }
    }
    close_field(&s);
}

TEST(water_that_does_not_scatter_has_a_closed_form) {
    solved s;
    open_field(&s);
    set_water(&s, 0.2, 0, 0);
    set_grey(s.scene.sky.radiance, 0.1);
    set_grey(s.scene.floor.albedo, 0);
    solve(&s);
    assert_close(radiance_at(&s, direction(0.7, 1), 2),
                 0.1 * 1.34 * 1.34 * (1 - fresnel(0.7, 1 / 1.34)) * exp(-0.4 / 0.7), 1e-4);
    assert_near(radiance_at(&s, direction(0.66, 1), 2), 0, 1e-12);
    close_field(&s);
}

static void check_sound(const solved *s, dvec3 look) {
    usea_profile profiles[3];
    usea_field_look(s->field, look, profiles[0], profiles[1]);
    usea_field_irradiance(s->field, look, profiles[2]);
    for (int d = 0; d < s->count; d++) {
        assert_true(d == 0 ? s->depths[d] == 0 : s->depths[d] > s->depths[d - 1]);
        for (int b = 0; b < s->optics.bands; b++) {
            for (int p = 0; p < 3; p++) assert_true(profiles[p][d][b] > 0 && isfinite(profiles[p][d][b]));
            assert_true(profiles[2][d][b] < 10);
        }
    }
}

#define ANY(...)                                                                                             \
    ((const double[]){                                                                                       \
        __VA_ARGS__})[usea_hash(trial, __LINE__) % (sizeof((double[]){__VA_ARGS__}) / sizeof(double))]

TEST(extremes_stay_positive_and_finite) {
    solved s;
    open_field(&s);
    for (int trial = 0; trial < 40; trial++) {
        s.scene.sun.elevation = ANY(-20, 0, 0.001, 0.5, 90);
        s.scene.floor.kind = (usea_floor_kind)ANY(USEA_FLOOR_PLAIN, USEA_FLOOR_NONE);
        s.scene.floor.depth = ANY(0.01, 1e4);
        s.scene.water.ior = ANY(1, 1.00001, 1.34, 2);
        s.scene.water.turbidity = ANY(0, 1, 100);
        set_grey(s.scene.water.absorption, ANY(USEA_AUTO, USEA_AUTO, 0, 100));
        set_grey(s.scene.water.scattering, ANY(USEA_AUTO, USEA_AUTO, 0, 100));
        s.scene.water.anisotropy = ANY(USEA_AUTO, -0.9, 0.99);
        solve(&s);
        check_sound(&s, s.sun);
        for (int k = 0; k <= 8; k++) check_sound(&s, direction(k / 4.0 - 1, k));
    }
    close_field(&s);
}

TEST(depends_on_the_scene_alone) {
    solved used, fresh, plain;
    open_field(&used);
    open_with(&fresh, 1, USEA_ISA_AVX512);
    open_with(&plain, 1, USEA_ISA_BASELINE);
    used.scene.water.type = USEA_WATER_FOG;
    solve(&used);
    const unsigned revision = usea_field_revision(used.field);
    used.scene.camera.fov = 20;
    solve(&used);
    assert_int_equal(usea_field_revision(used.field), revision);
    used.scene = fresh.scene;
    solve(&used);
    assert_int_not_equal(usea_field_revision(used.field), revision);
    solve(&fresh);
    solve(&plain);
    for (int k = 0; k <= 20; k++) {
        const dvec3 look = direction(k / 10.0 - 1, k);
        assert_near(radiance_at(&used, look, 2), radiance_at(&fresh, look, 2), 0);
        assert_close(radiance_at(&plain, look, 2), radiance_at(&fresh, look, 2), 1e-4);
    }
    close_field(&used);
    close_field(&fresh);
    close_field(&plain);
}

RUN_TESTS(cmocka_unit_test(gives_mobleys_answers), cmocka_unit_test(a_white_furnace_is_even),
          cmocka_unit_test(keeps_energy), cmocka_unit_test(source_and_irradiance_follow_from_radiance),
          cmocka_unit_test(radiance_follows_from_the_source),
          cmocka_unit_test(water_that_does_not_scatter_has_a_closed_form),
          cmocka_unit_test(extremes_stay_positive_and_finite), cmocka_unit_test(depends_on_the_scene_alone))
