#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/text.h"
#include "core/any.h"
#include "faults/inject.h"
#include "faults/state.h"
#include "faults/trial.h"
#include "support/support.h"

enum { MOST_SHOWN = 12 }; /* for one trial */

/* After the first two the call is made again. After the third the handles are freed, while calls still fail. */
typedef enum manner { ONCE, LASTING, UNTIL_FREED } manner;

typedef struct sweeper {
    const trial *plan;
    step *last;
    gg_execution before, during;
    gg_graph *sound; /* the same graph, made on the CPU with no failure */
    uint64_t graph, figures, earlier_outputs, outputs;
    bool heard_phase;
    unsigned faulty;
} sweeper;

static const gg_execution on_cpu = {.struct_size = sizeof on_cpu, .backend = GG_BACKEND_CPU, .threads = 1};
static uint64_t injected, lost, faulty;

static void complain(sweeper *self, const char *when, const char *problem, const scene *now) {
    const trial *plan = self->plan;
    faulty++;
    if (self->faulty++ >= MOST_SHOWN)
        return;
    const char *details[] = {plan->input,   plan->output, plan->generator, plan->ordering, any_names[plan->algorithm],
                             plan->strategy};
    printf("FAULTY: %s (%s", plan->name, gg_backend_name(plan->during.backend));
    for (size_t i = 0; i < sizeof details / sizeof *details; i++)
        if (details[i])
            printf(", %s", details[i]);
    printf("), %s: %s [%s]\n", when, problem, now->error.message);
    (void)fflush(stdout);
}

static bool listen_for_phase(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)done, (void)total;
    sweeper *self = user;
    self->heard_phase |= strstr(phase, self->plan->phase) != NULL;
    return true;
}

static gg_status set_scene(scene *now, const sweeper *self) {
    if (self->plan->output)
        reset_outputs(self->plan->output);
    ledger_open();
    *now = (scene){.execution = &self->before};
    for (size_t i = 0; i + 1 < MOST_STEPS && self->plan->steps[i + 1]; i++)
        GG_TRY(self->plan->steps[i](now, self->plan));
    now->execution = &self->during;
    return GG_OK;
}

static void free_handles(scene *now) {
    gg_result_free(now->result);
    gg_graph_free(now->graph);
    now->result = NULL;
    now->graph = NULL;
}

static bool is_of_gpu(fault_record fault) {
    return fault.status == GG_ERROR_DEVICE || fault.status == GG_ERROR_DEVICE_MEMORY;
}

static const char *judge_failure(const sweeper *self, const scene *now, gg_status status, fault_record fault) {
    if (status != fault.status && !(is_of_gpu(fault) && status == GG_ERROR_DEVICE))
        return "the status is wrong";
    if (!strstr(now->error.message, "; "))
        return "the message gives no way out";
    if ((self->last == self->plan->steps[0] && now->graph) || (self->last == run && now->result))
        return "a handle was made all the same";
    return hash_outputs() == self->earlier_outputs ? NULL : "the earlier files have changed";
}

/* A copy on the host can hide that the one on a GPU is damaged, so a run comes first. */
static const char *judge_success(const sweeper *self, scene *now) {
    if (now->figures != self->figures)
        return "what it returned is wrong";
    if (hash_outputs() != self->outputs)
        return "the files are wrong";
    if (!now->result && gg_graph_describe(now->graph)->backend == GG_BACKEND_CUDA &&
        any_run(&now->result, now->graph, GG_ALGORITHM_BFS, NULL, &self->before, &now->error) != GG_OK)
        return "a later run fails";
    if (now->result && gg_result_verify(now->result, self->sound, &on_cpu, &now->error) != GG_OK)
        return "the answer is wrong";
    return hash_graph(now->graph) == self->graph ? NULL : "the graph is wrong";
}

/* Reordering and rankings rewrite a graph in place. If the GPU fails just then, later calls say so and it can be freed.
 */
static bool count_if_lost(const sweeper *self, const scene *now) {
    const gg_algorithm algorithm = self->plan->algorithm;
    const bool ranks =
        algorithm == GG_ALGORITHM_PAGERANK || algorithm == GG_ALGORITHM_KATZ || algorithm == GG_ALGORITHM_EIGENVECTOR;
    const bool is_lost = (self->last == reorder || ranks) && strstr(now->error.message, "is now lost");
    lost += is_lost;
    return is_lost;
}

static const char *attempt(const sweeper *self, scene *now, fault_record *fault, uint64_t call, manner how) {
    if (set_scene(now, self) != GG_OK)
        return "an earlier step fails";
    fault_arm(call, how != ONCE);
    const gg_status status = self->last(now, self->plan);
    if (how == UNTIL_FREED)
        free_handles(now);
    *fault = fault_disarm();
    const char *problem = status == GG_OK ? NULL : judge_failure(self, now, status, *fault);
    if (problem || how == UNTIL_FREED)
        return problem;
    if (status != GG_OK && self->last(now, self->plan) != GG_OK)
        return is_of_gpu(*fault) && count_if_lost(self, now) ? NULL : "the next call fails too";
    if (status != GG_OK && how == ONCE && self->plan->recovers && is_of_gpu(*fault))
        return "it did not fall back";
    return judge_success(self, now);
}

static void try_case(sweeper *self, uint64_t call, manner how) {
    static const char *const manners[] = {"once", "from then on", "until all is freed"};
    scene now;
    fault_record fault = {0};
    const char *problem = attempt(self, &now, &fault, call, how);
    free_handles(&now);
    const char *leak = ledger_close();
    injected += fault.struck != NULL;

    char when[256];
    (void)snprintf(when, sizeof when, "call %" PRIu64 " (%s) fails %s", call, fault.struck ? fault.struck : "not made",
                   manners[how]);
    if (problem)
        complain(self, when, problem, &now);
    gg_append(when, sizeof when, ", ", "and it leaks");
    if (leak)
        complain(self, when, leak, &now);
}

/* Runs without a failure, to learn what is right and which calls there are. Returns how many. */
static uint64_t rehearse(sweeper *self, uint64_t *stacks) {
    scene now;
    gg_status status = set_scene(&now, self);
    self->earlier_outputs = hash_outputs();
    fault_rehearse(stacks);
    status = status == GG_OK ? self->last(&now, self->plan) : status;
    const uint64_t calls = fault_disarm().calls;
    self->figures = now.figures;
    self->outputs = hash_outputs();
    const char *problem = status != GG_OK                           ? "it fails"
                          : calls > MOST_CALLS                      ? "it makes too many calls"
                          : self->plan->phase && !self->heard_phase ? "it takes another path"
                                                                    : judge_success(self, &now);
    free_handles(&now);
    const char *leak = ledger_close();
    if (problem || leak)
        complain(self, problem ? "with no failure" : "with no failure it leaks", problem ? problem : leak, &now);
    return problem || leak ? 0 : calls;
}

static bool is_new(uint64_t stack) {
    static uint64_t seen[MOST_CALLS];
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (seen[i] == stack)
            return false;
    if (count < MOST_CALLS)
        seen[count++] = stack;
    return true;
}

/* A case takes longer on a GPU, so there the two lasting manners take turns. */
static void try_call(sweeper *self, uint64_t call, bool has_new_stack) {
    const bool both = self->during.backend == GG_BACKEND_CPU;
    if (has_new_stack || !self->plan->sampled)
        try_case(self, call, ONCE);
    if (has_new_stack && (both || call % 2 == 0))
        try_case(self, call, LASTING);
    if (has_new_stack && (both || call % 2 == 1))
        try_case(self, call, UNTIL_FREED);
}

static gg_execution completed(gg_execution execution) {
    execution.struct_size = sizeof execution;
    execution.threads += execution.threads == 0;
    return execution;
}

void sweep(const trial *plan) {
    static uint64_t stacks[MOST_CALLS];
    sweeper self = {.plan = plan, .before = completed(plan->before), .during = completed(plan->during)};
    self.last = plan->steps[0];
    for (size_t i = 1; i < MOST_STEPS && plan->steps[i]; i++)
        self.last = plan->steps[i];
    self.during.progress = plan->phase ? listen_for_phase : NULL;
    self.during.progress_user = &self;
    scene sound = {.execution = &on_cpu};
    reset_outputs(NULL);
    if (plan->steps[0](&sound, plan) != GG_OK) {
        complain(&self, "with no failure", "the graph cannot be made", &sound);
        return;
    }
    self.sound = sound.graph;
    self.graph = hash_graph(sound.graph);
    const uint64_t calls = rehearse(&self, stacks);
    const size_t descriptors = count_descriptors();
    const char *stride = getenv("GG_FAULT_STRIDE");
    for (uint64_t call = 0; call < calls; call += gg_max(stride ? strtoull(stride, NULL, 10) : 1, 1))
        try_call(&self, call, is_new(stacks[call] + plan->during.backend));
    if (count_descriptors() > descriptors)
        complain(&self, "in some case", "it leaks a descriptor", &sound);
    gg_graph_free(sound.graph);
}

void perform(const trial *plan) {
    scene now = {.execution = &on_cpu};
    for (size_t i = 0; i < MOST_STEPS && plan->steps[i]; i++)
        ASSERT_OK(plan->steps[i](&now, plan), now.error);
    free_handles(&now);
}

void sweep_strategies(trial plan, gg_backend backend) {
    const gg_strategy *rung = NULL;
    for (size_t i = 0; (rung = gg_strategy_at(plan.algorithm, i)); i++) {
        plan.strategy = rung->name;
        if (rung->backend == backend)
            sweep(&plan);
    }
}

void sweep_orderings(trial plan) {
    plan.ordering = NULL;
    sweep(&plan);
    for (size_t i = 0; gg_ordering_at(i); i++) {
        const gg_reorder_options options = {.struct_size = sizeof options, .method = gg_ordering_at(i)->name};
        plan.ordering = options.method;
        if (gg_reorder_check(&options, NULL) == GG_OK)
            sweep(&plan);
    }
}

bool sweeps_passed(const char *topic) {
    const bool passed = injected > 0 && faulty == 0;
    printf("%s: %" PRIu64 " failures injected, %" PRIu64 " graphs reported lost, %" PRIu64 " faulty\n", topic, injected,
           lost, faulty);
    (void)fflush(stdout);
    injected = lost = faulty = 0;
    return passed;
}
