/* The index's database. It is a cache: a file of another version is made anew. */
#pragma once

#define TL_INDEX_FILE "index.db"
#define TL_INDEX_VERSION 1

/* A file's id is that of its symbol. `places` holds TlPlace records, and `reads` ids of files. */
#define TL_INDEX_SCHEMA                                                                            \
    "CREATE TABLE state(name PRIMARY KEY, value) WITHOUT ROWID;"                                   \
    "CREATE TABLE files(id INTEGER PRIMARY KEY, path, is_library, stamp, hash, variant, weight);"  \
    "CREATE TABLE units(file INTEGER PRIMARY KEY, signature, gives_headers, reads);"               \
    "CREATE TABLE problems(unit INTEGER PRIMARY KEY, file, line, message);"                        \
    "CREATE TABLE declarations(symbol, parent, kind, flags, name, qualified, signature, type,"     \
    "  file, line, column, first_line, last_line, linkage);"                                       \
    "CREATE UNIQUE INDEX declarations_of_symbol ON declarations(symbol, file, line);"              \
    "CREATE INDEX declarations_in_file ON declarations(file, line);"                               \
    "CREATE INDEX declarations_by_name ON declarations(name, qualified);"                          \
    "CREATE INDEX declarations_in_parent ON declarations(parent) WHERE parent != 0;"               \
    "CREATE TABLE mentions(file, symbol, places, PRIMARY KEY(file, symbol)) WITHOUT ROWID;"        \
    "CREATE INDEX mentions_of_symbol ON mentions(symbol);"                                         \
    "CREATE TABLE relations(file, source, target, kind, flags, line, column,"                      \
    "  PRIMARY KEY(file, source, target, kind)) WITHOUT ROWID;"                                    \
    "CREATE INDEX relations_from ON relations(source);"                                            \
    "CREATE INDEX relations_to ON relations(target);"                                              \
    "PRAGMA user_version = " G_STRINGIFY(TL_INDEX_VERSION)
