/* Which wavelengths a water is rendered at. Both calls fill the bands of `optics`. */
#ifndef USEA_WATER_BAND_CHOICE_H
#define USEA_WATER_BAND_CHOICE_H

#include "water/optics.h"
#include "water/spectra.h"

/* For any type but fog, which is grey. */
void usea_bands_of_type(usea_water_type type, const usea_spectra *spectra, usea_optics *optics);
/* For a spectrum of any shape. */
void usea_bands_search(const usea_spectra *spectra, usea_optics *optics);

#endif
