/* undersea manual: the manual page, in roff. */
#include "help.h"

#include <stdio.h>

/* A line of text in which roff finds nothing to obey. */
static void print_text(const char *before, const char *text, const char *after) {
    printf("%s\\&", before);
    for (; *text; text++) {
        if (*text == '\\' || *text == '-' || *text == '\'')
            fputs(*text == '\\' ? "\\e" : *text == '-' ? "\\-" : "\\(aq", stdout);
        else
            putchar(*text);
    }
    printf("%s\n", after);
}

static void print_flag(const cli_flag *flag) {
    const cli_flag_words words = cli_describe_flag(flag);
    print_text(".TP\n\\fB", words.names, "\\fR");
    print_text("", words.help, "");
}

static void print_command(const cli_command *command) {
    char usage[CLI_WORDS_BYTES];
    cli_usage(command, usage);
    print_text(".SS ", usage, "");
    print_text("", command->summary, "");
    if (command->details) print_text(".PP\n", command->details, "");
    cli_flags flags;
    cli_flags_of(command, &flags);
    const char *lead = ".PP\nShared options: \\-\\-";
    for (const cli_flag *flag = flags.items; flag < flags.items + flags.count; flag++) {
        if (!flag->shared) {
            print_flag(flag);
            continue;
        }
        print_text(lead, flag->name, "");
        lead = "\\-\\-";
    }
    for (const char *const *example = command->examples; example && *example; example++) {
        printf(".IP\n.EX\nundersea %s ", command->name);
        print_text("", *example, "\n.EE");
    }
}

static usea_status run(cli_call *call, void *settings, usea_error *err) {
    (void)call, (void)settings, (void)err;
    printf(".TH UNDERSEA 1 \"\" \"undersea %s\"\n.nh\n.ad l\n.SH NAME\nundersea \\- %s\n", usea_version(),
           cli_tagline);
    puts(".SH SYNOPSIS\n.B undersea\n.I COMMAND\n[options]\n.SH COMMANDS");
    for (const cli_command *const *command = cli_commands; *command; command++) print_command(*command);
    puts(".SH SHARED OPTIONS");
    cli_flags shared;
    cli_all_shared_flags(&shared);
    for (int i = 0; i < shared.count; i++) print_flag(&shared.items[i]);
    print_text(".SH EXIT STATUS\n", cli_exit_statuses, ".");
    return USEA_OK;
}

const cli_command cli_manual_command = {
    .name = "manual",
    .summary = "print the manual page, for man -l -",
    .run = run,
};
