/* The process that looks after a job, so that the job does not depend on the connection. It speaks
 * through files in the job's folder: the next connection may reach another login node. */
#pragma once

#include <stdbool.h>

#define TL_KEEPER_INPUT "input"             /* a named pipe */
#define TL_KEEPER_INPUT_TAKEN "input-taken" /* how far the last piece has got */
#define TL_KEEPER_INPUT_ENDED "input-ended" /* no more will be written to it */

enum {
    TL_KEEPER_LOOK_MS = 250, /* for changes that another node makes */
    TL_KEEPER_PULSE_SECONDS = 10,
};

/* Carries out TL_WIRE_START, and replies once the program has started. */
void tl_keeper_start(char **words);

/* A descriptor that becomes readable when this node makes the changes of `mask` in the folder. */
int tl_keeper_watch_folder(const char *folder, unsigned mask);
/* Reads away what such a descriptor has to tell. */
void tl_keeper_drain(int fd);
