/* Takes demangled C++ names apart. C and Fortran names pass through unchanged. */
#pragma once

#include <glib.h>

/* How many qualifiers are namespaces, when no debug information says. */
#define TL_NAMESPACE_DEPTH_UNKNOWN (-1)

typedef struct {
    char *brief;          /* no return type, parameters or long template arguments */
    char *namespace_name; /* NULL outside any namespace */
    char *class_name;     /* qualified, one for all of a template's instances; NULL if none */
    int namespace_depth;
} TlNameParts;

void tl_name_parts_init(TlNameParts *self, const char *name, int namespace_depth);
void tl_name_parts_clear(TlNameParts *self);

/* The qualified name alone, with no template arguments: one for all instances and overloads. */
char *tl_name_dup_plain(const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TlNameParts, tl_name_parts_clear)
