/* The last pass: adds the halo, and makes the picture. */
#ifndef USEA_LIGHT_DEVELOP_H
#define USEA_LIGHT_DEVELOP_H

#include "kernels/develop.h"
#include "light/shot.h"

typedef struct usea_darkroom {
    const usea_shot *shot;
    colour_grade grade;
    bool halo;
    bool keeps_negatives; /* In a float picture, for a later pass to bring into gamut. */
    usea_image half_size; /* For usea_enlarge_pass: RGB floats, already graded. */
} usea_darkroom;

/* The meter reads open water under a flat surface, and the lamps. So neither caustics nor a passing object
 * can make the exposure pump, and it is the same whichever frames were rendered before. */
colour_grade usea_grade_of(const usea_shot *shot);

/* The radiance of a card a little way ahead, which faces the light. */
dvec3 usea_card_radiance(const usea_shot *shot, dvec3 albedo);
/* The grade that turns red, green and blue into these. */
colour_grade usea_grade_of_primaries(const dvec3 primaries[3]);

/* By row of blocks, on a usea_darkroom. */
USEA_DECLARE_VARIANTS(usea_job_table, usea_develop_pass);
/* Likewise, but makes the picture from one of half its size. */
USEA_DECLARE_VARIANTS(usea_job_table, usea_enlarge_pass);

#endif
