/* Lists what a build of a project may need, and how each file is to reach the copy. */
#pragma once

#include "tl-file-kind.h"

#include <gio/gio.h>

/* These values are stored in a copy's manifest. */
typedef enum {
    TL_TREAT_FOLDER = 0,
    TL_TREAT_COPY = 1,
    TL_TREAT_LINK = 2, /* the user's links, and large data */
    /* Perhaps prebuilt, perhaps the user's own build of it: copied with a very old date, so that
     * any rule for it runs. */
    TL_TREAT_OUTDATE = 3,
    TL_TREAT_WITHHOLD = 4, /* the product of the user's own build */
} TlTreatment;

typedef struct {
    char *path;
    char *link_target;
    TlFileKind kind;
    TlTreatment treatment;
    struct timespec modified;
    guint64 stamp; /* changes with the file; 0 if it is too fresh for that to hold */
} TlSurveyEntry;

typedef struct {
    const char *project;
    gboolean builds_in_place;
    const char *const *left_out; /* names; may be NULL */
    /* Whether a source is as it was at the last survey, so that it need not be read. */
    gboolean (*is_known)(const TlSurveyEntry *entry, gconstpointer user_data);
    gconstpointer user_data;
} TlSurveyOptions;

/* TlSurveyEntry pointers, each folder before what it holds. The set `reached` has the paths outside
 * the project that are known to be needed, and gains those that are found. */
GPtrArray *tl_survey_take(const TlSurveyOptions *options, GHashTable *reached,
                          GCancellable *cancellable, GError **error);
