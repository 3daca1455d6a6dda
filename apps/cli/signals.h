/* Stopping in good order, so that unfinished files are removed and old outputs stay. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

/* Ctrl-C, SIGTERM and SIGHUP now ask for a stop; a closed pipe or a size limit makes the write fail. */
void cli_catch_signals(void);
/* The signal that asked for a stop, or 0. */
int cli_stop_signal(void);
/* Ends the process by that signal, if there was one, so that a calling script stops too. */
void cli_obey_signal(void);

#endif
