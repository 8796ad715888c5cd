/* Passes on a job's output as it is written, and passes input to it. */
#pragma once

/* Carries out TL_WIRE_FOLLOW. A negative offset counts from the end, and a negative time is for
 * ever. `clock_file` is touched, to learn the time as the file system has it. */
void tl_follower_run(char *const *words, const char *clock_file);
