/* Writes traces in the Paje format. The reference is the manual page tautline-paje(3).
 *
 * Any thread may make any call, but for tlpaje_close(). A call that is refused changes nothing.
 * Strings and fields are copied. Handles belong to their writer, and last until it is closed.
 */
#ifndef TAUTLINE_PAJE_H
#define TAUTLINE_PAJE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef struct TlpajeWriter TlpajeWriter;
typedef struct TlpajeType TlpajeType;
typedef struct TlpajeValue TlpajeValue;
typedef struct TlpajeContainer TlpajeContainer;

enum {
    TLPAJE_KEY_SIZE = 24,
    TLPAJE_MAX_FIELD_NAME = 255,
    TLPAJE_MAX_TEXT = 262144 /* bytes, in all the strings of one call */
};

typedef enum {
    TLPAJE_OK = 0,
    TLPAJE_ERROR_IO = 1,
    TLPAJE_ERROR_MEMORY = 2,
    TLPAJE_ERROR_ARGUMENT = 3,
    TLPAJE_ERROR_TEXT = 4,
    TLPAJE_ERROR_FIELD = 5,
    TLPAJE_ERROR_TYPE = 6,
    TLPAJE_ERROR_TIME = 7,
    TLPAJE_ERROR_DESTROYED = 8,
    TLPAJE_ERROR_EMPTY = 9,
    TLPAJE_ERROR_LINK = 10,
    TLPAJE_ERROR_HIERARCHY = 11,
    TLPAJE_ERROR_NOT_FOUND = 12
} TlpajeStatus;

/* Each from 0 to 1. */
typedef struct {
    double red, green, blue;
} TlpajeColor;

typedef enum {
    TLPAJE_FIELD_STRING = 0,
    TLPAJE_FIELD_INT = 1,
    TLPAJE_FIELD_HEX = 2,
    TLPAJE_FIELD_DOUBLE = 3,
    TLPAJE_FIELD_DATE = 4,
    TLPAJE_FIELD_COLOR = 5
} TlpajeFieldType;

/* An extra field of an event. "File" and "Line" give its source position. */
typedef struct {
    const char *name;
    TlpajeFieldType type;
    union {
        const char *string;
        int64_t integer;
        uint64_t hex;
        double real; /* a date too */
        TlpajeColor color;
    } as;
} TlpajeField;

TlpajeField tlpaje_string(const char *name, const char *string);
TlpajeField tlpaje_int(const char *name, int64_t integer);
TlpajeField tlpaje_hex(const char *name, uint64_t hex);
TlpajeField tlpaje_double(const char *name, double real);
TlpajeField tlpaje_date(const char *name, double time);
TlpajeField tlpaje_color(const char *name, TlpajeColor color);

/* The calling thread's latest failure. A function that returns a handle fails with NULL. */
TlpajeStatus tlpaje_error(void);
const char *tlpaje_error_message(void);

/* Paje has no way to write a double quote or a line break. This turns them into a single quote
 * and a space, in place, and returns its argument. */
char *tlpaje_clean_text(char *text);

TlpajeWriter *tlpaje_open(const char *path);
/* The descriptor stays the caller's to close. */
TlpajeWriter *tlpaje_open_fd(int fd);
/* A whole number that is added to every time, at no cost in precision. Set it before any event. */
TlpajeStatus tlpaje_set_origin(TlpajeWriter *writer, double origin);
TlpajeStatus tlpaje_flush(TlpajeWriter *writer);
/* Ends what is still open at the greatest time seen, and frees the writer whatever the result. */
TlpajeStatus tlpaje_close(TlpajeWriter *writer);

/* The type hierarchy. Names may repeat, and a colour may be NULL. */

TlpajeType *tlpaje_root_type(TlpajeWriter *writer);
TlpajeType *tlpaje_define_container_type(TlpajeType *parent, const char *name);
TlpajeType *tlpaje_define_state_type(TlpajeType *parent, const char *name);
TlpajeType *tlpaje_define_event_type(TlpajeType *parent, const char *name,
                                     const TlpajeColor *color);
TlpajeType *tlpaje_define_variable_type(TlpajeType *parent, const char *name,
                                        const TlpajeColor *color);
TlpajeType *tlpaje_define_link_type(TlpajeType *parent, const char *name, const TlpajeType *from,
                                    const TlpajeType *to);
TlpajeValue *tlpaje_define_value(TlpajeType *type, const char *name, const TlpajeColor *color);

/* From a Property List. `origin` stands for the file's name in messages. */
TlpajeStatus tlpaje_load_hierarchy(TlpajeWriter *writer, const char *path);
TlpajeStatus tlpaje_parse_hierarchy(TlpajeWriter *writer, const char *text, size_t length,
                                    const char *origin);

/* The first that was defined with the name. */
TlpajeType *tlpaje_find_type(const TlpajeType *parent, const char *name);
TlpajeValue *tlpaje_find_value(const TlpajeType *type, const char *name);

/* Events. Time must not go back within one container and type. A value implies its type. */

TlpajeContainer *tlpaje_root(TlpajeWriter *writer);
TlpajeContainer *tlpaje_create_container(TlpajeContainer *parent, double time,
                                         const TlpajeType *type, const char *name,
                                         const TlpajeField *fields, size_t n_fields);
/* With its descendants. Destroying the root sets the end of the trace. */
TlpajeStatus tlpaje_destroy_container(TlpajeContainer *container, double time,
                                      const TlpajeField *fields, size_t n_fields);

TlpajeStatus tlpaje_set_state(TlpajeContainer *container, double time, const TlpajeValue *value,
                              const TlpajeField *fields, size_t n_fields);
TlpajeStatus tlpaje_push_state(TlpajeContainer *container, double time, const TlpajeValue *value,
                               const TlpajeField *fields, size_t n_fields);
TlpajeStatus tlpaje_pop_state(TlpajeContainer *container, double time, const TlpajeType *type,
                              const TlpajeField *fields, size_t n_fields);
TlpajeStatus tlpaje_reset_state(TlpajeContainer *container, double time, const TlpajeType *type,
                                const TlpajeField *fields, size_t n_fields);

TlpajeStatus tlpaje_new_event(TlpajeContainer *container, double time, const TlpajeValue *value,
                              const TlpajeField *fields, size_t n_fields);

TlpajeStatus tlpaje_set_variable(TlpajeContainer *container, double time, const TlpajeType *type,
                                 double number, const TlpajeField *fields, size_t n_fields);
TlpajeStatus tlpaje_add_variable(TlpajeContainer *container, double time, const TlpajeType *type,
                                 double number, const TlpajeField *fields, size_t n_fields);
TlpajeStatus tlpaje_sub_variable(TlpajeContainer *container, double time, const TlpajeType *type,
                                 double number, const TlpajeField *fields, size_t n_fields);

/* Either half may come first, and either may be the earlier. A key serves once for an owner and
 * type, whose links must be completed in the order of their later times. */
TlpajeStatus tlpaje_start_link(TlpajeContainer *owner, double time, const TlpajeValue *value,
                               const TlpajeContainer *from, const char *key,
                               const TlpajeField *fields, size_t n_fields);
TlpajeStatus tlpaje_end_link(TlpajeContainer *owner, double time, const TlpajeValue *value,
                             const TlpajeContainer *to, const char *key, const TlpajeField *fields,
                             size_t n_fields);
TlpajeStatus tlpaje_new_key(TlpajeContainer *owner, const TlpajeType *type,
                            char key[TLPAJE_KEY_SIZE]);
/* Forgets a half whose partner will not come. */
TlpajeStatus tlpaje_cancel_link(TlpajeContainer *owner, const TlpajeType *type, const char *key);

/* Notes that another file holds more of the container's events. */
TlpajeStatus tlpaje_trace_file(TlpajeContainer *container, const char *path);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
