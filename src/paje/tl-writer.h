#pragma once

#include "tl-containers.h"

struct TlpajeWriter {
    TlpLanes lanes;
    TlpajeContainer root;
    TlpajeType root_type;
    bool owns_fd;

    /* Under the main lane's lock. */
    TlpajeType *last_type;
    TlpajeContainer *last_container;
    uint64_t n_types;
    uint64_t n_containers;
};
