#include "tl-error.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define EARLIER ". An earlier call failed: "

static _Thread_local bool is_null_failure;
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
    is_null_failure = false;
}

/* A NULL handle mostly comes from a call that failed, so that call's message is kept. */
void tlp_set_null_failure(const char *what) {
    const char *cause = is_null_failure ? strstr(latest_message, EARLIER) : latest_message;

    if (cause == NULL || cause[0] == '\0')
        tlp_set_message("The %s is NULL", what);
    else
        tlp_set_message("The %s is NULL%s%s", what, is_null_failure ? "" : EARLIER, cause);
    latest_status = TLPAJE_ERROR_ARGUMENT;
    is_null_failure = true;
}

TlpajeStatus tlpaje_error(void) {
    return latest_status;
}

const char *tlpaje_error_message(void) {
    return latest_message;
}
