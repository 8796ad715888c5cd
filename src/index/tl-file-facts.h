/* What one file declares, mentions and relates, on its way from a parser to the index. */
#pragma once

#include "tl-symbol.h"

#define TL_FILE_FACTS_TYPE "(aybttayatatat)"

/* Strings are offsets into those of the facts. */
typedef struct {
    TlSymbolId id;
    TlSymbolId parent;
    guint32 kind;
    guint32 flags;
    guint32 name;
    guint32 qualified;
    guint32 signature;
    guint32 type;
    guint32 linkage;
    guint32 line;
    guint32 column;
    guint32 first_line;
    guint32 last_line;
} TlDeclarationFact;

/* The index stores these as they are. */
typedef struct {
    TlSymbolId within;
    guint32 line;
    guint32 column;
    guint32 length;
    guint32 role;
} TlPlace;

typedef struct {
    TlSymbolId symbol;
    TlPlace place;
} TlMentionFact;

typedef struct {
    TlSymbolId source;
    TlSymbolId target;
    guint32 kind; /* the first of a pair of TlRelationKind */
    guint32 flags;
    guint32 line;
    guint32 column;
} TlRelationFact;

typedef struct {
    char *path;
    /* A library's facts are the few that are used, and add to those that the index has. */
    gboolean is_library;
    guint64 text_hash; /* of the text that they are about */
    guint64 variant;   /* stands for the file with just these parts of it switched off */
    GString *strings;
    GArray *declarations;
    GArray *mentions;
    GArray *relations;
} TlFileFacts;

guint64 tl_file_facts_hash_text(const char *bytes, gsize length);

TlFileFacts *tl_file_facts_new(const char *path, gboolean is_library);
void tl_file_facts_free(TlFileFacts *self);

/* `linkage` is its mangled name, or "". Returns its position among the declarations. */
guint tl_file_facts_declare(TlFileFacts *self, const TlSymbol *symbol, const char *linkage);
/* The file itself, under the name `qualified`. */
void tl_file_facts_declare_file(TlFileFacts *self, const char *qualified);
TlDeclarationFact *tl_file_facts_get_declaration(const TlFileFacts *self, guint position);

/* Orders the mentions by symbol, and drops repeats of them and of relations. */
void tl_file_facts_tidy(TlFileFacts *self);

/* Tidies it. Floating, of TL_FILE_FACTS_TYPE. */
GVariant *tl_file_facts_pack(TlFileFacts *self);
TlFileFacts *tl_file_facts_unpack(GVariant *packed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlFileFacts, tl_file_facts_free)
