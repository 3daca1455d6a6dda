/* Stands a few wavelengths in for the whole spectrum. */
#ifndef USEA_WATER_BANDS_H
#define USEA_WATER_BANDS_H

#include "water/observer.h"
#include "water/optics.h"

/* Fills the bands of `optics` at the wavelengths `nm`: multiples of 5, ending with 0 if there are fewer than
 * USEA_MAX_BANDS. Their weights are fitted to the colours that this water gives. */
void usea_bands_fit(const usea_observer *observer, const usea_spectra *spectra, const int nm[USEA_MAX_BANDS],
                    usea_optics *optics);

#endif
