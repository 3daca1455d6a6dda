#include "water/optics.h"

#include "water/band_choice.h"

/* Where red, green and blue are read from a spectrum, when they are three independent bands. */
static const int primaries_nm[3] = {610, 550, 465};

static const double FOG_ANISOTROPY = 0.8;       /* Small droplets. */
static const double PETZOLD_ANISOTROPY = 0.924; /* The mean cosine of Petzold's phase function. */

static usea_phase phase_of(const usea_water *water) {
    const bool fog = water->type == USEA_WATER_FOG, given = !isnan(water->anisotropy);
    usea_phase_kind kind = water->phase;
    if (kind == USEA_PHASE_AUTO) kind = given || fog ? USEA_PHASE_HENYEY_GREENSTEIN : USEA_PHASE_PETZOLD;
    if (kind != USEA_PHASE_HENYEY_GREENSTEIN) return (usea_phase){kind, 0};
    return (usea_phase){kind, (float)(given ? water->anisotropy : fog ? FOG_ANISOTROPY : PETZOLD_ANISOTROPY)};
}

static void set_rgb_bands(const usea_water *water, const usea_spectra *spectra, usea_optics *optics) {
    optics->bands = 3;
    for (int c = 0; c < 3; c++) {
        const int i = usea_wavelength_index(primaries_nm[c]);
        const double absorption = water->absorption[c], scattering = water->scattering[c] * water->turbidity;
        optics->wavelength_nm[c] = (float)primaries_nm[c];
        optics->absorption[c] = (float)(isnan(absorption) ? spectra->absorption[i] : absorption);
        optics->scattering[c] = (float)(isnan(scattering) ? spectra->scattering[i] : scattering);
        optics->from_rgb[c][c] = optics->to_rgb[c][c] = 1;
    }
}

float usea_ior_of(const usea_water *water) {
    if (!isnan(water->ior)) return (float)water->ior;
    return water->type == USEA_WATER_FOG ? 1 : 1.34F;
}

void usea_optics_of(const usea_water *water, usea_optics *optics) {
    const bool fog = water->type == USEA_WATER_FOG;
    *optics = (usea_optics){.ior = usea_ior_of(water), .phase = phase_of(water)};
    usea_spectra spectra;
    usea_spectra_of(water, &spectra);
    if (!isnan(water->absorption[0]) || !isnan(water->scattering[0]) || (fog && !water->spectrum_rows)) {
        set_rgb_bands(water, &spectra, optics);
    } else if (water->spectrum_rows) {
        usea_bands_search(&spectra, optics);
    } else {
        usea_bands_of_type(water->type, &spectra, optics);
    }
}
