/* The API's structs as dicts, by a table of each struct's fields. The compiler supplies their types and places.
 * Define STRUCT before a table, and end the table with {0}. */
#ifndef GG_PYTHON_FIELDS_H
#define GG_PYTHON_FIELDS_H

#include "call.h"

typedef enum field_kind {
    KIND_BOOL,
    KIND_CHAR,
    KIND_INT,
    KIND_U32,
    KIND_U64,
    KIND_DOUBLE,
    KIND_TEXT,
    KIND_CHARS,  /* an array inside the struct */
    KIND_COUNTS, /* likewise, of uint64_t */
    KIND_CHOICE, /* an enum, by name */
    KIND_U32_ARRAY,
    KIND_U64_ARRAY,
    KIND_DOUBLE_ARRAY,
} field_kind;

typedef struct field {
    const char *name;
    field_kind kind;
    size_t offset, size;
    const char *const *choices; /* ends with NULL */
    size_t count_offset;        /* if not 0, of an array's size_t length; otherwise it has an item for each vertex */
    size_t last_offset;         /* if not 0, of an array's last index, a uint32_t */
} field;

#define MEMBER(member) (((STRUCT *)0)->member)
#define KIND_OF(member)                                                                                                \
    _Generic(MEMBER(member), bool: KIND_BOOL, char: KIND_CHAR, int: KIND_INT, uint32_t: KIND_U32, uint64_t: KIND_U64,  \
             double: KIND_DOUBLE, const char *: KIND_TEXT, char *: KIND_CHARS, uint64_t *: KIND_COUNTS,                \
             const uint32_t *: KIND_U32_ARRAY, const uint64_t *: KIND_U64_ARRAY, const double *: KIND_DOUBLE_ARRAY)
#define PLACE(member) .name = #member, .offset = offsetof(STRUCT, member), .size = sizeof(__typeof__(MEMBER(member)))

#define FIELD(member)                                                                                                  \
    { PLACE(member), .kind = KIND_OF(member) }
#define CHOICE(member, names)                                                                                          \
    { PLACE(member), .kind = KIND_CHOICE, .choices = (names) }
#define LIST(member, count)                                                                                            \
    { PLACE(member), .kind = KIND_OF(member), .count_offset = offsetof(STRUCT, count) }
#define UP_TO(member, last)                                                                                            \
    { PLACE(member), .kind = KIND_OF(member), .last_offset = offsetof(STRUCT, last) }

extern const char *const backend_names[];

/* Sets the fields that `values` names, but for those that are None. Text and arrays are borrowed for the call. */
bool fields_fill(void *out, const field *fields, PyObject *values, call *borrower);

/* A dict of all the fields. Its arrays are views that keep `owner` alive. */
PyObject *fields_read(const void *in, const field *fields, PyObject *owner, uint64_t vertices);

/* Appends `item` and drops the reference to it. If either is NULL or that fails, it clears `*list`. */
void list_push(PyObject **list, PyObject *item);

#endif
