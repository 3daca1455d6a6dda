/* The presets, as scene keys and their values. */
#ifndef USEA_SUBMERGE_PRESETS_H
#define USEA_SUBMERGE_PRESETS_H

#include <undersea/submerge.h>

typedef struct usea_preset_key {
    const char *key, *value;
} usea_preset_key;

/* NULL past the last. A key may come twice, and then the later wins. */
const usea_preset_key *usea_preset_key_at(usea_setting preset, bool with_depth, int index);

#endif
