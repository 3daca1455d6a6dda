/* undersea completions: scripts that teach a shell the commands, their options and their choices. */
#include "help.h"

#include <stdio.h>
#include <string.h>

typedef void flag_printer(const cli_command *command, const cli_flag *flag);

static void each_flag(const cli_command *command, flag_printer *print) {
    cli_flags flags;
    cli_flags_of(command, &flags);
    for (int i = 0; i < flags.count; i++) print(command, &flags.items[i]);
}

static bool takes_file(const cli_flag *flag) {
    return flag->option && cli_flag_takes_value(flag) && strstr(flag->option->value, "FILE");
}

static bool has_choices(const cli_flag *flag) {
    return flag->param && flag->param->choices;
}

static void print_choices(const cli_flag *flag) {
    for (int i = 0; has_choices(flag) && flag->param->choices[i]; i++)
        printf("%s%s", i ? " " : "", flag->param->choices[i]);
}

/* For the inside of single quotes. A backslash goes before each of `special`. */
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void bash_value(const cli_command *command, const cli_flag *flag) {
    if (!cli_flag_takes_value(flag) || takes_file(flag)) return;
    printf("        '%s --%s') compopt +o default 2>/dev/null; words='", command->name, flag->name);
    print_choices(flag);
    puts("' ;;");
}

static void bash_name(const cli_command *command, const cli_flag *flag) {
    (void)command;
    printf(" --%s", flag->name);
}

static void print_bash(void) {
    puts("_undersea() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n    if ((COMP_CWORD == 1)); then");
    printf("        words='--help --version");
    for (const cli_command *const *command = cli_commands; *command; command++)
        printf(" %s", (*command)->name);
    puts("'\n    elif [[ $word == -* ]]; then\n        case ${COMP_WORDS[1]} in");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("        %s) words='--help", (*command)->name);
        each_flag(*command, bash_name);
        puts("' ;;");
    }
    puts("        esac\n    else\n        case \"${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}\" in");
    for (const cli_command *const *command = cli_commands; *command; command++)
        each_flag(*command, bash_value);
    puts("        esac\n    fi\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\n"
         "complete -o default -F _undersea undersea");
}

static void zsh_spelling(const cli_flag *flag, const char *dashes, const char *name) {
    printf(" \\\n        '%s%s%s[", flag->option && flag->option->kind == CLI_LIST ? "*" : "", dashes, name);
    print_quoted(cli_describe_flag(flag).help, "[]:\\");
    printf("]%s", !cli_flag_takes_value(flag) ? "" : takes_file(flag) ? ":file:_files" : ":value:");
    if (has_choices(flag)) {
        putchar('(');
        print_choices(flag);
        putchar(')');
    }
    putchar('\'');
}

static void zsh_flag(const cli_command *command, const cli_flag *flag) {
    (void)command;
    zsh_spelling(flag, "--", flag->name);
    if (flag->letter) zsh_spelling(flag, "-", (const char[]){flag->letter, '\0'});
}

static void print_zsh(void) {
    puts("#compdef undersea\nif ((CURRENT == 2)); then\n    local -a names=(");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("        '%s:", (*command)->name);
        print_quoted((*command)->summary, "\\");
        puts("'");
    }
    puts("    )\n    _describe command names\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("%s)\n    _arguments '*:file:_files'", (*command)->name);
        each_flag(*command, zsh_flag);
        puts("\n    ;;");
    }
    puts("esac");
}

static void fish_flag(const cli_command *command, const cli_flag *flag) {
    printf("complete -c undersea -n '__fish_seen_subcommand_from %s' -l %s", command->name, flag->name);
    if (flag->letter) printf(" -s %c", flag->letter);
    if (takes_file(flag)) {
        printf(" -r");
    } else if (cli_flag_takes_value(flag)) {
        printf(" -x -a '");
        print_choices(flag);
        putchar('\'');
    }
    printf(" -d '");
    print_quoted(cli_describe_flag(flag).help, "\\");
    puts("'");
}

static void print_fish(void) {
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("complete -c undersea -n __fish_use_subcommand -f -a %s -d '", (*command)->name);
        print_quoted((*command)->summary, "\\");
        puts("'");
        each_flag(*command, fish_flag);
    }
}

static usea_status run(cli_call *call, void *settings, usea_error *err) {
    (void)settings;
    const char *shell = call->operands.items[0];
    void (*const print)(void) = !strcmp(shell, "bash")   ? print_bash
                                : !strcmp(shell, "zsh")  ? print_zsh
                                : !strcmp(shell, "fish") ? print_fish
                                                         : NULL;
    if (!print) return cli_wrong_call(call, err, "'%.200s' is not one of bash, zsh, fish", shell);
    print();
    return USEA_OK;
}

const cli_command cli_completions_command = {
    .name = "completions",
    .operands = "SHELL",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print the completion script for bash, zsh or fish",
    .run = run,
};
