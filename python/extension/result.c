/* What every result has. A capsule owns the gg_result. */
#include "fields.h"
#include "functions.h"
#include "handle.h"

#define CAPSULE "gpugraph.result"

#define STRUCT gg_run_report
static const field report_fields[] = {CHOICE(backend, backend_names),
                                      FIELD(backend_reason),
                                      FIELD(fell_back),
                                      FIELD(strategy),
                                      FIELD(mode),
                                      FIELD(device),
                                      FIELD(threads),
                                      FIELD(device_bytes),
                                      FIELD(start_seconds),
                                      FIELD(upload_seconds),
                                      FIELD(setup_seconds),
                                      FIELD(compute_seconds),
                                      FIELD(compute_min_seconds),
                                      FIELD(compute_max_seconds),
                                      FIELD(download_seconds),
                                      FIELD(translate_seconds),
                                      FIELD(warning),
                                      FIELD(resident_arcs),
                                      FIELD(streamed_bytes),
                                      {0}};
#undef STRUCT

#define STRUCT gg_trace_row
static const field trace_fields[] = {FIELD(kind),     FIELD(step),     FIELD(frontier), FIELD(bin_vertices),
                                     FIELD(bin_arcs), FIELD(arcs),     FIELD(atomics),  FIELD(atomics_lost),
                                     FIELD(lanes),    FIELD(residual), FIELD(seconds),  {0}};
#undef STRUCT

static void destroy(PyObject *capsule) {
    gg_result_free(PyCapsule_GetPointer(capsule, CAPSULE));
}

PyObject *result_new(gg_result *result, bool made) {
    PyObject *capsule = made ? PyCapsule_New(result, CAPSULE, destroy) : NULL;
    if (!capsule)
        gg_result_free(result);
    return capsule;
}

int result_of(PyObject *capsule, void *out) {
    const gg_result **result = out;
    *result = PyCapsule_GetPointer(capsule, CAPSULE);
    return *result != NULL;
}

static PyObject *py_report(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const gg_result *result = NULL;
    if (!PyArg_ParseTuple(arguments, "O&", result_of, &result))
        return NULL;
    return fields_read(gg_result_report(result), report_fields, NULL, 0);
}

static PyObject *py_trace(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const gg_result *result = NULL;
    PyObject *rows = PyArg_ParseTuple(arguments, "O&", result_of, &result) ? PyList_New(0) : NULL;
    for (size_t i = 0; rows && gg_result_trace_at(result, i); i++)
        list_push(&rows, fields_read(gg_result_trace_at(result, i), trace_fields, NULL, 0));
    return rows;
}

static PyObject *py_top(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const gg_result *result = NULL;
    Py_buffer out;
    if (!PyArg_ParseTuple(arguments, "O&w*", result_of, &result, &out))
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    const size_t count = gg_result_top(out.buf, result, (size_t)out.len / sizeof(gg_vertex));
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&out);
    return PyLong_FromSize_t(count);
}

static PyObject *py_verify(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const gg_result *result = NULL;
    PyObject *graph = NULL;
    PyObject *execution = NULL;
    if (!PyArg_ParseTuple(arguments, "O&OO", result_of, &result, &graph, &execution))
        return NULL;
    call self;
    return call_end(&self,
                    none_if(call_begin(&self, graph, execution) &&
                            CALL(&self, gg_result_verify(result, self.graph->graph, &self.execution, &self.error))));
}

PyMethodDef result_functions[] = {FUNCTION(report), FUNCTION(trace), FUNCTION(top), FUNCTION(verify), {0}};
