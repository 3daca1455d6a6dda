/* A floor, waves or a water of the user's own are taken whole, without what a preset would add. */
#ifndef USEA_SUBMERGE_RIVALS_H
#define USEA_SUBMERGE_RIVALS_H

#include <stdbool.h>

/* The set of such things that the user gave. `gives` is asked about keys such as "water.type". */
unsigned usea_preset_rivals(bool (*gives)(const void *user, const char *key), const void *user);
/* Whether a preset's key is left out for them. */
bool usea_preset_yields(const char *key, unsigned rivals);

#endif
