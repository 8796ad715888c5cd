/* The few functions of the C library that the recorder stands in front of. */
#pragma once

#include <signal.h>

int tl_real_sigaction(int number, const struct sigaction *action, struct sigaction *previous);
