/* --help, and the wording of options that the manual page and the completions share with it. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "flags.h"

enum { CLI_WORDS_BYTES = 640 };

typedef struct cli_flag_words {
    char value[CLI_WORDS_BYTES]; /* "FILE", "N,N", "mirror|clamp", or "" for a switch. */
    char names[CLI_WORDS_BYTES]; /* "-o, --output FILE" */
    char help[CLI_WORDS_BYTES];  /* With its unit and default. */
} cli_flag_words;

extern const char cli_tagline[], cli_exit_statuses[];

cli_flag_words cli_describe_flag(const cli_flag *flag);
/* "undersea warp IN -o OUT [options]" */
void cli_usage(const cli_command *command, char text[CLI_WORDS_BYTES]);
void cli_print_overview(void);
void cli_print_help(const cli_command *command);

#endif
