/* Lamps in the fast renderer. See docs/lamps.md. */
#ifndef USEA_LIGHT_LAMPS_H
#define USEA_LIGHT_LAMPS_H

#include "light/lamps/bounce.h"
#include "light/lamps/fan.h"

/* Starts as {0}. */
typedef struct usea_lamps {
    int count; /* Of those that shine. */
    usea_lit_lamp lamps[USEA_MAX_LAMPS];
    usea_fan fans[USEA_MAX_LAMPS];
    usea_bounce bounce;
    usea_spread *spread;
    usea_phase phase;  /* That the spread's walks were taken for. */
    unsigned revision; /* Of the spread. */
    double level;      /* The typical luminance of their light in the view. */
    usea_buffer tables, steps, nodes, sheaves;
} usea_lamps;

typedef struct usea_shot usea_shot;

/* After the veil is filled, to which it adds. */
usea_status usea_lamps_light(usea_shot *shot, const usea_phase *phase, usea_error *err);
void usea_lamps_free(usea_context *context, usea_lamps *lamps);
/* For the exposure: RGB of a white card in the lamps' light, as bright as that light is in the view. */
dvec3 usea_lamps_card(const usea_shot *shot);

typedef struct usea_lamp_jobs {
    usea_job *prepare;               /* By lamp. */
    usea_job *weigh_row, *sum_sheaf; /* Counted through all the fans. */
    double (*meter)(const usea_shot *shot);
} usea_lamp_jobs;

USEA_DECLARE_VARIANTS(usea_lamp_jobs, usea_lamp_jobs_for);

#endif
