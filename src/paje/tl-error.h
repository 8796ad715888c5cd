#pragma once

#include "tautline-paje.h"

/* Keeps a long name from crowding out the rest of a message. */
#define TLP_NAME "\"%.100s\""

__attribute__((cold, format(printf, 1, 2))) void tlp_set_message(const char *format, ...);
__attribute__((cold)) void tlp_set_status(TlpajeStatus status);
__attribute__((cold)) void tlp_set_null_failure(const char *what);

/* Records the calling thread's failure, and has the value `status`. */
#define TLP_FAIL(status, ...) (tlp_set_message(__VA_ARGS__), tlp_set_status(status), (status))
#define TLP_FAIL_MEMORY() TLP_FAIL(TLPAJE_ERROR_MEMORY, "There is not enough memory")
#define TLP_FAIL_NULL(what) (tlp_set_null_failure(what), TLPAJE_ERROR_ARGUMENT)
