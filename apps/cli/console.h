/* Messages and progress, on standard error. For the main thread only. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include <undersea/base.h>

/* Silences notes and progress. */
void cli_set_quiet(bool quiet);
/* Each prints one line, with control characters escaped. */
void cli_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void cli_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* `total` is 0 where it is not known; `unit` is a plural, such as "frames". Short work shows nothing. */
void cli_progress_start(int64_t total, const char *unit);
/* One more is done. USEA_ERR_CANCELLED once a signal has asked the program to stop. */
usea_status cli_progress_step(usea_error *err);
/* The context's keep_going hook. */
bool cli_keep_going(void *host, double done);
/* Takes the bar off the screen. */
void cli_progress_end(void);

#endif
