/* undersea waters: lists the water types. */
#include "command.h"

#include <stdio.h>
#include <undersea/water.h>

static usea_status run(cli_call *call, void *settings, usea_error *err) {
    (void)call, (void)settings, (void)err;
    const char *const *names = usea_params_find(&usea_water_params, "type")->choices;
    usea_water water;
    usea_params_defaults(&usea_water_params, &water);
    const usea_water_type usual = water.type;
    printf("type  visibility\n");
    for (water.type = 0; names[water.type]; water.type++)
        printf("%-4s  %8.1f m  %s%s\n", names[water.type], usea_water_visibility(&water),
               usea_water_summary(water.type), water.type == usual ? " (the default)" : "");
    return USEA_OK;
}

const cli_command cli_waters_command = {
    .name = "waters",
    .operands = "",
    .summary = "list the water types, and how far one sees in each",
    .details = "Visibility is the level range at which a black target's contrast falls to 2%. Choose a type "
               "with --set water.type=NAME.",
    .run = run,
};
