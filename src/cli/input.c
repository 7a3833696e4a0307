#include "input.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "interrupt.h"
#include "message.h"
#include "ordering.h"
#include "parse.h"
#include "progress.h"
#include "reading.h"

static bool on_progress(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)user;
    progress_update(phase, done, total);
    return !interrupt_pending();
}

static gg_status find_backend(gg_backend *out, const char *name, gg_error *error) {
    static const gg_backend backends[] = {GG_BACKEND_AUTO, GG_BACKEND_CPU, GG_BACKEND_CUDA};
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++) {
        if (strcmp(name, gg_backend_name(backends[i])) == 0) {
            *out = backends[i];
            return GG_OK;
        }
    }
    return MISUSE(error, "unknown back end \"%s\"; use auto, cpu or cuda", name);
}

/* A strategy that is refused may be one of the command's other form, which a flag selects. */
static gg_status resolve_strategy(gg_backend *backend, invocation *call) {
    const command *chosen = call->command;
    const command *other = chosen->variant ? chosen->variant : chosen->base;
    const char *name = call->given.strategy;
    const gg_status status = gg_strategy_resolve(backend, chosen->algorithm->id, name, &call->error);
    if (status == GG_OK || !other || gg_strategy_resolve(backend, other->algorithm->id, name, NULL) != GG_OK)
        return status;
    const gg_error refusal = call->error;
    return FAIL(&call->error, status, "%s, or %s --%s to use %s", refusal.message, chosen->variant ? "add" : "drop",
                chosen->variant ? other->flag : chosen->flag, name);
}

gg_status choose_execution(invocation *call) {
    const settings *given = &call->given;
    gg_backend backend = GG_BACKEND_AUTO;
    if (given->backend)
        TRY(find_backend(&backend, given->backend, &call->error));
    const algorithm *purpose = call->command->algorithm;
    if (purpose)
        TRY(resolve_strategy(&backend, call));
    if (given->device.given && backend == GG_BACKEND_CPU)
        return MISUSE(&call->error, "--device picks a GPU, but the other options pick the CPU; drop --device");
    if (given->chunk_arcs.given && backend == GG_BACKEND_CPU)
        return MISUSE(&call->error, "--chunk-arcs streams to a GPU, but the other options pick the CPU; drop it");
    call->execution = (gg_execution){.struct_size = sizeof call->execution,
                                     .backend = backend,
                                     .device = (int)given->device.value,
                                     .threads = (int)given->threads.value,
                                     .repeat = (uint32_t)given->repeat.value,
                                     .progress = on_progress,
                                     .trace = given->trace,
                                     .device_memory = given->device_memory.value,
                                     .chunk_arcs = given->chunk_arcs.value,
                                     .ranks = call->ranks,
                                     .same_device = given->device.given};
    if (purpose) {
        call->execution.purpose = purpose->id;
        call->execution.purpose_strategy = given->strategy;
    }
    return GG_OK;
}

static gg_status choose_direction(gg_direction *out, const settings *given, gg_error *error) {
    if (given->directed && (given->undirected || given->bipartite))
        return MISUSE(error, "--directed contradicts --%s; keep one", given->undirected ? "undirected" : "bipartite");
    *out = given->directed ? GG_DIRECTED : given->undirected ? GG_UNDIRECTED : GG_DIRECTION_FROM_FILE;
    return GG_OK;
}

phrase generator_names(void) {
    phrase names = {""};
    for (size_t i = 0; gg_generator_at(i); i++) {
        const char *joint = gg_generator_at(i + 1) ? ", " : " or ";
        append(names.text, sizeof names.text, "%s%s", i ? joint : "", gg_generator_at(i));
    }
    return names;
}

uint64_t seed_of(const settings *given) {
    return given->seed.given ? given->seed.value : DEFAULT_SEED;
}

gg_status generate_graph(invocation *call, const char *kind, uint64_t scale) {
    const settings *given = &call->given;
    if (file_option(given))
        return MISUSE(&call->error, "--%s is for files, and %s is generated; drop it", file_option(given),
                      given->operand);
    if (given->edge_factor.given && strcmp(kind, "grid") == 0)
        return MISUSE(&call->error, "the edges of a grid are fixed; drop --edge-factor");
    /* A generated graph is symmetric, so --reverse leaves it as it is. */
    gg_generate_options options = {.struct_size = sizeof options,
                                   .execution = &call->execution,
                                   .kind = kind,
                                   .scale = (uint32_t)scale,
                                   .edge_factor = (uint32_t)given->edge_factor.value,
                                   .seed = seed_of(given),
                                   .weights = given->weights || given->weighted,
                                   .wide_index = given->wide_index};
    TRY(choose_direction(&options.direction, given, &call->error));
    call->generated = true;
    return gg_graph_generate(&call->graph, &options, &call->error);
}

gg_status load_graph(invocation *call, const gg_bounded_options *bounds) {
    const settings *given = &call->given;
    const bool takes_weighted = call->command->option_groups & OPTIONS_ITERATION;
    if (given->edge_factor.given || given->weights)
        return MISUSE(&call->error, "--%s is for generated graphs such as kron:20, not for files; %s",
                      given->weights ? "weights" : "edge-factor",
                      given->weights && takes_weighted ? "--weighted uses a file's weights" : "drop it");
    gg_load_options options = {.struct_size = sizeof options,
                               .execution = &call->execution,
                               .format = given->read_format,
                               .reverse = given->reverse,
                               .bipartite = given->bipartite,
                               .wide_index = given->wide_index,
                               .weights = given->weighted && !call->command->keeps_weights,
                               .any_weights = call->command->keeps_weights &&
                                              (given->output || call->command->algorithm) && !given->no_weights};
    TRY(choose_reading(&options, given, &call->error));
    if (given->vertices)
        TRY(check_second_input(call, given->vertices));
    TRY(choose_direction(&options.direction, given, &call->error));
    TRY(bounds ? gg_graph_load_bounded(&call->graph, given->operand, &options, bounds, &call->error)
               : gg_graph_load(&call->graph, given->operand, &options, &call->error));
    note_ordering(call, NULL);
    return GG_OK;
}

const char *generator_in(const char *operand) {
    const char *kind = NULL;
    for (size_t i = 0; (kind = gg_generator_at(i)); i++)
        if (strncmp(operand, kind, strlen(kind)) == 0 && operand[strlen(kind)] == ':')
            return access(operand, F_OK) == 0 ? NULL : kind;
    return NULL;
}

gg_status open_graph(invocation *call) {
    const char *operand = call->given.operand;
    const char *kind = generator_in(operand);
    if (!kind)
        return load_graph(call, NULL);
    uint64_t scale = 0;
    if (!parse_number(&scale, operand + strlen(kind) + 1, 0, MAX_SCALE))
        return MISUSE(&call->error, "%s: the scale is no whole number from 0 to %d; write %s:20 for 2^20 vertices",
                      operand, MAX_SCALE, kind);
    return generate_graph(call, kind, scale);
}

input_list inputs_of(const settings *given) {
    return (input_list){{given->operand, given->vertices, given->personalize, permutation_file(given->reorder),
                         permutation_file(given->method)}};
}

static gg_status check_standard_input(invocation *call) {
    const input_list inputs = inputs_of(&call->given);
    int uses = 0;
    for (size_t i = 0; i < MOST_INPUTS; i++)
        uses += inputs.paths[i] && strcmp(inputs.paths[i], "-") == 0;
    if (uses > 1)
        return MISUSE(&call->error, "standard input is named twice; put the graph or the other input in a file");
    return GG_OK;
}

/* It opens nothing, because closing a named pipe again would cut off its writer. */
gg_status check_second_input(invocation *call, const char *path) {
    if (strcmp(path, "-") == 0)
        return check_standard_input(call);
    struct stat file;
    int cause = 0;
    if (stat(path, &file) != 0 || access(path, R_OK) != 0)
        cause = errno;
    else if (S_ISDIR(file.st_mode))
        cause = EISDIR;
    if (cause == 0)
        return GG_OK;
    return FAIL(&call->error, GG_ERROR_IO, "%s: cannot open: %s; check the %s", path, strerror(cause),
                cause == EACCES ? "file's permissions" : "path");
}
