/* One call into the library: what it borrows from Python, the time without the GIL, and its failure. */
#ifndef GG_PYTHON_CALL_H
#define GG_PYTHON_CALL_H

#include <Python.h>

#include <gpugraph/gpugraph.h>

enum { MAX_VIEWS = 8 };

typedef struct call {
    gg_execution execution;
    gg_error error;
    Py_buffer views[MAX_VIEWS];
    int view_count;
    struct handle *graph;  /* NULL, or the graph that it has to itself */
    PyThreadState *thread; /* while the GIL is released */
    double next_look;      /* when to look for a signal again */
    bool interrupted;      /* a signal's handler has raised an exception */
} call;

/* Reads `execution`, which may be NULL, and waits for `graph`, likewise. Whether or not it fails, call_end() follows.
 * Here and in the other headers, false or NULL means that an exception is set. */
bool call_begin(call *self, PyObject *graph, PyObject *execution);

/* Gives back the graph and the borrowed memory, and returns `value`. */
PyObject *call_end(call *self, PyObject *value);

/* The contiguous memory of `object`, until the call ends. */
const Py_buffer *call_borrow(call *self, PyObject *object, bool writable);

void call_leave_python(call *self);
bool call_return_to_python(call *self, gg_status status);

/* Evaluates a library function without the GIL. */
#define CALL(self, expression) (call_leave_python(self), call_return_to_python(self, expression))

/* Raises the exception that gpugraph._errors has for `kind`. Returns false. */
bool fail(const char *kind, const char *message);

static inline PyObject *none_if(bool succeeded) {
    return succeeded ? Py_NewRef(Py_None) : NULL;
}

#endif
