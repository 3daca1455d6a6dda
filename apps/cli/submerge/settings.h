/* What `undersea submerge` is told, and the scene that it makes of that. */
#ifndef CLI_SUBMERGE_SETTINGS_H
#define CLI_SUBMERGE_SETTINGS_H

#include "../command.h"

#include <undersea/scene_file.h>
#include <undersea/submerge.h>

typedef struct submerge_settings {
    usea_submerge_desc desc;
    const char *depth, *mask, *scene, *replay;
    cli_list vary;
    bool record;
} submerge_settings;

/* One picture or clip. It has its own copy of the settings, since some are drawn for it. */
typedef struct submerge_job {
    cli_call *call;
    submerge_settings settings;
    const char *input;
    const char *name; /* What its draws go by. */
    bool own_waves;   /* Its scene's seed is drawn too. */
    bool preset_chosen;
    const char *scene_text; /* A record's whole scene, or NULL. */
    usea_submerger *submerger;
    usea_document *document;
} submerge_job;

/* Makes `document` from --scene, --set, --vary and the preset. Destroy it also after a failure. */
usea_status submerge_open_scene(submerge_job *job, usea_error *err);
/* Settles the defaults that depend on the picture. */
usea_status submerge_fit_scene(submerge_job *job, const usea_format *source, const usea_format *target,
                               usea_error *err);
/* Applies each --vary to the options or to the document. */
usea_status submerge_draw(submerge_job *job, usea_error *err);
usea_status submerge_run(submerge_job *job, usea_error *err);

#endif
