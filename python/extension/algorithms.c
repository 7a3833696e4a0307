/* The algorithms: the fields of each one's options and answer. */
#include "fields.h"
#include "functions.h"
#include "handle.h"

static const char *const precisions[] = {"double", "single", NULL};
static const char *const stops[] = {"", "converged", "iterations", "precision", NULL};
static const char *const methods[] = {"label-propagation", NULL};

#define SOURCES LIST(sources, source_count)
#define STEP_OPTIONS FIELD(strategy), FIELD(tolerance), FIELD(max_iterations), FIELD(iterations), FIELD(weighted)
#define STEP_ANSWER FIELD(iterations), FIELD(residual), CHOICE(stop, stops), FIELD(tolerance)
#define GROUPS FIELD(labels), FIELD(sizes), FIELD(largest), FIELD(singles)

#define STRUCT gg_bfs_options
static const field bfs_options[] = {FIELD(strategy),    SOURCES,          FIELD(parents),
                                    FIELD(limit_depth), FIELD(max_depth), {0}};
#undef STRUCT
#define STRUCT gg_bfs_answer
static const field bfs_answer[] = {
    FIELD(distances), FIELD(parents), SOURCES, FIELD(reached), FIELD(depth), UP_TO(level_sizes, depth), {0}};
#undef STRUCT

#define STRUCT gg_sssp_options
static const field sssp_options[] = {FIELD(strategy),     SOURCES, FIELD(parents), FIELD(limit_distance),
                                     FIELD(max_distance), {0}};
#undef STRUCT
#define STRUCT gg_sssp_answer
static const field sssp_answer[] = {FIELD(distances), FIELD(parents),        SOURCES, FIELD(reached), FIELD(farthest),
                                    FIELD(whole),     FIELD(exact_integers), {0}};
#undef STRUCT

#define STRUCT gg_pagerank_options
static const field pagerank_options[] = {
    STEP_OPTIONS, FIELD(damping), FIELD(set_damping), FIELD(personalization), CHOICE(precision, precisions), {0}};
#undef STRUCT
#define STRUCT gg_pagerank_answer
static const field pagerank_answer[] = {FIELD(ranks), STEP_ANSWER, FIELD(damping), CHOICE(precision, precisions), {0}};
#undef STRUCT

#define STRUCT gg_centrality_options
static const field centrality_options[] = {STEP_OPTIONS, FIELD(alpha), {0}};
#undef STRUCT
#define STRUCT gg_centrality_answer
static const field centrality_answer[] = {FIELD(centralities), STEP_ANSWER,           FIELD(alpha), FIELD(eigenvalue),
                                          FIELD(growing),      FIELD(acyclic_levels), {0}};
#undef STRUCT

#define STRUCT gg_components_options
static const field components_options[] = {FIELD(strategy), {0}};
#undef STRUCT
#define STRUCT gg_components_answer
static const field components_answer[] = {GROUPS, FIELD(components), {0}};
#undef STRUCT

#define STRUCT gg_communities_options
static const field communities_options[] = {FIELD(strategy), CHOICE(method, methods), FIELD(iterations), {0}};
#undef STRUCT
#define STRUCT gg_communities_answer
static const field communities_answer[] = {GROUPS,         FIELD(communities), FIELD(iterations),
                                           FIELD(changed), FIELD(modularity),  {0}};
#undef STRUCT

#define STRUCT gg_betweenness_options
static const field betweenness_options[] = {FIELD(strategy), SOURCES,          FIELD(samples),
                                            FIELD(seed),     FIELD(normalize), {0}};
#undef STRUCT
#define STRUCT gg_betweenness_answer
static const field betweenness_answer[] = {FIELD(scores), SOURCES, FIELD(sampled), FIELD(normalized), FIELD(batch),
                                           FIELD(zeros),  {0}};
#undef STRUCT

#define STRUCT gg_triangles_options
static const field triangles_options[] = {FIELD(strategy), {0}};
#undef STRUCT
#define STRUCT gg_triangles_answer
static const field triangles_answer[] = {
    FIELD(counts), FIELD(triangles), FIELD(wedges), FIELD(transitivity), FIELD(vertices_in_triangles), {0}};
#undef STRUCT

#define STRUCT gg_clustering_options
static const field clustering_options[] = {FIELD(strategy), {0}};
#undef STRUCT
#define STRUCT gg_clustering_answer
static const field clustering_answer[] = {FIELD(coefficients), FIELD(average), FIELD(transitivity), {0}};
#undef STRUCT

#define STRUCT gg_cores_options
static const field cores_options[] = {FIELD(strategy), {0}};
#undef STRUCT
#define STRUCT gg_cores_answer
static const field cores_answer[] = {FIELD(cores), UP_TO(shell_sizes, degeneracy), FIELD(degeneracy), {0}};
#undef STRUCT

/* Begins the call from (graph, options, execution). */
static bool begin(call *self, void *options, const field *fields, PyObject *arguments) {
    PyObject *graph = NULL;
    PyObject *given = NULL;
    PyObject *execution = NULL;
    const bool parsed = PyArg_ParseTuple(arguments, "OOO", &graph, &given, &execution);
    return call_begin(self, parsed ? graph : NULL, execution) && parsed && fields_fill(options, fields, given, self);
}

/* Returns (result, answer, fell_back, warning). */
static PyObject *deliver(const call *self, gg_result *result, bool made, const void *answer, const field *fields) {
    PyObject *owner = result_new(result, made);
    if (!owner)
        return NULL;
    const gg_run_report *report = gg_result_report(result);
    return Py_BuildValue("NNis", owner,
                         fields_read(answer, fields, owner, gg_graph_describe(self->graph->graph)->vertices),
                         (int)report->fell_back, report->warning);
}

#define ALGORITHM(name, family)                                                                                        \
    static PyObject *py_##name(PyObject *Py_UNUSED(module), PyObject *arguments) {                                     \
        call self;                                                                                                     \
        gg_result *result = NULL;                                                                                      \
        gg_##family##_options options = {.struct_size = sizeof options, .execution = &self.execution};                 \
        const bool made = begin(&self, &options, family##_options, arguments) &&                                       \
                          CALL(&self, gg_##name(&result, self.graph->graph, &options, &self.error));                   \
        const void *answer = made ? gg_##family##_answer_of(result) : NULL;                                            \
        return call_end(&self, deliver(&self, result, made, answer, family##_answer));                                 \
    }

ALGORITHM(bfs, bfs)
ALGORITHM(sssp, sssp)
ALGORITHM(pagerank, pagerank)
ALGORITHM(katz, centrality)
ALGORITHM(eigenvector, centrality)
ALGORITHM(components, components)
ALGORITHM(strong_components, components)
ALGORITHM(communities, communities)
ALGORITHM(betweenness, betweenness)
ALGORITHM(triangles, triangles)
ALGORITHM(clustering, clustering)
ALGORITHM(cores, cores)

PyMethodDef algorithm_functions[] = {FUNCTION(bfs),
                                     FUNCTION(sssp),
                                     FUNCTION(pagerank),
                                     FUNCTION(katz),
                                     FUNCTION(eigenvector),
                                     FUNCTION(components),
                                     FUNCTION(strong_components),
                                     FUNCTION(communities),
                                     FUNCTION(betweenness),
                                     FUNCTION(triangles),
                                     FUNCTION(clustering),
                                     FUNCTION(cores),
                                     {0}};
