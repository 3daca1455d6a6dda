#include "command.h"

#define COMMAND(name) extern const cli_command cli_##name##_command;
#include "commands.def"
#undef COMMAND
extern const cli_command cli_completions_command, cli_manual_command;

const cli_command *const cli_commands[] = {
#define COMMAND(name) &cli_##name##_command,
#include "commands.def"
#undef COMMAND
    &cli_completions_command,
    &cli_manual_command,
    NULL,
};
