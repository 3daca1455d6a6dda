/* The options that commands share. */
#ifndef CLI_SHARED_H
#define CLI_SHARED_H

#include "flags.h"

int cli_shared_flag_count(void);
cli_flag cli_shared_flag(int index);
void cli_shared_defaults(cli_shared *shared);
/* Checks the options against each other, once all are read. */
usea_status cli_shared_finish(cli_call *call, usea_error *err);

#endif
