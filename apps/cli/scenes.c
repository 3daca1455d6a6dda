/* undersea scenes: the built-in scenes. */
#include "command.h"

#include "base/text.h"

#include <stdio.h>
#include <undersea/scene_file.h>

static usea_status run(cli_call *call, void *settings, usea_error *err) {
    (void)settings;
    const char *wanted = call->operands.count ? call->operands.items[0] : NULL;
    char names[512] = "";
    for (int i = 0; usea_builtin_scene_at(i); i++) {
        const usea_builtin_scene *scene = usea_builtin_scene_at(i);
        usea_append(names, sizeof names, "%s%s", i ? ", " : "", scene->name);
        if (!wanted) {
            printf("%-12s %s\n", scene->name, scene->summary);
        } else if (usea_same_name(scene->name, wanted)) {
            fputs(scene->yaml, stdout);
            return USEA_OK;
        }
    }
    return wanted ? cli_wrong_call(call, err, "'%.200s' is not one of the built-in scenes: %s", wanted, names)
                  : USEA_OK;
}

const cli_command cli_scenes_command = {
    .name = "scenes",
    .operands = "[NAME]",
    .max_operands = 1,
    .summary = "list the built-in scenes, or print one as YAML to start from",
    .examples = (const char *const[]){"reef > mine.yaml", NULL},
    .run = run,
};
