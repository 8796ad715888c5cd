/* Shared by the files that make up TlSources. */
#pragma once

#include "tl-build-marks.h"
#include "tl-draft-keeper.h"
#include "tl-source-page.h"
#include "tl-sources.h"

struct _TlSources {
    GObject parent_instance;

    TlBus *bus;
    GPtrArray *pages; /* not owned */
    TlBuildMarks *build_marks;
    TlDraftKeeper *draft_keeper; /* or NULL */
};
