#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void usea_error_set(usea_error *err, usea_status status, const char *format, ...) {
    if (!err) return;
    va_list args;
    va_start(args, format);
    err->status = status;
    vsnprintf(err->message, sizeof err->message, format, args);
    va_end(args);
}

void usea_error_prefix(usea_error *err, const char *format, ...) {
    if (!err) return;
    const usea_error cause = *err;
    va_list args;
    va_start(args, format);
    vsnprintf(err->message, sizeof err->message, format, args);
    va_end(args);
    const size_t used = strlen(err->message);
    snprintf(err->message + used, sizeof err->message - used, "%s", cause.message);
}
