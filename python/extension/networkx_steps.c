/* NetworkX's power iterations, step for step, so that they stop where it does.
 *
 * One undamped step of PageRank from a given start spreads that start along the arcs. That is the matrix product, on
 * whichever back end has the graph, and all else here is by vertex. */
#include "fields.h"
#include "functions.h"
#include "handle.h"

#include <math.h>
#include <stdlib.h>

/* A value becomes what reaches it, plus its constant, plus its part of the sinks' values. All are at least 0. */
typedef struct recurrence {
    const double *sent;       /* the multiple of its value that a vertex spreads; 0 for a sink */
    const double *constant;   /* may be NULL */
    const double *from_sinks; /* likewise */
    double tolerance;
    uint32_t max_iterations;
    bool weighted;
    bool shifted; /* a vertex also keeps its value, and all are then scaled to a norm of 1 */
} recurrence;

#define STRUCT recurrence
static const field recurrence_fields[] = {FIELD(sent),           FIELD(constant), FIELD(from_sinks), FIELD(tolerance),
                                          FIELD(max_iterations), FIELD(weighted), FIELD(shifted),    {0}};

/* Moves `next` into `values`, and returns the L1 change. */
static double advance(double *values, const double *next, size_t count, bool normalise) {
    double squares = 0;
    for (size_t vertex = 0; normalise && vertex < count; vertex++)
        squares += next[vertex] * next[vertex];
    const double norm = squares > 0 ? sqrt(squares) : 1;
    double change = 0;
    for (size_t vertex = 0; vertex < count; vertex++) {
        change += fabs(next[vertex] / norm - values[vertex]);
        values[vertex] = next[vertex] / norm;
    }
    return change;
}

/* The change is infinite once the values overflow. */
static gg_status step(double *change, double *values, double *scratch, size_t count, const recurrence *rule,
                      call *self) {
    double total = 0;
    double sunk = 0;
    for (size_t vertex = 0; vertex < count; vertex++) {
        scratch[vertex] = rule->sent[vertex] * values[vertex];
        total += scratch[vertex];
        sunk += rule->sent[vertex] > 0 ? 0 : values[vertex];
    }
    *change = INFINITY;
    if (!isfinite(total))
        return GG_OK;
    const gg_pagerank_options options = {.struct_size = sizeof options,
                                         .execution = &self->execution,
                                         .damping = 1,
                                         .set_damping = true,
                                         .personalization = total > 0 ? scratch : NULL,
                                         .iterations = 1,
                                         .weighted = rule->weighted};
    gg_result *result = NULL;
    const gg_status status = gg_pagerank(&result, self->graph->graph, &options, &self->error);
    if (status != GG_OK)
        return status;
    const double *spread = gg_pagerank_answer_of(result)->ranks;
    for (size_t vertex = 0; vertex < count; vertex++)
        scratch[vertex] = total * spread[vertex] + (rule->shifted ? values[vertex] : 0) +
                          (rule->constant ? rule->constant[vertex] : 0) +
                          (rule->from_sinks ? sunk * rule->from_sinks[vertex] : 0);
    gg_result_free(result);
    *change = advance(values, scratch, count, rule->shifted);
    return GG_OK;
}

static gg_status iterate(double *change, double *values, const recurrence *rule, call *self) {
    const size_t count = gg_graph_describe(self->graph->graph)->vertices;
    double *scratch = calloc(count + 1, sizeof *scratch);
    if (!scratch) {
        self->error = (gg_error){"out of memory for the iteration"};
        return GG_ERROR_MEMORY;
    }
    gg_status status = GG_OK;
    uint32_t steps = 0;
    do
        status = step(change, values, scratch, count, rule, self);
    while (status == GG_OK && ++steps < rule->max_iterations && isfinite(*change) && *change >= rule->tolerance);
    free(scratch);
    return status;
}

/* Changes the values in place, and returns the last step's change. */
static PyObject *py_iterate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *graph = NULL;
    PyObject *start = NULL;
    PyObject *given = NULL;
    PyObject *execution = NULL;
    if (!PyArg_ParseTuple(arguments, "OOOO", &graph, &start, &given, &execution))
        return NULL;
    call self;
    recurrence rule = {0};
    const bool begun = call_begin(&self, graph, execution) && fields_fill(&rule, recurrence_fields, given, &self);
    const Py_buffer *values = begun ? call_borrow(&self, start, true) : NULL;
    double change = 0;
    const bool done = values && CALL(&self, iterate(&change, values->buf, &rule, &self));
    return call_end(&self, done ? PyFloat_FromDouble(change) : NULL);
}

PyMethodDef step_functions[] = {FUNCTION(iterate), {0}};
