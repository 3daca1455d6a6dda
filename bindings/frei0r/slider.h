/* frei0r's numbers run from 0 to 1. A parameter's range and default decide what that span stands for. */
#ifndef FREI0R_SLIDER_H
#define FREI0R_SLIDER_H

#include <undersea/params.h>

/* Always in the parameter's range, also for a position past either end. */
double plugin_slider_value(const usea_param *param, double position);
double plugin_slider_position(const usea_param *param, double value);
/* Appends the scale, in words. */
void plugin_slider_explain(const usea_param *param, char *text, size_t size);

#endif
