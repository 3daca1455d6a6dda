/* What the JavaScript side calls: one effect with its settings and pictures. See lib/core.ts. */
#ifndef USEA_WEB_EFFECT_H
#define USEA_WEB_EFFECT_H

#include "scene/sections.h"

#define WEB_EXPORT(name) __attribute__((export_name(#name)))

typedef enum web_kind { WEB_WARP, WEB_RIPPLE, WEB_SUBMERGE, WEB_KIND_COUNT } web_kind;

/* A parameter under its public name: the effect's own, or a scene's dotted key. */
typedef struct web_option {
    char name[64];
    const usea_param *param;
    const usea_section *section; /* NULL for the effect's own. */
} web_option;

const usea_param_table *web_table(web_kind kind);
/* False past the last. The effect's own come first. */
bool web_option_at(web_kind kind, int index, web_option *option);

#endif
