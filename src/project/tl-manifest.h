/* What a synchronised copy held after its last update. It is a cache: without it, the copy is made
 * anew. */
#pragma once

#include "tl-survey.h"

typedef struct {
    TlFileKind kind;
    TlTreatment treatment;
    guint64 stamp;
} TlManifestRecord;

typedef struct {
    GHashTable *records;  /* from the user's path to its TlManifestRecord */
    GHashTable *reached;  /* a set of paths outside the project that the build needs */
    GHashTable *supplied; /* a set of products that the build cannot do without */
} TlManifest;

/* Empty if the file is missing or was saved with another signature. */
TlManifest *tl_manifest_load(const char *path, const char *signature);
gboolean tl_manifest_save(const TlManifest *self, const char *path, const char *signature,
                          GError **error);
void tl_manifest_free(TlManifest *self);

void tl_manifest_record(TlManifest *self, const TlSurveyEntry *entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlManifest, tl_manifest_free)
