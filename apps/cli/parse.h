/* Reading a command's arguments. */
#ifndef CLI_PARSE_H
#define CLI_PARSE_H

#include "command.h"

/* Fills `call`, whose command is set, and `settings`. Call cli_parse_free afterwards, also on failure. */
usea_status cli_parse(cli_call *call, void *settings, char *const *words, usea_error *err);
void cli_parse_free(cli_call *call, void *settings);

#endif
