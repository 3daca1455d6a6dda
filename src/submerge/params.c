#include "base/params.h"

#include <undersea/submerge.h>

#define AUTO .initial = {USEA_AUTO}, .flags = USEA_PARAM_MAY_BE_AUTO

static const char *const presets[] = {"pool", "tropical", "ocean", "lake", "deep", NULL};
static const char *const depth_kinds[] = {"z", "range", "inverse", NULL};
static const char *const lights[] = {"unknown", "scene", NULL};
static const usea_param submerge[] = {
    USEA_CHOICE(usea_submerge_desc, preset, presets, "the water, the light and the look",
                .initial = {USEA_SETTING_TROPICAL}),
    USEA_NUMBER(usea_submerge_desc, strength, 0, 1, "", "0 gives the input back unchanged", .initial = {1}),
    USEA_NUMBER(usea_submerge_desc, near, 0.01, 1e4, "m",
                "how far off the nearest thing is, with no depth map or a relative one; auto is 2.5", AUTO),
    USEA_NUMBER(usea_submerge_desc, far, 0.01, 1e4, "m", "the same for the farthest; auto is 7", AUTO),
    USEA_NUMBER(usea_submerge_desc, horizon, -1, 0.95, "",
                "with no depth map: where the ground ends, from 0 at the top to 1 at the bottom",
                .initial = {0.3}),
    USEA_NUMBER(usea_submerge_desc, camera_depth, 0.01, 5e3, "m",
                "below the surface; the floor moves with the camera; auto is the scene's", AUTO),
    USEA_NUMBER(usea_submerge_desc, pitch, -90, 90, "degrees",
                "how far the camera looks up from level; auto is the scene's", AUTO),
    USEA_CHOICE(usea_submerge_desc, depth_kind, depth_kinds,
                "what the depth map holds: distance along the camera's axis, along each ray, or its inverse",
                .initial = {USEA_DEPTH_Z}),
    USEA_NUMBER(usea_submerge_desc, depth_scale, 1e-6, 1e9, "per metre",
                "the depth map's value at one metre; auto is 1 for floats", AUTO),
    USEA_CHOICE(usea_submerge_desc, lit_by, lights,
                "scene: the picture was lit by the scene's sun and sky, which are taken out first",
                .initial = {USEA_LIT_BY_UNKNOWN}),
};
const usea_param_table usea_submerge_params = USEA_TABLE("submerge", usea_submerge_desc, submerge);
