/* The Python object that owns a gg_graph, and lends it to one call at a time. */
#ifndef GG_PYTHON_HANDLE_H
#define GG_PYTHON_HANDLE_H

#include "call.h"

/* The GIL guards every field. */
typedef struct handle {
    PyObject_HEAD gg_graph *graph; /* NULL once it is closed */
    PyThread_type_lock lock;
    unsigned long holder; /* the thread whose call has it, or 0 */
    unsigned generation;  /* the forks that came before `lock` */
    bool torn;            /* this process was forked during a call on it */
} handle;

bool handle_add_type(PyObject *module);

/* Owns `graph` if `made`. Otherwise, or if that fails, it frees the graph and returns NULL. */
PyObject *handle_new(gg_graph *graph, bool made);

/* Waits until no other call has the graph. Fails if it is closed. */
handle *handle_take(PyObject *object);
void handle_give_back(handle *self);

PyObject *py_close(PyObject *module, PyObject *object);

#endif
