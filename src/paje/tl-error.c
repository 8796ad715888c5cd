#include "tl-error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local TlpajeStatus latest_status;
static _Thread_local char latest_message[1024];

void tlp_set_message(const char *format, ...) {
    /* The previous message may be an argument. */
    char message[sizeof latest_message];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(latest_message, message, strlen(message) + 1);
}

void tlp_set_status(TlpajeStatus status) {
    latest_status = status;
}

TlpajeStatus tlpaje_error(void) {
    return latest_status;
}

const char *tlpaje_error_message(void) {
    return latest_message;
}
