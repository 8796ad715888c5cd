/* Built twice with different names, so that two libraries take one address in turn. */
#include "work.h"

#ifndef WORK
#define WORK first_work
#endif

void plugin_enter(void);

static NOT_INLINED void WORK(void) {
    SPIN(60);
}

void plugin_enter(void) {
    WORK();
    STAY();
}
