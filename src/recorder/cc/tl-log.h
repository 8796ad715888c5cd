/* Notes each compile command of a project's build, for the source index. */
#pragma once

/* Names the file to append to. A record is strings that each end in a NUL: the folder, the
 * compiler, its arguments, and an empty one. */
#define TL_CC_LOG_VARIABLE "TAUTLINE_CC_LOG"

/* A failure costs only the index its flags, so it is silent. */
void tl_log_command(const char *compiler, char *const *arguments);
