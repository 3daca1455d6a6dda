#include "testing.h"

#include "base/numbers.h"
#include "water/sea.h"

static usea_sea sea_of(const usea_surface *surface, double time) {
    usea_sea sea;
    usea_sea_at(surface, INFINITY, 0, time, &sea);
    return sea;
}

TEST(waves_follow_the_dispersion_relation) {
    const double k = 2 * USEA_PI / 100;
    assert_close(usea_wave_frequency(k, INFINITY), sqrt(9.81 * k), 1e-6);
    assert_close(usea_wave_frequency(k, 0.5) / k, sqrt(9.81 * 0.5), 1e-3);
    assert_close(usea_wave_frequency(370, INFINITY) / 370, 0.23, 0.01);
    const usea_surface surface = {.waves = &(usea_wave){1, 100, 90, 2}, .wave_count = 1};
    const usea_sine later = sea_of(&surface, 1).waves[0];
    assert_close(later.ky, k, 1e-9);
    assert_close(later.phase, 2 - sqrt(9.81 * k), 1e-6);
}

/* Significant heights and mean square slopes are integrals of the published spectrum, fully developed. */
TEST(a_wind_sea_has_its_spectrums_height_and_slope) {
    const double winds[][3] = {{3, 0.231, 0.0253}, {7, 1.277, 0.0433}, {13, 4.434, 0.0726}};
    for (int i = 0; i < USEA_COUNT(winds); i++) {
        const usea_sea sea =
            sea_of(&(usea_surface){.wind = {.speed = winds[i][0], .fetch = 1e7, .shortest = 0.01}}, 0);
        double height = 0, along = 0, across = 0;
        for (const usea_sine *wave = sea.waves; wave < sea.waves + sea.count; wave++) {
            height += wave->amplitude * wave->amplitude / 2;
            along += pow(wave->amplitude * wave->kx, 2) / 2;
            across += pow(wave->amplitude * wave->ky, 2) / 2;
        }
        assert_close(4 * sqrt(height), winds[i][1], 0.05);
        /* Ripples under 1 cm, which are left out, hold up to a fifth of the slope. */
        assert_close(along + across, 0.9 * winds[i][2], 0.12);
        assert_close(along / across, 1.6, 0.3);
    }
}

TEST(a_rising_wind_changes_heights_and_not_phases) {
    const usea_sea before = sea_of(&(usea_surface){.wind = {5, 0, 1e4, 0.3}}, 9),
                   after = sea_of(&(usea_surface){.wind = {5.05, 0, 1e4, 0.3}}, 9);
    for (int i = 1; i <= 100; i++) {
        assert_near(after.waves[after.count - i].phase, before.waves[before.count - i].phase, 1e-12);
        assert_close(after.waves[after.count - i].amplitude, before.waves[before.count - i].amplitude, 0.05);
    }
}

RUN_TESTS(cmocka_unit_test(waves_follow_the_dispersion_relation),
          cmocka_unit_test(a_wind_sea_has_its_spectrums_height_and_slope),
          cmocka_unit_test(a_rising_wind_changes_heights_and_not_phases))
