/* One view of all the options of a command, whichever table describes them. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "command.h"

enum { CLI_MAX_FLAGS = 96 };

typedef struct cli_flag {
    char name[48];            /* As it is typed after "--". */
    char letter;              /* As it is typed after "-"; 0 where there is no short form. */
    unsigned set;             /* Of shared options; 0 where every command has it. */
    bool shared;              /* Its field is in cli_shared, and not in the command's settings. */
    const usea_param *param;  /* Either this, */
    const cli_option *option; /* or this. */
    size_t offset;            /* Of its field. */
    /* Optional: reads the value, in place of storing its text. */
    usea_status (*read)(cli_shared *shared, const char *text, usea_error *err);
} cli_flag;

typedef struct cli_flags {
    cli_flag items[CLI_MAX_FLAGS];
    int count;
} cli_flags;

/* The command's own options, then the shared ones that it takes. */
void cli_flags_of(const cli_command *command, cli_flags *flags);
void cli_all_shared_flags(cli_flags *flags);
/* NULL where there is none. */
const cli_flag *cli_find_flag(const cli_flags *flags, const char *name);
bool cli_flag_takes_value(const cli_flag *flag);

#endif
