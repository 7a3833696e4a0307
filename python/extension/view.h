/* A read-only array that NumPy takes without a copy, and that keeps the owner of its memory alive. */
#ifndef GG_PYTHON_VIEW_H
#define GG_PYTHON_VIEW_H

#include "call.h"

bool view_add_type(PyObject *module);

/* `format` is as in the struct module, and static. */
PyObject *view_new(PyObject *owner, const void *values, uint64_t count, const char *format, size_t item_size);

#endif
