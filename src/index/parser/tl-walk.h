/* Goes through a parsed unit, and notes the facts of each file that is wanted. */
#pragma once

#include "tl-entities.h"
#include "tl-pragmas.h"

/* A definition that the walk is inside. */
typedef struct TlScope {
    struct TlScope *outer;
    const TlEntity *entity;
    TlFileFacts *facts;
    guint position; /* of its declaration in those */
} TlScope;

/* The call whose parts the walk is inside, until it meets the callee's name. */
typedef struct {
    const TlEntity *callee;
    gboolean is_unresolved; /* in a template: the next name that may be a function is the callee */
    int n_arguments;
} TlOpenCall;

typedef struct {
    CXTranslationUnit unit;
    TlUnitFiles *files;
    TlEntities *entities;
    gboolean has_openmp;
    TlScope *scope;
    TlOpenCall call;
    const TlPragma *next_pragma; /* those of the current function that are still ahead */
    const TlPragma *pragmas_end;
} TlWalk;

void tl_walk_unit(TlSession *session, CXTranslationUnit unit, TlUnitFiles *files,
                  gboolean has_openmp);

/* For the files that make up the walk. */

void tl_walk_children(TlWalk *self, CXCursor cursor);
TlPoint tl_walk_locate(const TlWalk *self, CXCursor cursor);
void tl_walk_mention(const TlWalk *self, const TlEntity *entity, TlPoint point,
                     TlOccurrenceRole role);
void tl_walk_relate(const TlWalk *self, const TlEntity *target, TlRelationKind kind,
                    TlRelationFlags flags, TlPoint point);
/* Marks the current function, and those that it is written in. */
void tl_walk_mark(const TlWalk *self, TlSymbolFlags flags);

/* tl-walk-calls.c */
void tl_walk_call(TlWalk *self, CXCursor call);
void tl_walk_reference(TlWalk *self, CXCursor reference);
void tl_walk_overloads(TlWalk *self, CXCursor overloads);
/* `field[i]` or `field(i)` in a template, where libclang resolves nothing. */
void tl_walk_dependent_operator(TlWalk *self, CXCursor use, const char *name);
/* The destructor that runs for an object of `type`, unseen in the text. */
void tl_walk_destroy(TlWalk *self, CXType type, gboolean may_be_derived, TlPoint point);
