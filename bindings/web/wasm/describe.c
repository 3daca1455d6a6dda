/* Lists each effect's options, from which the build writes the package's types and attributes. */
#include "base/numbers.h"
#include "base/text.h"
#include "effect.h"

#include <undersea/effects.h>
#include <undersea/submerge.h>

/* The parts of a scene that mean something for any photo. */
static const usea_section_id sections[] = {USEA_SECTION_SCENE, USEA_SECTION_WATER,     USEA_SECTION_SUN,
                                           USEA_SECTION_WIND,  USEA_SECTION_PARTICLES, USEA_SECTION_LOOK};

const usea_param_table *web_table(web_kind kind) {
    return kind == WEB_WARP     ? &usea_warp_params
           : kind == WEB_RIPPLE ? &usea_ripple_params
                                : &usea_submerge_params;
}

bool web_option_at(web_kind kind, int index, web_option *option) {
    const usea_param_table *table = web_table(kind);
    *option = (web_option){0};
    for (int i = 0; index >= table->count; i++) {
        if (kind != WEB_SUBMERGE || i == USEA_COUNT(sections)) return false;
        index -= table->count;
        option->section = &usea_sections[sections[i]];
        table = option->section->table;
    }
    option->param = &table->params[index];
    if (option->section && table != &usea_scene_params)
        usea_append(option->name, sizeof option->name, "%s.", table->name);
    usea_append(option->name, sizeof option->name, "%s", option->param->name);
    return true;
}

/* One line of fields between tabs; NULL past the last option. */
WEB_EXPORT(describe) const char *web_describe(web_kind kind, int index) {
    static const char *const types[] = {[USEA_PARAM_NUMBER] = "number",
                                        [USEA_PARAM_INT] = "integer",
                                        [USEA_PARAM_BOOL] = "boolean",
                                        [USEA_PARAM_CHOICE] = "choice"};
    static char line[1024];
    web_option option;
    if (!web_option_at(kind, index, &option)) return NULL;
    const usea_param *param = option.param;
    line[0] = '\0';
    usea_append(line, sizeof line, "%s\t%s\t%d\t%.15g\t%.15g\t%d\t%d\t%s\t%s", option.name,
                types[param->type], param->count, param->min, param->max,
                !!(param->flags & USEA_PARAM_MAY_BE_AUTO), !!(param->flags & USEA_PARAM_SPREADS), param->unit,
                param->help);
    for (const char *const *choice = param->choices; choice && *choice; choice++)
        usea_append(line, sizeof line, "\t%s", *choice);
    return line;
}
