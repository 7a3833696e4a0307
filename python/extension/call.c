#include "call.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

#include "fields.h"
#include "handle.h"

/* Taking the GIL can cost a switch interval of 5 ms, if another thread is busy. */
#define LOOK_SECONDS 0.05

static const char *const purposes[] = {"bfs",         "pagerank",    "components",  "strong_components", "sssp",
                                       "betweenness", "katz",        "eigenvector", "triangles",         "clustering",
                                       "cores",       "communities", NULL};

#define STRUCT gg_execution
static const field execution_fields[] = {
    CHOICE(backend, backend_names), FIELD(device), FIELD(threads),       FIELD(repeat),     CHOICE(purpose, purposes),
    FIELD(purpose_strategy),        FIELD(trace),  FIELD(device_memory), FIELD(chunk_arcs), {0}};

static double now(void) {
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static bool look_for_signals(void *user, const char *Py_UNUSED(phase), uint64_t Py_UNUSED(done),
                             uint64_t Py_UNUSED(total)) {
    call *self = user;
    if (self->interrupted || now() < self->next_look)
        return !self->interrupted;
    if (gettid() != getpid()) { /* only the main thread runs handlers */
        self->next_look = INFINITY;
        return true;
    }
    PyEval_RestoreThread(self->thread);
    self->interrupted = PyErr_CheckSignals() < 0;
    self->thread = PyEval_SaveThread();
    self->next_look = now() + LOOK_SECONDS;
    return !self->interrupted;
}

bool call_begin(call *self, PyObject *graph, PyObject *execution) {
    *self =
        (call){.execution = {.struct_size = sizeof(gg_execution), .progress = look_for_signals, .progress_user = self}};
    if (execution && !fields_fill(&self->execution, execution_fields, execution, self))
        return false;
    if (graph)
        self->graph = handle_take(graph);
    return !graph || self->graph;
}

PyObject *call_end(call *self, PyObject *value) {
    if (self->graph)
        handle_give_back(self->graph);
    while (self->view_count > 0)
        PyBuffer_Release(&self->views[--self->view_count]);
    return value;
}

const Py_buffer *call_borrow(call *self, PyObject *object, bool writable) {
    if (self->view_count == MAX_VIEWS) {
        PyErr_SetString(PyExc_SystemError, "a call borrows too many arrays");
        return NULL;
    }
    Py_buffer *view = &self->views[self->view_count];
    if (PyObject_GetBuffer(object, view, writable ? PyBUF_WRITABLE : PyBUF_SIMPLE) < 0)
        return NULL;
    self->view_count++;
    return view;
}

void call_leave_python(call *self) {
    self->next_look = now() + LOOK_SECONDS;
    self->thread = PyEval_SaveThread();
}

bool fail(const char *kind, const char *message) {
    PyObject *errors = PyImport_ImportModule("gpugraph._errors");
    PyObject *error = errors ? PyObject_CallMethod(errors, "error_for", "sy", kind, message) : NULL;
    if (error)
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    Py_XDECREF(errors);
    return false;
}

bool call_return_to_python(call *self, gg_status status) {
    static const char *const kinds[] = {
        [GG_ERROR_ARGUMENT] = "argument",   [GG_ERROR_IO] = "io",
        [GG_ERROR_FORMAT] = "format",       [GG_ERROR_LIMIT] = "limit",
        [GG_ERROR_MEMORY] = "memory",       [GG_ERROR_NO_SUCH_VERTEX] = "no_such_vertex",
        [GG_ERROR_DEVICE] = "device",       [GG_ERROR_DEVICE_MEMORY] = "device_memory",
        [GG_ERROR_CANCELLED] = "cancelled", [GG_ERROR_WRONG_ANSWER] = "wrong_answer",
        [GG_ERROR_VALUE] = "value"};
    PyEval_RestoreThread(self->thread);
    if (self->interrupted)
        return false;
    if (status == GG_OK)
        return true;
    return PyErr_CheckSignals() == 0 &&
           fail(status < sizeof kinds / sizeof *kinds ? kinds[status] : "", self->error.message);
}
