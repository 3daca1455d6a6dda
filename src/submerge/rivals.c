#include "submerge/rivals.h"

#include "base/numbers.h"

#include <string.h>

static const struct {
    const char *given, *left_out[2];
} rules[] = {{"floor", {"floor."}},
             {"surface.waves", {"surface."}},
             {"water.type", {"water.", "look.haze"}},
             {"water.scattering", {"water.", "look.haze"}},
             {"water.spectrum", {"water.", "look.haze"}}};

static bool is_in(const char *key, const char *section) {
    return section && !strncmp(key, section, strlen(section));
}

unsigned usea_preset_rivals(bool (*gives)(const void *user, const char *key), const void *user) {
    unsigned rivals = 0;
    for (int i = 0; i < USEA_COUNT(rules); i++) rivals |= (unsigned)gives(user, rules[i].given) << i;
    return rivals;
}

bool usea_preset_yields(const char *key, unsigned rivals) {
    for (int i = 0; i < USEA_COUNT(rules); i++)
        if (rivals >> i & 1 && (is_in(key, rules[i].left_out[0]) || is_in(key, rules[i].left_out[1])))
            return true;
    return false;
}
