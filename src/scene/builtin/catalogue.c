#include "base/error.h"
#include "base/text.h"
#include "scene/builtin/makers.h"

#include <stdlib.h>
#include <string.h>
#include <undersea/builtin_models.h>

static const struct {
    usea_builtin_model about;
    usea_maker *make;
} catalogue[] = {
    {{"rock", "a weathered boulder, 1 m across"}, usea_make_rock},
    {{"reef-rock", "knobbly, encrusted limestone, 2 m across"}, usea_make_reef_rock},
    {{"rubble", "small stones over a patch 3 m across"}, usea_make_rubble},
    {{"brain-coral", "a dome with winding ridges, 0.6 m across"}, usea_make_brain_coral},
    {{"mound-coral", "a lobed mound, 0.7 m across"}, usea_make_mound_coral},
    {{"plate-coral", "a whorl of thin plates, 0.8 m across"}, usea_make_plate_coral},
    {{"staghorn-coral", "an open thicket, 1 m across"}, usea_make_staghorn_coral},
    {{"bush-coral", "a dense head of fingers, 0.5 m across"}, usea_make_bush_coral},
    {{"table-coral", "a table on a stalk, 1.1 m across"}, usea_make_table_coral},
    {{"fan-coral", "a sea fan, 1 m tall, facing Y"}, usea_make_fan_coral},
    {{"sponge", "a clump of tubes, 0.6 m tall"}, usea_make_sponge},
    {{"grass", "a patch of sea grass, 1.2 m across"}, usea_make_grass},
    {{"kelp", "one plant, 4 m tall"}, usea_make_kelp},
    {{"fish", "0.3 m long: snapper, then -1 butterflyfish, -2 anthias, -3 tang, -4 jack"}, usea_make_fish},
    {{"school", "60 fish that swim one way, 4 m long; variants as for fish"}, usea_make_school},
    {{"shoal", "a loose cloud of 70 small fish, 2.5 m across; variants as for fish"}, usea_make_shoal},
    {{"whirl", "260 fish circling the Z axis, 5 m across; variants as for fish"}, usea_make_whirl},
    {{"manta", "a ray, 3 m across"}, usea_make_manta},
    {{"boat", "a hull 7 m long, with its waterline at z = 0"}, usea_make_boat},
    {{"wreck", "a broken wooden ship, 10 m long"}, usea_make_wreck},
    {{"pile", "a pier's pile with mussels, from z = -8 to 2"}, usea_make_pile},
    {{"chain", "a mooring chain that sags 4 m down and 4 m along X"}, usea_make_chain},
    {{"pool", "tiled walls 25 m by 12.5 m, and lane lines on a floor 2.4 m down"}, usea_make_pool},
    {{"lane-rope", "25 m of floats along Y"}, usea_make_lane_rope},
    {{"ladder", "a pool's ladder, for a wall at x = 0"}, usea_make_ladder},
    {{"column", "a fluted column, 6 m tall"}, usea_make_column},
    {{"arch", "a round arch that spans 4 m along X, in a wall 3 m tall"}, usea_make_arch},
};

const usea_builtin_model *usea_builtin_model_at(int index) {
    return index >= 0 && index < USEA_COUNT(catalogue) ? &catalogue[index].about : NULL;
}

usea_status usea_model_builtin(usea_context *context, const char *name, usea_model **model, usea_error *err) {
    char kind[64] = "", known[512] = "";
    usea_append(kind, sizeof kind, "%s", name);
    char *dash = strrchr(kind, '-');
    const size_t digits = dash ? strspn(dash + 1, "0123456789") : 0;
    const bool numbered = digits > 0 && digits < 10 && !dash[1 + digits];
    const int variant = numbered ? (int)strtol(dash + 1, NULL, 10) : 0;
    if (numbered) *dash = '\0';
    for (int i = 0; i < USEA_COUNT(catalogue); i++) {
        const char *own = catalogue[i].about.name;
        usea_append(known, sizeof known, "%s%s", i ? ", " : "", own);
        if (!usea_same_name(kind, own)) continue;
        usea_sculpt s = usea_sculpt_start(context, variant, usea_hash((uint64_t)variant, (uint64_t)*own));
        catalogue[i].make(&s);
        return usea_sculpt_finish(&s, model, err);
    }
    return usea_fail(err, USEA_ERR_VALUE, "'%.100s' is not one of the built-in models: %s", name, known);
}
