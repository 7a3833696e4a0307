#include "handle.h"

#include <pthread.h>

#define WAIT_MICROSECONDS 50000

static PyTypeObject *handle_type;
static unsigned generation;

static void count_fork(void) {
    generation++;
}

/* A child has none of its parent's other threads. One of them may have held the lock, or been changing the graph. */
static bool recover_from_fork(handle *self) {
    if (self->generation == generation)
        return true;
    PyThread_type_lock fresh = PyThread_allocate_lock();
    if (!fresh)
        return PyErr_NoMemory();
    if (self->holder) {
        self->torn = true;
        self->graph = NULL;
        self->holder = 0;
    }
    self->lock = fresh;
    self->generation = generation;
    return true;
}

static bool wait_for(handle *self) {
    for (;;) {
        PyThreadState *thread = PyEval_SaveThread();
        const PyLockStatus status = PyThread_acquire_lock_timed(self->lock, WAIT_MICROSECONDS, 1);
        PyEval_RestoreThread(thread);
        if (status == PY_LOCK_ACQUIRED)
            return true;
        if (PyErr_CheckSignals() < 0)
            return false;
    }
}

static handle *lock(PyObject *object) {
    if (Py_TYPE(object) != handle_type) {
        PyErr_SetString(PyExc_TypeError, "expected a graph's handle");
        return NULL;
    }
    handle *self = (handle *)object;
    const unsigned long thread = PyThread_get_thread_ident();
    if (!recover_from_fork(self))
        return NULL;
    if (self->holder == thread) {
        fail("", "the graph is in use by the call that this signal handler interrupted; raise an exception to stop it");
        return NULL;
    }
    if (!PyThread_acquire_lock(self->lock, NOWAIT_LOCK) && !wait_for(self))
        return NULL;
    self->holder = thread;
    return self;
}

handle *handle_take(PyObject *object) {
    handle *self = lock(object);
    if (!self || self->graph)
        return self;
    handle_give_back(self);
    fail("closed", self->torn ? "another thread was using the graph when this process was forked; make it again here"
                              : "the graph is closed; make it again");
    return NULL;
}

void handle_give_back(handle *self) {
    self->holder = 0;
    PyThread_release_lock(self->lock);
}

static void free_graph(gg_graph *graph) {
    if (!graph)
        return;
    PyThreadState *thread = PyEval_SaveThread();
    gg_graph_free(graph);
    PyEval_RestoreThread(thread);
}

PyObject *py_close(PyObject *Py_UNUSED(module), PyObject *object) {
    handle *self = lock(object);
    if (!self)
        return NULL;
    gg_graph *graph = self->graph;
    self->graph = NULL;
    handle_give_back(self);
    free_graph(graph);
    Py_RETURN_NONE;
}

static void deallocate(PyObject *object) {
    handle *self = (handle *)object;
    if (!self->holder)
        free_graph(self->graph);
    if (self->lock && self->generation == generation)
        PyThread_free_lock(self->lock);
    PyObject_Free(object);
    Py_DECREF((PyObject *)handle_type);
}

PyObject *handle_new(gg_graph *graph, bool made) {
    handle *self = made ? (handle *)PyType_GenericAlloc(handle_type, 0) : NULL;
    if (!self) {
        free_graph(graph);
        return NULL;
    }
    self->graph = graph;
    self->generation = generation;
    self->lock = PyThread_allocate_lock();
    if (self->lock)
        return (PyObject *)self;
    Py_DECREF((PyObject *)self);
    return PyErr_NoMemory();
}

bool handle_add_type(PyObject *module) {
    PyType_Slot slots[] = {{Py_tp_dealloc, __extension__(void *) deallocate}, {0}};
    PyType_Spec spec = {"gpugraph._core.Handle", sizeof(handle), 0, Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    if (pthread_atfork(NULL, NULL, count_fork) != 0)
        return PyErr_NoMemory();
    handle_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return handle_type && PyModule_AddType(module, handle_type) == 0;
}
