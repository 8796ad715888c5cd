/* Gives each declaration of a unit the identity and name that it has in every unit. */
#pragma once

#include "tl-unit-files.h"

typedef enum {
    TL_ENTITY_SYMBOL,
    TL_ENTITY_LOCAL,     /* a variable, parameter or label, which has only an id and a name */
    TL_ENTITY_NAMESPACE, /* or whatever else adds at most a qualifier to its members */
} TlEntityKind;

typedef struct TlEntity {
    CXCursor cursor; /* its first declaration, as written */
    const struct TlEntity *parent;
    TlEntityKind what;
    TlSymbolKind kind;
    TlSymbolId id;
    char *name;
    char *qualified;
    gboolean is_library;
    gboolean is_in_template;
} TlEntity;

typedef struct TlEntities TlEntities;

TlEntities *tl_entities_new(TlSession *session, TlUnitFiles *files);
void tl_entities_free(TlEntities *self);

/* Of a declaration or a macro's definition. NULL for what the index leaves out, such as the members
 * that the compiler writes. */
const TlEntity *tl_entities_get(TlEntities *self, CXCursor cursor);

/* The same, for one that is used: a library's is then declared in the facts of its header. */
const TlEntity *tl_entities_use(TlEntities *self, CXCursor cursor);

/* Declares a library's header, which is included as `name`. */
void tl_entities_use_header(TlEntities *self, const TlUnitFile *header, const char *name);

/* A lambda or a region, which `cursor` is the text of, in `parent` (which may be NULL). */
const TlEntity *tl_entities_add_body(TlEntities *self, CXCursor cursor, TlSymbolKind kind,
                                     const TlEntity *parent);

/* Adds `cursor`, a declaration of `entity` with its name at `point`, to the facts there. Returns
 * its position among them. */
guint tl_entities_declare(TlEntities *self, const TlEntity *entity, CXCursor cursor, TlPoint point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlEntities, tl_entities_free)
