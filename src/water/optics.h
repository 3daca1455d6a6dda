/* The water's inherent optical properties, in a few spectral bands. */
#ifndef USEA_WATER_OPTICS_H
#define USEA_WATER_OPTICS_H

#include <undersea/scene.h>

enum { USEA_MAX_BANDS = 8 };

typedef struct usea_phase {
    usea_phase_kind kind; /* Never USEA_PHASE_AUTO. */
    float anisotropy;
} usea_phase;

/* Entries past `bands` are zero, and there is no padding, so two can be compared with memcmp. */
typedef struct usea_optics {
    int bands;
    float ior;
    float wavelength_nm[USEA_MAX_BANDS];
    float absorption[USEA_MAX_BANDS], scattering[USEA_MAX_BANDS]; /* 1/m. */
    float molecular[USEA_MAX_BANDS]; /* The part of `scattering` that is by pure water, 1/m. */
    usea_phase phase;                /* Of the rest, the particles. */
    /* An albedo's or a light's RGB to bands, and bands to RGB. There and back gives the same colour, and
     * white is 1 in each band. Deep water is bluer than Rec. 709 can show: red may come out negative. */
    float from_rgb[USEA_MAX_BANDS][3];
    float to_rgb[USEA_MAX_BANDS][3];
} usea_optics;

/* `water` has been checked. A type takes microseconds; a spectrum's search for its bands, milliseconds. */
void usea_optics_of(const usea_water *water, usea_optics *optics);
/* The refractive index, with USEA_AUTO worked out. */
float usea_ior_of(const usea_water *water);

/* Phase functions, in 1/sr, of the angle in radians between the two directions of travel. */
double usea_phase_at(const usea_phase *phase, double angle);
double usea_molecular_phase_at(double angle);
/* The share of scattering that turns light by less than `angle`. */
double usea_phase_share(const usea_phase *phase, double angle);
/* The angle within which `share` of the scattering falls. A uniform `share` samples the phase function. */
double usea_phase_angle(const usea_phase *phase, double share);
double usea_molecular_phase_angle(double share);

#endif
