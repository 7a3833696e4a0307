/* Opening a shared library at first need. Linking it would slow every start, and tie the program to its presence. */
#ifndef GG_BASE_LIBRARY_H
#define GG_BASE_LIBRARY_H

#include <gpugraph/common.h>

typedef struct gg_symbol {
    const char *name;
    void *pointer; /* to the function pointer that gets its address */
} gg_symbol;

typedef struct gg_library {
    const char *file;   /* as the system's loader knows it */
    const char *folder; /* where the build found it, which is tried second */
    const char *package;
    const gg_symbol *symbols;
    size_t symbol_count;
    bool opened;
} gg_library;

/* Fills in the library's symbols, from `path` alone if that is not NULL. Fails with GG_ERROR_IO, and says which package
 * `purpose` needs. Threads may call it at once. */
gg_status gg_library_open(gg_library *library, const char *path, const char *purpose, gg_error *error);

#endif
