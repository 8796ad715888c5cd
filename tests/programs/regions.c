#include "work.h"

static NOT_INLINED void share(void) {
    SPIN(50);
}

int main(void) {
    for (int i = 0; i < 2; i++) {
#pragma omp parallel num_threads(3)
        {
            share();
            STAY();
        }
    }
    return 0;
}
