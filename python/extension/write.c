/* Writing a graph, its ordering or a result. */
#include <string.h>

#include "fields.h"
#include "functions.h"
#include "handle.h"

#define STRUCT gg_write_options
static const field option_fields[] = {FIELD(format), FIELD(omit_weights), FIELD(raw_ids), FIELD(by_position), {0}};
#undef STRUCT

#define STRUCT gg_write_report
static const field report_fields[] = {FIELD(format),   FIELD(guarded_ids),       FIELD(weights), FIELD(id_map),
                                      FIELD(vertices), FIELD(isolated_vertices), FIELD(note),    {0}};
#undef STRUCT

/* Without a result, `what` is "graph" or "order". */
static gg_status write_one(const char *what, const gg_result *result, const char *path, const gg_write_options *options,
                           call *self) {
    if (result)
        return gg_result_write(result, self->graph->graph, path, options, &self->error);
    if (strcmp(what, "order") == 0)
        return gg_graph_write_permutation(self->graph->graph, path, options, &self->error);
    return gg_graph_write(self->graph->graph, path, options, &self->error);
}

static PyObject *py_write(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *graph = NULL;
    const char *what = NULL;
    const char *path = NULL;
    PyObject *given = NULL;
    PyObject *execution = NULL;
    const gg_result *result = NULL;
    if (!PyArg_ParseTuple(arguments, "OsyOO|O&", &graph, &what, &path, &given, &execution, result_of, &result))
        return NULL;
    call self;
    gg_write_report report = {.struct_size = sizeof report};
    gg_write_options options = {.struct_size = sizeof options, .execution = &self.execution, .report = &report};
    const bool done = call_begin(&self, graph, execution) && fields_fill(&options, option_fields, given, &self) &&
                      CALL(&self, write_one(what, result, path, &options, &self));
    return call_end(&self, done ? fields_read(&report, report_fields, NULL, 0) : NULL);
}

PyMethodDef write_functions[] = {FUNCTION(write), {0}};
