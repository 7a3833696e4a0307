/* The gpugraph program: finds the command, runs it, prints its summary and turns its status into an exit code. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "account.h"
#include "bench/receipt.h"
#include "commands.h"
#include "destination.h"
#include "help.h"
#include "interrupt.h"
#include "json.h"
#include "message.h"
#include "parse.h"
#include "progress.h"
#include "ranks.h"
#include "summary.h"
#include "text.h"
#include "trace.h"

#if defined(__SANITIZE_ADDRESS__)
#define CHECKS_LEAKS true
#elif defined(__has_feature)
#define CHECKS_LEAKS __has_feature(address_sanitizer)
#else
#define CHECKS_LEAKS false
#endif

enum { EXIT_USAGE = 2, EXIT_WRONG_ANSWER = 3 };

static void tell_notes(const gg_graph *graph) {
    char note[GG_MESSAGE_SIZE];
    for (const char *rest = gg_graph_describe(graph)->notes; take_line(note, sizeof note, &rest);)
        complain("note: %s", note);
}

static void warn(const invocation *call) {
    if (call->given.quiet)
        tell_notes(call->graph);
    if (gg_graph_describe(call->graph)->warning[0])
        complain("warning: %s", gg_graph_describe(call->graph)->warning);
    const uint64_t weightless = gg_graph_describe(call->graph)->weightless_rows;
    if (weightless > 0)
        complain("warning: %s no weight and %s given 1", counted(weightless, "row has", "rows have").text,
                 weightless == 1 ? "was" : "were");
    if (account_of(call).fell_back)
        complain("warning: ran on the CPU: %s", account_of(call).backend_reason);
    if (!call->result)
        return;
    if (gg_result_report(call->result)->warning[0])
        complain("warning: %s", gg_result_report(call->result)->warning);
    if (call->command->algorithm->warn)
        call->command->algorithm->warn(call);
}

static gg_status summarise(invocation *call) {
    warn_of_idle_ranks(call);
    if (call->graph)
        warn(call);
    FILE *stream = writes_to_stdout(&call->given) ? stderr : stdout;
#ifdef GG_HAVE_JANSSON
    if (call->given.json)
        return print_json(stream, call);
#endif
    if (!call->given.quiet)
        print_summary(stream, call);
    if (call->given.trace && call->result)
        print_trace(stream, call->result);
    return GG_OK;
}

static gg_status run_command(invocation *call) {
    if (call->given.json && !call->command->to_json)
        return FAIL(&call->error, GG_ERROR_LIMIT, "this build has no --json; install libjansson-dev and build again");
    TRY(settle_ranks(call));
    const double start = now();
    interrupt_listen();
    if (!call->given.quiet)
        progress_start();
    const gg_status status = call->command->run(call);
    progress_stop();
    call->total_seconds = now() - start;
    leave_receipt(call, status);
    if ((status == GG_OK || status == GG_ERROR_WRONG_ANSWER || call->partly_done) && !interrupt_pending())
        TRY(summarise(call));
    return status;
}

static gg_status run_help(invocation *call, const char *topic) {
    if (!topic || strcmp(topic, "help") == 0 || strcmp(topic, "--help") == 0) {
        print_overview();
        return GG_OK;
    }
    if (print_document(topic))
        return GG_OK;
    TRY(command_find(&call->command, topic, &call->error));
    print_command_help(call->command);
    return GG_OK;
}

static gg_status dispatch(invocation *call, int argc, char **argv) {
    if (argc < 2)
        return MISUSE(&call->error, "no command; try `gpugraph bfs GRAPH`, or see `gpugraph --help`");
    const char *word = argv[1];
    const bool help = strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
    const bool version = strcmp(word, "--version") == 0;
    if ((help && argc > 3) || (version && argc > 2))
        return MISUSE(&call->error, "unexpected argument \"%s\"; see `gpugraph --help`", argv[argc - 1]);
    if (help)
        return run_help(call, argv[2]);
    if (version) {
        (void)printf("gpugraph %s\n", gg_version());
        return GG_OK;
    }
    TRY(command_find(&call->command, word, &call->error));
    TRY(parse_arguments(call, argc - 1, argv + 1));
    return call->given.help ? run_help(call, word) : run_command(call);
}

static int exit_code(gg_status status) {
    switch (status) {
    case GG_OK:
        return EXIT_SUCCESS;
    case GG_ERROR_ARGUMENT:
        return EXIT_USAGE;
    case GG_ERROR_WRONG_ANSWER:
        return EXIT_WRONG_ANSWER;
    default:
        return EXIT_FAILURE;
    }
}

int main(int argc, char **argv) {
    /* CUDA opens eight hardware queues by default, and each lengthens its start and its exit. A command needs one. */
    (void)setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", 0);
    invocation call = {0};
    bool leads = true;
    gg_status status = gg_ranks_join(&call.ranks, &leads, &call.error);
    if (!leads) /* even after a failure, or mpirun would end rank 0 before it has told of that */
        return EXIT_SUCCESS;
    if (status == GG_OK)
        status = dispatch(&call, argc, argv);
    interrupt_obey();
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == GG_OK)
        status =
            FAIL(&call.error, GG_ERROR_IO, "standard output: cannot write: %s; send it elsewhere", strerror(errno));
    interrupt_obey();
    if (status != GG_OK)
        complain("%s", call.error.message);
    dismiss_ranks(&call);
    /* The kernel takes back a large graph and a GPU context sooner than they can be freed. */
    if (!CHECKS_LEAKS)
        _exit(exit_code(status));
    free(call.leaders);
    gg_result_free(call.result);
    gg_graph_free(call.graph);
    settings_release(&call.given);
    return exit_code(status);
}
