/* The line in the header bar that says what a job is doing, or how the last one ended. Nothing in
 * it is animated, since drawing would take time from the program being measured. */
#pragma once

#include "tl-runner.h"

#define TL_TYPE_STATUS (tl_status_get_type())
G_DECLARE_FINAL_TYPE(TlStatus, tl_status, TL, STATUS, AdwBin)

void tl_status_show_progress(TlStatus *self, const TlProgress *progress);
void tl_status_show_verdict(TlStatus *self, TlVerdict verdict, const char *text);
