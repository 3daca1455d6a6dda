#include "testing.h"

#include "base/numbers.h"
#include "water/bands.h"

#include <undersea/water.h>

static usea_water usual_water(void) {
    usea_water water;
    usea_params_defaults(&usea_water_params, &water);
    return water;
}

static const usea_phase phases[] = {{USEA_PHASE_PETZOLD, 0},
                                    {USEA_PHASE_RAYLEIGH, 0},
                                    {USEA_PHASE_HENYEY_GREENSTEIN, 0.99f},
                                    {USEA_PHASE_HENYEY_GREENSTEIN, 0},
                                    {USEA_PHASE_HENYEY_GREENSTEIN, -0.9f}};

/* The integral of cos^power times the phase function, out to `angle`. NULL is the molecules'. */
static double integral(const usea_phase *phase, double angle, int power) {
    enum { STEPS = 4000 };
    double sum = 0;
    for (int i = 0; i < STEPS; i++) {
        const double t = (i + 0.5) / STEPS, at = angle * t * t * t;
        const double value = phase ? usea_phase_at(phase, at) : usea_molecular_phase_at(at);
        sum += value * pow(cos(at), power) * 2 * USEA_PI * sin(at) * 3 * angle * t * t / STEPS;
    }
    return sum;
}

TEST(shares_are_the_integrals_and_angles_invert_them) {
    for (int i = 0; i <= 10; i++) {
        const double share = usea_clamp(i / 10.0, 0.01, 0.9995);
        for (const usea_phase *phase = phases; phase < phases + USEA_COUNT(phases); phase++) {
            const double angle = usea_phase_angle(phase, share);
            assert_near(usea_phase_share(phase, angle), share, 1e-7);
            assert_near(integral(phase, angle, 0), share, 2e-4);
            assert_near(usea_phase_angle(phase, 0), 0, 1e-5);
            assert_near(usea_phase_angle(phase, 1), USEA_PI, 1e-3);
        }
        assert_near(integral(NULL, usea_molecular_phase_angle(share), 0), share, 1e-5);
    }
}

TEST(phase_functions_have_their_published_figures) {
    assert_near(integral(&phases[0], USEA_PI, 1), 0.924, 5e-4);
    assert_near(1 - usea_phase_share(&phases[0], USEA_PI / 2), 0.0183, 5e-5);
    assert_near(usea_phase_share(&phases[0], usea_radians(1)), 0.231, 1e-3);
    assert_near(usea_phase_at(&phases[1], 0), 3 / (8 * USEA_PI), 1e-12);
    assert_near(integral(&phases[2], USEA_PI, 1), 0.99, 1e-4);
    assert_near(usea_molecular_phase_at(USEA_PI / 2), 0.06225, 1e-5);
}

TEST(colours_come_back_from_the_bands) {
    usea_water water = usual_water();
    for (water.type = 0; water.type <= USEA_WATER_FOG; water.type++) {
        usea_optics o;
        usea_optics_of(&water, &o);
        for (int i = 0; i < 9; i++) {
            double back = 0;
            for (int b = 0; b < o.bands; b++) {
                back += o.from_rgb[b][i / 3] * o.to_rgb[b][i % 3];
                assert_true(o.from_rgb[b][i / 3] >= 0 && o.molecular[b] <= o.scattering[b]);
                assert_near(o.from_rgb[b][0] + o.from_rgb[b][1] + o.from_rgb[b][2], 1, 1e-6);
            }
            assert_near(back, i / 3 == i % 3, 1e-5);
        }
    }
}

TEST(types_have_their_published_coefficients) {
    static const struct {
        usea_water_type type;
        int nm;
        double absorption, scattering;
    } published[] = {{USEA_WATER_I, 450, 0.018, 0.00381},
                     {USEA_WATER_IB, 555, 0.0701, 0.122},
                     {USEA_WATER_3C, 700, 0.598, 0.599},
                     {USEA_WATER_9C, 400, 1.613, 5.36},
                     {USEA_WATER_PURE, 500, 0.0204, 0.00288}};
    for (int i = 0; i < USEA_COUNT(published); i++) {
        usea_water water = usual_water();
        water.type = published[i].type;
        usea_spectra spectra;
        usea_spectra_of(&water, &spectra);
        assert_close(spectra.absorption[usea_wavelength_index(published[i].nm)], published[i].absorption,
                     1e-6);
        assert_close(spectra.scattering[usea_wavelength_index(published[i].nm)], published[i].scattering,
                     5e-3);
    }
}

TEST(a_spectrum_is_interpolated_and_turbidity_scales_its_particles) {
    const usea_spectrum_row rows[] = {{412, 0.1, 0.5}, {437.5, 0.2, 0.4}, {562.5, 0.4, 0.2}, {660, 0.6, 0.1}};
    usea_water water = usual_water();
    water.spectrum = rows;
    water.spectrum_rows = USEA_COUNT(rows);
    water.turbidity = 2;
    usea_spectra spectra;
    usea_spectra_of(&water, &spectra);
    assert_near(spectra.absorption[0], 0.1, 1e-12);
    assert_near(spectra.absorption[usea_wavelength_index(500)], 0.3, 1e-12);
    assert_near(spectra.scattering[usea_wavelength_index(500)], 2 * 0.3 - 0.00288, 1e-12);
    assert_near(spectra.absorption[USEA_WAVELENGTHS - 1], 0.6, 1e-12);
}

TEST(rgb_water_takes_what_is_missing_from_its_type) {
    usea_water water = usual_water();
    assert_ok(usea_params_set(&usea_water_params, &water, "absorption", "0.3, 0.2, 0.1", &err));
    water.anisotropy = 0.5;
    usea_optics o;
    usea_optics_of(&water, &o);
    assert_int_equal(o.bands, 3);
    assert_true(o.absorption[0] == 0.3f && o.molecular[2] == 0 && o.ior == 1.34f);
    assert_near(o.scattering[1], 0.122, 1e-6);
    assert_true(o.phase.kind == USEA_PHASE_HENYEY_GREENSTEIN && o.phase.anisotropy == 0.5f);
}

TEST(visibility_follows_the_extinction) {
    usea_water water = usual_water();
    double last = INFINITY;
    for (water.type = USEA_WATER_I; water.type <= USEA_WATER_9C; water.type++) {
        assert_true(usea_water_visibility(&water) < last);
        last = usea_water_visibility(&water);
    }
    water.type = USEA_WATER_FOG;
    assert_close(usea_water_visibility(&water), -log(0.02) / 0.0355, 1e-5);
    for (int c = 0; c < 3; c++) water.absorption[c] = water.scattering[c] = 0;
    assert_true(isinf(usea_water_visibility(&water)));
    assert_null(usea_water_summary(USEA_WATER_FOG + 1));
}

RUN_TESTS(cmocka_unit_test(shares_are_the_integrals_and_angles_invert_them),
          cmocka_unit_test(phase_functions_have_their_published_figures),
          cmocka_unit_test(colours_come_back_from_the_bands),
          cmocka_unit_test(types_have_their_published_coefficients),
          cmocka_unit_test(a_spectrum_is_interpolated_and_turbidity_scales_its_particles),
          cmocka_unit_test(rgb_water_takes_what_is_missing_from_its_type),
          cmocka_unit_test(visibility_follows_the_extinction))
