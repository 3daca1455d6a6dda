/* Measures a set of bands against colours worked out every 5 nm. A view is of a coloured card at some range,
 * in white or warm light at some depth, exposed for a white card at the camera. */
#ifndef USEA_WATER_VIEWS_H
#define USEA_WATER_VIEWS_H

#include "water/observer.h"
#include "water/optics.h"

enum { USEA_VIEW_LIGHTS = 14, USEA_VIEW_CARDS = 80 }; /* Colours times depths, and albedos times ranges. */

typedef struct usea_views {
    double exposure[USEA_VIEW_LIGHTS]; /* 0 where less than 1% of the light is left. */
    float lab[USEA_VIEW_LIGHTS][USEA_VIEW_CARDS][3];
} usea_views;

void usea_views_init(usea_views *views, const usea_observer *observer, const usea_spectra *spectra);
/* The largest CIE 1976 delta E, or the first that is over `enough`. */
double usea_views_error(const usea_views *views, const usea_optics *optics, double enough);

#endif
