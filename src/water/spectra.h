/* A water's coefficients every 5 nm, from the published tables or from the user's own. */
#ifndef USEA_WATER_SPECTRA_H
#define USEA_WATER_SPECTRA_H

#include <undersea/scene.h>

enum { USEA_FIRST_NM = 400, USEA_STEP_NM = 5, USEA_WAVELENGTHS = 61 };

/* In 1/m. `molecular` is the part of `scattering` that is by pure water. */
typedef struct usea_spectra {
    double absorption[USEA_WAVELENGTHS], scattering[USEA_WAVELENGTHS], molecular[USEA_WAVELENGTHS];
} usea_spectra;

static inline int usea_wavelength_nm(int index) {
    return USEA_FIRST_NM + USEA_STEP_NM * index;
}
static inline int usea_wavelength_index(int nm) {
    return (nm - USEA_FIRST_NM) / USEA_STEP_NM;
}

/* From the water's `spectrum` or `type`, and its `turbidity`. */
void usea_spectra_of(const usea_water *water, usea_spectra *spectra);

#endif
