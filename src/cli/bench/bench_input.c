/* Getting a graph ready: a file that can be read again and again, its size, and the sources of its searches.
 *
 * A generated graph or a stream goes into a temporary file that has no name, so nothing can leave it behind. */
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench.h"
#include "input.h"
#include "message.h"

#define LIMIT_SECONDS_AN_EDGE 4e-7
#define LEAST_LIMIT_SECONDS 10.0
#define MOST_LIMIT_SECONDS 120.0

typedef struct preparation {
    bench_graph *graph;
    const bench *work;
    invocation call;
} preparation;

static settings machine_settings(const char *operand, const settings *given, gg_backend backend) {
    return (settings){.operand = operand,
                      .backend = gg_backend_name(backend),
                      .device = backend == GG_BACKEND_CPU ? (number){0} : given->device,
                      .threads = given->threads,
                      .wide_index = given->wide_index,
                      .seed = given->seed,
                      .directed = given->directed,
                      .undirected = given->undirected};
}

settings settings_to_generate(const char *operand, const settings *given, gg_backend backend) {
    settings out = machine_settings(operand, given, backend);
    out.weights = given->weights;
    if (strncmp(operand, "grid:", strlen("grid:")) != 0)
        out.edge_factor = given->edge_factor;
    return out;
}

settings settings_to_read(const bench_graph *graph, const settings *given, gg_backend backend) {
    settings out = machine_settings(graph->input >= 0 ? "-" : graph->name, given, backend);
    const option_spec *spec = NULL;
    for (size_t i = 0; !graph->generated && (spec = option_at(i)); i++)
        if (spec->group == OPTIONS_READ)
            memcpy((char *)&out + spec->offset, (const char *)given + spec->offset,
                   spec->kind == OPTION_FLAG ? sizeof(bool) : sizeof(const char *));
    return out;
}

static const char *temporary_folder(void) {
    const char *folder = secure_getenv("TMPDIR");
    return folder && folder[0] ? folder : "/tmp";
}

static gg_status refuse_temporary(const bench_graph *graph, int cause, gg_error *error) {
    return FAIL(error, GG_ERROR_IO, "%s: cannot keep a copy in %s: %s; set TMPDIR to another folder", graph->name,
                temporary_folder(), strerror(cause));
}

static gg_status make_temporary(bench_graph *graph, gg_error *error) {
    char path[GG_PATH_SIZE] = "";
    append(path, sizeof path, "%s/gpugraph-XXXXXX", temporary_folder());
    graph->input = mkostemp(path, O_CLOEXEC);
    return graph->input >= 0 && unlink(path) == 0 ? GG_OK : refuse_temporary(graph, errno, error);
}

static bool is_stream(const char *name) {
    struct stat file;
    return strcmp(name, "-") == 0 || (stat(name, &file) == 0 && (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode)));
}

static gg_status copy_stream(const bench_graph *graph, gg_error *error) {
    static char bytes[1 << 16];
    const int stream = strcmp(graph->name, "-") == 0 ? STDIN_FILENO : open(graph->name, O_RDONLY | O_CLOEXEC);
    ssize_t got = -1;
    while (stream >= 0 && (got = read(stream, bytes, sizeof bytes)) > 0) {
        errno = ENOSPC; /* what a short write means */
        if (write(graph->input, bytes, (size_t)got) != got)
            return refuse_temporary(graph, errno, error);
    }
    return got == 0 ? GG_OK
                    : FAIL(error, GG_ERROR_IO, "%s: cannot read: %s; give a file", graph->name, strerror(errno));
}

static gg_status write_generated(const bench_graph *graph, invocation *call) {
    const gg_write_options options = {.struct_size = sizeof options, .execution = &call->execution, .format = "mtx"};
    if (dup2(graph->input, STDOUT_FILENO) < 0)
        return refuse_temporary(graph, errno, &call->error);
    const gg_status status = gg_graph_write(call->graph, "-", &options, &call->error);
    if (status != GG_ERROR_IO)
        return status;
    return FAIL(&call->error, status, "%s: its file does not fit in %s; set TMPDIR to another folder", graph->name,
                temporary_folder());
}

static gg_status survey(preparation *job) {
    bench_graph *graph = job->graph;
    invocation *call = &job->call;
    const gg_graph_info *info = gg_graph_describe(call->graph);
    if (info->arcs == info->loops)
        return FAIL(&call->error, GG_ERROR_VALUE,
                    "%s: no edge joins two vertices, so there is nothing to measure; choose another graph",
                    graph->name);
    if (info->warning[0])
        complain("warning: %s", info->warning);
    char note[GG_MESSAGE_SIZE];
    for (const char *rest = info->notes; take_line(note, sizeof note, &rest);)
        complain("note: %s: %s", graph->name, note);
    graph->vertices = info->vertices;
    graph->edges = info->edges;
    graph->loops = info->loops;
    graph->directed = info->directed;
    const double by_size = fmax(LIMIT_SECONDS_AN_EDGE * (double)info->edges, LEAST_LIMIT_SECONDS);
    graph->time_limit = round(fmin(by_size, MOST_LIMIT_SECONDS) + 2 * (info->read_seconds + info->build_seconds));
    return choose_bench_sources(graph, job->work, call);
}

static gg_status load_and_survey(preparation *job) {
    const bench_graph *graph = job->graph;
    invocation *call = &job->call;
    if (graph->input >= 0 && !graph->generated) {
        TRY(copy_stream(graph, &call->error));
        TRY(read_from(graph->input, &call->error));
    }
    TRY(choose_execution(call));
    TRY(open_graph(call));
    TRY(survey(job));
    return graph->generated ? write_generated(graph, call) : GG_OK;
}

static gg_status prepare(void *context, child_link *link) {
    preparation *job = context;
    const gg_status status = load_and_survey(job);
    link->error = job->call.error;
    return status;
}

gg_status prepare_graph(bench_graph *graph, const bench *work, invocation *call) {
    const settings *given = &call->given;
    if ((graph->generated || is_stream(graph->name)) && make_temporary(graph, &graph->problem) != GG_OK)
        return GG_OK;
    preparation job = {graph, work, {.command = call->command}};
    job.call.given = graph->generated ? settings_to_generate(graph->name, given, GG_BACKEND_CPU)
                                      : settings_to_read(graph, given, GG_BACKEND_CPU);
    child_end end;
    TRY(run_child(&end, (child_job){prepare, &job, 0, phrase_of("%s: loading", graph->name)}, &call->error));
    graph->loaded = end.outcome == OUTCOME_OK;
    graph->problem = end.problem;
    if (given->time_limit.given)
        graph->time_limit = given->time_limit.value;
    if (end.status == GG_ERROR_ARGUMENT && graph == work->graphs)
        return MISUSE(&call->error, "%s", end.problem.message);
    return GG_OK;
}
