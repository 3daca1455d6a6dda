/* Reporting failures to the caller. */
#ifndef USEA_BASE_ERROR_H
#define USEA_BASE_ERROR_H

#include <undersea/base.h>

void usea_error_set(usea_error *err, usea_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Puts the formatted text in front of the message already there: a file, a line, a key. */
void usea_error_prefix(usea_error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Fills `err` and gives `status`. A macro, so that analysers see the value. */
#define usea_fail(err, status, ...) (usea_error_set(err, status, __VA_ARGS__), (status))
#define usea_out_of_memory(err) usea_fail(err, USEA_ERR_MEMORY, "out of memory")

/* Returns a failed call's status from the calling function. */
#define USEA_TRY(call)                                                                                       \
    do {                                                                                                     \
        const usea_status tried = (call);                                                                    \
        if (tried != USEA_OK) return tried;                                                                  \
    } while (0)

#endif
