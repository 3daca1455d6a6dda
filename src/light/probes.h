/* Turns the sums of the occlusion's probes into openness. */
#ifndef USEA_LIGHT_PROBES_H
#define USEA_LIGHT_PROBES_H

#include "light/occlusion.h"

void usea_pool_probes(usea_shot *shot);

#endif
