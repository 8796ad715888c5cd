/* Starts and ends the recording of a process. */
#pragma once

/* Does its work once, and nothing outside `tautline-cli record`. */
void tl_process_start(void);
