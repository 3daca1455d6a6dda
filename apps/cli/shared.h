/* The options that commands share. */
#ifndef CLI_SHARED_H
#define CLI_SHARED_H

#include "flags.h"

int cli_shared_flag_count(void);
cli_flag cli_shared_flag(int index);
void cli_shared_defaults(cli_shared *shared);
/* Checks the options against each other, once all are read. */
usea_status cli_shared_finish(cli_call *call, usea_error *err);
/* Reads two whole numbers, neither below zero, with one of `marks` between them. */
bool cli_read_pair(const char *text, const char *marks, int *a, int *b);

#endif
