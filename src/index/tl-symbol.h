/* What the source index knows: symbols, where they occur, and how they relate. Lines count from 1,
 * and columns in bytes from 1. Paths are absolute, and keep their bytes. */
#pragma once

#include <glib.h>

/* The same in every update of an index. 0 is none. */
typedef guint64 TlSymbolId;

typedef enum {
    TL_SYMBOL_FILE,
    TL_SYMBOL_MACRO,
    TL_SYMBOL_CLASS, /* also a struct or a union */
    TL_SYMBOL_ENUM,
    TL_SYMBOL_ENUMERATOR,
    TL_SYMBOL_ALIAS,
    TL_SYMBOL_FIELD,
    TL_SYMBOL_VARIABLE, /* outside functions */
    /* The rest can be called. */
    TL_SYMBOL_FUNCTION,
    TL_SYMBOL_METHOD,
    TL_SYMBOL_CONSTRUCTOR,
    TL_SYMBOL_DESTRUCTOR,
    TL_SYMBOL_LAMBDA,
    TL_SYMBOL_REGION, /* the body of an OpenMP construct that runs as a function of its own */
} TlSymbolKind;

typedef enum {
    TL_SYMBOL_DEFINED = 1 << 0, /* its place is a definition, and no mere declaration */
    TL_SYMBOL_LIBRARY = 1 << 1, /* not the user's code */
    TL_SYMBOL_STATIC = 1 << 2,  /* local to its file, or a static member */
    TL_SYMBOL_TEMPLATE = 1 << 3,
    TL_SYMBOL_VIRTUAL = 1 << 4,
    TL_SYMBOL_ABSTRACT = 1 << 5, /* a pure virtual method, or a class that has one */
    TL_SYMBOL_PROTECTED = 1 << 6,
    TL_SYMBOL_PRIVATE = 1 << 7,
    /* It holds OpenMP, starts threads or calls MPI. A class has these if one of its methods has. */
    TL_SYMBOL_OPENMP = 1 << 8,
    TL_SYMBOL_THREADS = 1 << 9,
    TL_SYMBOL_MPI = 1 << 10,
    TL_SYMBOL_MEASURED = 1 << 11, /* known from a run alone */
    TL_SYMBOL_MAIN = 1 << 12,     /* `main`, or a main program of Fortran */
    TL_SYMBOL_PARALLEL = TL_SYMBOL_OPENMP | TL_SYMBOL_THREADS | TL_SYMBOL_MPI,
} TlSymbolFlags;

/* Strings are UTF-8, apart from `file`. Only `file` may be NULL. */
typedef struct {
    TlSymbolId id;
    TlSymbolId parent; /* the class or enum of a member; the function around a lambda or region */
    TlSymbolKind kind;
    TlSymbolFlags flags;
    const char *name;      /* "apply"; of a file, its last part */
    const char *qualified; /* "grid::Stencil::apply"; of a file, its path within the project */
    const char *signature; /* "(Field<double> &, int) const"; "<T>" for a class template; or "" */
    const char *type;      /* of a result, field, variable or alias; or "" */
    const char *file;      /* of its first definition, or else of a declaration */
    guint32 line;          /* of its name; 0 if unknown */
    guint32 column;
    guint32 first_line; /* of its whole text; both are `line` if that is unknown */
    guint32 last_line;
} TlSymbol;

typedef enum {
    TL_OCCURS_AS_DEFINITION,
    TL_OCCURS_AS_DECLARATION,
    TL_OCCURS_AS_CALL,
    TL_OCCURS_AS_USE,
} TlOccurrenceRole;

/* A name in the text. One name may stand for several symbols, as an overloaded call in a template
 * does. */
typedef struct {
    TlSymbolId symbol; /* a local variable or a parameter has an id, and no TlSymbol */
    TlSymbolId within; /* the innermost function, class or variable around it, or 0 */
    const char *file;
    guint32 line;
    guint32 column;
    guint32 length; /* in bytes; 0 where nothing is written, as for an implicit call */
    TlOccurrenceRole role;
} TlOccurrence;

/* Each is followed by its reverse. */
typedef enum {
    TL_RELATION_CALLEES,
    TL_RELATION_CALLERS,
    TL_RELATION_BASES,
    TL_RELATION_SUBCLASSES,
    TL_RELATION_OVERRIDDEN, /* the methods that a method overrides directly */
    TL_RELATION_OVERRIDERS,
} TlRelationKind;

typedef enum {
    /* A call that is chosen at run time, among the callee and its overriders; or a virtual base. */
    TL_RELATION_VIRTUAL = 1 << 0,
    /* The function's address is taken there, or a call in a template may mean it. */
    TL_RELATION_POSSIBLE = 1 << 1,
    TL_RELATION_IMPLICIT = 1 << 2, /* of a destructor */
} TlRelationFlags;

typedef struct {
    const TlSymbol *symbol; /* the other end */
    TlRelationFlags flags;
    const char *file; /* of the first call, or of the base's name */
    guint32 line;
} TlRelation;

gboolean tl_symbol_is_callable(const TlSymbol *self);

/* "Class", "Constructor": translated. */
const char *tl_symbol_get_kind_label(const TlSymbol *self);

/* The qualified name with the signature, which tells overloads apart. */
char *tl_symbol_dup_title(const TlSymbol *self);

/* The id of `name` within the scope that has the id `scope`, or within none for 0. */
TlSymbolId tl_symbol_id_of_name(TlSymbolId scope, const char *name);
TlSymbolId tl_symbol_id_of_file(const char *path);

/* Of two calls between the same functions, taken as one. */
TlRelationFlags tl_relation_flags_join(TlRelationFlags a, TlRelationFlags b);
