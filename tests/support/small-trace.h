/* Traces that a test spells out. */
#pragma once

#include "tl-run.h"

/* Reads lines after a header that has the container type P, its states S, events E and links L,
 * and the containers a and b. The lines are
 *
 *   containers NAME PARENT               links NAME PARENT FROM TO
 *   create TIME TYPE PARENT NAME         event TIME E IN VALUE
 *   push TIME S IN VALUE                 pop TIME S IN
 *   call TIME S IN VALUE FILE LINE       start TIME TYPE 0 VALUE FROM KEY SIZE
 *   end TIME TYPE 0 VALUE TO KEY
 */
TlRun *small_trace_read(const char *lines);
