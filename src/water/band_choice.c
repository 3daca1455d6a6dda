#include "water/band_choice.h"

#include "base/numbers.h"
#include "water/bands.h"
#include "water/views.h"

#include <string.h>

/* The fewest wavelengths that keep each type's views within delta E 2, at turbidities from 0.25 to 4. */
static const int type_nm[][USEA_MAX_BANDS] = {
    [USEA_WATER_I] = {440, 455, 495, 535, 580, 610},    [USEA_WATER_IA] = {405, 445, 495, 535, 580, 615},
    [USEA_WATER_IB] = {450, 495, 540, 580, 610},        [USEA_WATER_II] = {440, 475, 510, 550, 585, 615},
    [USEA_WATER_III] = {445, 485, 525, 570, 590, 625},  [USEA_WATER_1C] = {445, 480, 550, 585, 615},
    [USEA_WATER_3C] = {445, 480, 505, 550, 590, 625},   [USEA_WATER_5C] = {435, 470, 505, 550, 590, 625},
    [USEA_WATER_7C] = {440, 475, 510, 550, 585, 620},   [USEA_WATER_9C] = {440, 475, 510, 555, 585, 625},
    [USEA_WATER_PURE] = {445, 475, 500, 535, 580, 615}, [USEA_WATER_POOL] = {440, 455, 495, 540, 580, 620},
};

static const double GOOD_ENOUGH = 1.8, LIMIT = 2; /* Delta E. */

typedef struct choice {
    int nm[USEA_MAX_BANDS];
    usea_optics optics;
    double error;
} choice;

typedef struct search {
    const usea_spectra *spectra;
    usea_observer observer;
    usea_views views;
} search;

void usea_bands_of_type(usea_water_type type, const usea_spectra *spectra, usea_optics *optics) {
    usea_observer observer;
    usea_observer_init(&observer);
    usea_bands_fit(&observer, spectra, type_nm[type], optics);
}

/* Replaces `best` with better wavelengths, unless it is good enough. */
static void try_choice(const search *s, const int nm[USEA_MAX_BANDS], choice *best) {
    if (best->error <= GOOD_ENOUGH) return;
    choice next = {.optics = {.ior = best->optics.ior, .phase = best->optics.phase}};
    memcpy(next.nm, nm, sizeof next.nm);
    usea_bands_fit(&s->observer, s->spectra, nm, &next.optics);
    next.error = usea_views_error(&s->views, &next.optics, best->error);
    if (next.error < best->error) *best = next;
}

/* Tries `from` with one band set to a wavelength that it lacks. */
static void try_band(const search *s, const choice *from, int band, int wavelength, choice *best) {
    if (wavelength < USEA_FIRST_NM || wavelength > usea_wavelength_nm(USEA_WAVELENGTHS - 1)) return;
    int nm[USEA_MAX_BANDS];
    for (int b = 0; b < USEA_MAX_BANDS; b++) {
        if (from->nm[b] == wavelength) return;
        nm[b] = b == band ? wavelength : from->nm[b];
    }
    try_choice(s, nm, best);
}

static void nudge_bands(const search *s, choice *c) {
    static const int nudges[] = {5, -5, 10, -10, 20, -20};
    for (double before = INFINITY; c->error < 0.98 * before;) {
        before = c->error;
        for (int band = 0; band < c->optics.bands; band++)
            for (int i = 0; i < USEA_COUNT(nudges); i++) try_band(s, c, band, c->nm[band] + nudges[i], c);
    }
}

/* Moves the bands and adds more. An added band may pay only once the others have moved. */
static void improve(const search *s, choice c, choice *best) {
    for (;;) {
        nudge_bands(s, &c);
        if (c.error < best->error) *best = c;
        if (best->error <= GOOD_ENOUGH || c.optics.bands == USEA_MAX_BANDS) return;
        const choice fewer = c;
        c.error = INFINITY;
        for (int i = 0; i < USEA_WAVELENGTHS; i += 2)
            try_band(s, &fewer, fewer.optics.bands, usea_wavelength_nm(i), &c);
        if (isinf(c.error)) return;
    }
}

/* Starts from the type's choice that suits best; then, if need be, from each in turn. */
void usea_bands_search(const usea_spectra *spectra, usea_optics *optics) {
    search s = {.spectra = spectra};
    usea_observer_init(&s.observer);
    usea_views_init(&s.views, &s.observer, spectra);
    const choice none = {.optics = *optics, .error = INFINITY};
    choice best = none;
    for (int type = 0; type < USEA_COUNT(type_nm); type++) try_choice(&s, type_nm[type], &best);
    improve(&s, best, &best);
    for (int type = 0; type < USEA_COUNT(type_nm) && best.error > LIMIT; type++) {
        choice start = none;
        try_choice(&s, type_nm[type], &start);
        improve(&s, start, &best);
    }
    *optics = best.optics;
}
