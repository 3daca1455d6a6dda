/* The effects' parameter tables. */
#include "base/params.h"

#include <undersea/effects.h>

static const char *const samplings[] = {"bilinear", "nearest", NULL};
static const char *const folding_edges[] = {"mirror", "clamp", "wrap", NULL};
static const char *const all_edges[] = {"mirror", "clamp", "wrap", "ignore", "color", "auto", NULL};
static const char *const channel_pairs[] = {"rr", "rg", "rb", "ra", "gr", "gg", "gb", "ga", "br",
                                            "bg", "bb", "ba", "ar", "ag", "ab", "aa", NULL};

#define AUTOMATIC .initial = {USEA_AUTO}, .flags = USEA_PARAM_MAY_BE_AUTO
#define STRENGTH(owner)                                                                                      \
    USEA_NUMBER(owner, strength, 0, 100, "", "scales the effect; 0 gives the input back", .initial = {1})
#define SAMPLING(owner)                                                                                      \
    USEA_CHOICE(owner, sampling, samplings, "nearest moves whole pixels, and mixes no colours",              \
                .initial = {USEA_BILINEAR})
#define FOLDING_EDGE(owner)                                                                                  \
    USEA_CHOICE(owner, edge, folding_edges, "what is read past the picture's edge",                          \
                .initial = {USEA_EDGE_MIRROR})

static const usea_param warp[] = {
    STRENGTH(usea_warp_desc),
    USEA_NUMBER(usea_warp_desc, amplitude, 0, 10000, "px", "largest shift; auto is 1.28% of the shorter side",
                AUTOMATIC),
    USEA_NUMBER(usea_warp_desc, frequency, -1000, 1000, "Hz", "wobbles a second", .initial = {0.6}),
    USEA_NUMBER(usea_warp_desc, waves, 0, 10000, "", "waves across the picture", .initial = {3}),
    SAMPLING(usea_warp_desc),
    FOLDING_EDGE(usea_warp_desc),
};
const usea_param_table usea_warp_params = USEA_TABLE("warp", usea_warp_desc, warp);

static const usea_param displace[] = {
    STRENGTH(usea_displace_desc),
    USEA_CHOICE(usea_displace_desc, channels, channel_pairs, "the map's channel for x, then for y",
                .initial = {USEA_CHANNELS(USEA_RED, USEA_GREEN)}),
    USEA_NUMBER(usea_displace_desc, scale, -65535, 65535, "px",
                "shift from the map's black to its white, in x and y; auto is 5% of the shorter side",
                .initial = {USEA_AUTO, USEA_AUTO}, .flags = USEA_PARAM_MAY_BE_AUTO | USEA_PARAM_SPREADS),
    USEA_INT(usea_displace_desc, offset, -65535, 65535, "px", "where the map's top left corner lies",
             .initial = {0, 0}),
    USEA_BOOL(usea_displace_desc, stretch, "fit the map to the picture's size", .initial = {false}),
    SAMPLING(usea_displace_desc),
    USEA_CHOICE(usea_displace_desc, edge, all_edges,
                "what is read past the picture's edge; auto is mirror, or wrap with flash",
                .initial = {USEA_EDGE_AUTO}),
    USEA_NUMBER(usea_displace_desc, color, 0, 1, "", "red, green and blue of the color edge",
                .flags = USEA_PARAM_SPREADS),
    USEA_NUMBER(usea_displace_desc, alpha, 0, 1, "", "opacity of the color edge", .initial = {1}),
    USEA_BOOL(usea_displace_desc, flash, "truncate as Flash Player does, to the bit", .initial = {false}),
};
const usea_param_table usea_displace_params = USEA_TABLE("displace", usea_displace_desc, displace);

static const usea_param ripple[] = {
    STRENGTH(usea_ripple_desc),
    USEA_NUMBER(usea_ripple_desc, amplitude, 0, 1000, "px",
                "shift at the tile's black or white; auto is 1.2% of the shorter side", AUTOMATIC),
    USEA_NUMBER(usea_ripple_desc, period, 0, 86400, "s", "time for one scroll of the tile; 0 holds it still",
                .initial = {10}),
    USEA_NUMBER(usea_ripple_desc, tile_size, 4, 100000, "px",
                "the tile's width; auto is 1.5 times the shorter side", AUTOMATIC),
    USEA_NUMBER(usea_ripple_desc, tile_strength, 0, 10, "", "height of the tile's waves; 0 leaves only drops",
                .initial = {1}),
    USEA_NUMBER(usea_ripple_desc, rain, 0, 1000, "1/s", "random drops; auto is 1.5, or 0 with a still tile",
                AUTOMATIC),
    USEA_INT(usea_ripple_desc, seed, 0, INT32_MAX, "", "chooses where and when the rain falls",
             .initial = {0}),
    USEA_NUMBER(usea_ripple_desc, drop_size, 4, 100000, "px",
                "how far a drop's ring spreads; auto is 30% of the shorter side", AUTOMATIC),
    USEA_NUMBER(usea_ripple_desc, drop_life, 0.5, 20, "s", "how long it takes to spread that far",
                .initial = {2.5}),
    USEA_NUMBER(usea_ripple_desc, drop_strength, 0, 10, "", "height of the drops' waves", .initial = {1}),
    USEA_BOOL(usea_ripple_desc, simulate, "simulate the drops' waves, which then bounce off the shore",
              .initial = {false}),
    USEA_NUMBER(usea_ripple_desc, shading, 0, 4, "", "scales glints and caustics; 0 only moves pixels",
                .initial = {1}),
    USEA_NUMBER(usea_ripple_desc, glints, 0, 4, "", "artistic gain on the light that the waves reflect",
                .initial = {1}),
    USEA_NUMBER(usea_ripple_desc, caustics, 0, 4, "", "artistic gain on the light that the waves focus",
                .initial = {1}),
    USEA_NUMBER(usea_ripple_desc, light, -360, 360, "degrees",
                "where the light stands, anticlockwise from the picture's right", .initial = {115}),
    USEA_NUMBER(usea_ripple_desc, tilt, 0, 75, "degrees", "the view's angle from straight down",
                .initial = {0}),
    SAMPLING(usea_ripple_desc),
    FOLDING_EDGE(usea_ripple_desc),
};
const usea_param_table usea_ripple_params = USEA_TABLE("ripple", usea_ripple_desc, ripple);
