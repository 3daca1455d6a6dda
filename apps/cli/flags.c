#include "flags.h"

#include "base/text.h"
#include "shared.h"

#include <string.h>

const cli_flag *cli_find_flag(const cli_flags *flags, const char *name) {
    for (int i = 0; i < flags->count; i++)
        if (usea_same_name(flags->items[i].name, name)) return &flags->items[i];
    return NULL;
}

bool cli_flag_takes_value(const cli_flag *flag) {
    return flag->param ? flag->param->type != USEA_PARAM_BOOL : flag->option->kind != CLI_SWITCH;
}

/* The first of a name wins, so a command's own option hides a shared one. */
static void add(cli_flags *flags, cli_flag flag) {
    usea_append(flag.name, sizeof flag.name, "%s", flag.param ? flag.param->name : flag.option->name);
    for (char *at = flag.name; (at = strchr(at, '_'));) *at = '-';
    if (flags->count < CLI_MAX_FLAGS && !cli_find_flag(flags, flag.name)) flags->items[flags->count++] = flag;
}

void cli_flags_of(const cli_command *command, cli_flags *flags) {
    flags->count = 0;
    for (const cli_option *option = command->options; option && option->name; option++)
        add(flags, (cli_flag){.option = option, .offset = option->offset});
    for (int i = 0; command->params && i < command->params->count; i++)
        add(flags,
            (cli_flag){.param = &command->params->params[i], .offset = command->params->params[i].offset});
    for (int i = 0; i < cli_shared_flag_count(); i++) {
        const cli_flag flag = cli_shared_flag(i);
        if (!flag.set || flag.set & command->shared) add(flags, flag);
    }
}

void cli_all_shared_flags(cli_flags *flags) {
    cli_flags_of(&(cli_command){.shared = ~0U}, flags);
}
