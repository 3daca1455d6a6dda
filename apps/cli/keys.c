/* undersea keys and undersea models: what a scene file can hold, as Markdown tables. */
#include "command.h"

#include "io/document/settings.h"

#include <stdio.h>
#include <undersea/builtin_models.h>

static void print_values(const usea_param *param) {
    if (param->type == USEA_PARAM_BOOL) fputs("true, false", stdout);
    for (int i = 0; param->choices && param->choices[i]; i++)
        printf("%s%s", i ? ", " : "", param->choices[i]);
    if (param->type != USEA_PARAM_NUMBER && param->type != USEA_PARAM_INT) return;
    if (param->count > 1) printf("%s%d of ", param->flags & USEA_PARAM_SPREADS ? "1 or " : "", param->count);
    printf(param->type == USEA_PARAM_INT ? "%.0f to %.0f" : "%g to %g", param->min, param->max);
    printf("%s%s%s", *param->unit ? " " : "", param->unit,
           param->flags & USEA_PARAM_MAY_BE_AUTO ? ", auto" : "");
}

static void print_key(usea_section_id id, const char *name) {
    const usea_section *section = &usea_sections[id];
    if (id == USEA_SECTION_SCENE)
        printf("| `%s` | ", name);
    else
        printf("| `%s.%s%s` | ", section->table->name, section->longest ? "N." : "", name);
}

static usea_status list_keys(cli_call *call, void *settings, usea_error *err) {
    (void)call, (void)settings, (void)err;
    puts("| key | default | values | meaning |\n|---|---|---|---|");
    for (int id = 0; id < USEA_SECTION_COUNT; id++) {
        const usea_param_table *table = usea_sections[id].table;
        for (const usea_param *param = table->params; param < table->params + table->count; param++) {
            char initial[128];
            usea_param_format(param, param->initial, initial);
            print_key(id, param->name);
            printf("`%s` | ", initial);
            print_values(param);
            printf(" | %s |\n", param->help);
        }
        if (!usea_file_keys[id].name) continue;
        print_key(id, usea_file_keys[id].name);
        printf("| a path | %s |\n", usea_file_keys[id].help);
    }
    return USEA_OK;
}

static usea_status list_models(cli_call *call, void *settings, usea_error *err) {
    (void)call, (void)settings, (void)err;
    puts("| model | what it is |\n|---|---|");
    for (int i = 0; usea_builtin_model_at(i); i++)
        printf("| `builtin:%s` | %s |\n", usea_builtin_model_at(i)->name, usea_builtin_model_at(i)->summary);
    return USEA_OK;
}

const cli_command cli_keys_command = {
    .name = "keys",
    .operands = "",
    .summary = "list the keys of scene files and --set, with their defaults",
    .run = list_keys,
};

const cli_command cli_models_command = {
    .name = "models",
    .operands = "",
    .summary = "list the built-in models",
    .run = list_models,
};
