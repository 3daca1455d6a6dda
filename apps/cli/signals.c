#include "signals.h"

#include "base/numbers.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* Some work cannot be cancelled, such as reading a huge model. */
enum { PATIENCE_SECONDS = 3 };

static atomic_int stop_signal;

static void handle(int number, void (*handler)(int)) {
    const struct sigaction action = {.sa_handler = handler};
    sigaction(number, &action, NULL);
}

void cli_obey_signal(void) {
    if (!stop_signal) return;
    handle(stop_signal, SIG_DFL);
    raise(stop_signal);
}

static void lose_patience(int number) {
    (void)number;
    cli_obey_signal();
}

static void ask_to_stop(int number) {
    if (atomic_exchange(&stop_signal, number)) return;
    handle(SIGALRM, lose_patience);
    alarm(PATIENCE_SECONDS);
}

void cli_catch_signals(void) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < USEA_COUNT(stops); i++) {
        struct sigaction inherited;
        sigaction(stops[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) handle(stops[i], ask_to_stop); /* Keeps nohup's choice. */
    }
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
}

int cli_stop_signal(void) {
    return stop_signal;
}
