/* Holds the bands against the same views worked out every 5 nm. */
#include "testing.h"

#include "base/numbers.h"
#include "water/bands.h"
#include "water/views.h"

static const double MOST_ERROR = 2; /* CIE 1976 delta E. */

typedef struct trial {
    usea_observer observer;
    usea_spectra spectra;
    usea_views views;
} trial;

static void start_trial(trial *t, const usea_water *water) {
    usea_observer_init(&t->observer);
    usea_spectra_of(water, &t->spectra);
    usea_views_init(&t->views, &t->observer, &t->spectra);
}

static usea_water water_of(usea_water_type type, double turbidity) {
    usea_water water;
    usea_params_defaults(&usea_water_params, &water);
    water.type = type;
    water.turbidity = turbidity;
    return water;
}

static double error_of(const usea_water *water) {
    static trial t;
    usea_optics optics;
    usea_optics_of(water, &optics);
    start_trial(&t, water);
    return usea_views_error(&t.views, &optics, INFINITY);
}

static const double turbidities[] = {0.25, 1, 4};

TEST(each_type_is_within_the_limit) {
    for (usea_water_type type = 0; type < USEA_WATER_FOG; type++) {
        double worst = 0;
        for (int i = 0; i < USEA_COUNT(turbidities); i++) {
            const usea_water water = water_of(type, turbidities[i]);
            worst = fmax(worst, error_of(&water));
        }
        print_message("%s: delta E %.2f\n", usea_params_find(&usea_water_params, "type")->choices[type],
                      worst);
        assert_near(worst, 0, MOST_ERROR);
    }
}

/* Steps to the next rising choice of wavelengths, every 10 nm up to 640. */
static bool next_choice(int nm[USEA_MAX_BANDS], int bands) {
    int moved = bands - 1;
    while (moved >= 0 && nm[moved] == 640 - 10 * (bands - 1 - moved)) moved--;
    if (moved < 0) return false;
    nm[moved] += 10;
    for (int i = moved + 1; i < bands; i++) nm[i] = nm[i - 1] + 10;
    return true;
}

static bool suffices(const trial trials[USEA_COUNT(turbidities)], const int nm[USEA_MAX_BANDS]) {
    for (int i = 0; i < USEA_COUNT(turbidities); i++) {
        usea_optics optics = {0};
        usea_bands_fit(&trials[i].observer, &trials[i].spectra, nm, &optics);
        if (usea_views_error(&trials[i].views, &optics, MOST_ERROR) > MOST_ERROR) return false;
    }
    return true;
}

static bool some_choice_suffices(usea_water_type type, int bands) {
    static trial trials[USEA_COUNT(turbidities)];
    for (int i = 0; i < USEA_COUNT(turbidities); i++) {
        const usea_water water = water_of(type, turbidities[i]);
        start_trial(&trials[i], &water);
    }
    int nm[USEA_MAX_BANDS] = {0};
    for (int i = 0; i < bands; i++) nm[i] = 430 + 10 * i;
    /* Without a band in the blue, no choice comes close. */
    do {
        if (suffices(trials, nm)) return true;
    } while (next_choice(nm, bands) && nm[0] <= 470);
    return false;
}

TEST(no_type_can_spare_a_band) {
    for (usea_water_type type = 0; type < USEA_WATER_FOG; type++) {
        const usea_water water = water_of(type, 1);
        usea_optics optics;
        usea_optics_of(&water, &optics);
        assert_false(some_choice_suffices(type, optics.bands - 1));
    }
    assert_true(some_choice_suffices(USEA_WATER_IB, 6));
}

/* The types' own spectra, and each again with an algal bloom's two absorption peaks. */
TEST(a_users_spectrum_is_within_the_limit) {
    double worst = 0;
    for (usea_water_type type = 0; type < USEA_WATER_FOG; type++)
        for (int bloom = 0; bloom < 2; bloom++) {
            usea_water water = water_of(type, 1);
            usea_spectra spectra;
            usea_spectra_of(&water, &spectra);
            usea_spectrum_row rows[USEA_WAVELENGTHS];
            for (int i = 0; i < USEA_WAVELENGTHS; i++) {
                const double nm = usea_wavelength_nm(i);
                const double peaks =
                    0.4 * exp(-pow((nm - 440) / 50, 2)) + 0.2 * exp(-pow((nm - 675) / 15, 2));
                rows[i] =
                    (usea_spectrum_row){nm, spectra.absorption[i] + bloom * peaks, spectra.scattering[i]};
            }
            water.spectrum = rows;
            water.spectrum_rows = USEA_WAVELENGTHS;
            worst = fmax(worst, error_of(&water));
        }
    print_message("spectra: delta E %.2f\n", worst);
    assert_near(worst, 0, MOST_ERROR);
}

RUN_TESTS(cmocka_unit_test(each_type_is_within_the_limit), cmocka_unit_test(no_type_can_spare_a_band),
          cmocka_unit_test(a_users_spectrum_is_within_the_limit))
