/* The devices at hand, and the strategies and orderings on offer. */
#include "fields.h"
#include "functions.h"

#define STRUCT gg_device_info
static const field device_fields[] = {FIELD(name),
                                      FIELD(capability_major),
                                      FIELD(capability_minor),
                                      FIELD(multiprocessors),
                                      FIELD(driver_version),
                                      FIELD(runtime_version),
                                      FIELD(memory_bytes),
                                      FIELD(free_bytes),
                                      FIELD(cache_bytes),
                                      {0}};
#undef STRUCT

#define STRUCT gg_strategy
static const field strategy_fields[] = {FIELD(name), CHOICE(backend, backend_names), FIELD(summary), {0}};
#undef STRUCT

#define STRUCT gg_ordering
static const field ordering_fields[] = {FIELD(name), FIELD(summary), FIELD(takes_parts), {0}};
#undef STRUCT

static PyObject *py_device_count(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    call self;
    int count = 0;
    const bool done = call_begin(&self, NULL, NULL) && CALL(&self, gg_device_count(&count, &self.error));
    return call_end(&self, done ? PyLong_FromLong(count) : NULL);
}

static PyObject *py_device(PyObject *Py_UNUSED(module), PyObject *execution) {
    call self;
    gg_device_info info = {.struct_size = sizeof info};
    const bool done = call_begin(&self, NULL, execution) &&
                      CALL(&self, gg_device_describe(&info, self.execution.device, &self.error));
    return call_end(&self, done ? fields_read(&info, device_fields, NULL, 0) : NULL);
}

/* Those of the execution's purpose. */
static PyObject *py_strategies(PyObject *Py_UNUSED(module), PyObject *execution) {
    call self;
    PyObject *list = call_begin(&self, NULL, execution) ? PyList_New(0) : NULL;
    for (size_t i = 0; list && gg_strategy_at(self.execution.purpose, i); i++)
        list_push(&list, fields_read(gg_strategy_at(self.execution.purpose, i), strategy_fields, NULL, 0));
    return call_end(&self, list);
}

static PyObject *py_orderings(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && gg_ordering_at(i); i++)
        list_push(&list, fields_read(gg_ordering_at(i), ordering_fields, NULL, 0));
    return list;
}

PyMethodDef machine_functions[] = {FUNCTION(device_count),
                                   {"device", py_device, METH_O, NULL},
                                   {"strategies", py_strategies, METH_O, NULL},
                                   FUNCTION(orderings),
                                   {0}};
