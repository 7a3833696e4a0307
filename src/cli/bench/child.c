#include "child.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "interrupt.h"
#include "message.h"
#include "progress.h"

#define WAKE_NANOSECONDS 50000000

void *allocate_shared(size_t count, size_t size) {
    void *memory = mmap(NULL, count * size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void set_deadline(child_link *link, double seconds) {
    link->deadline = seconds > 0 ? now() + seconds : 0;
}

static void take_no_action(int signal_number) {
    (void)signal_number;
}

static _Noreturn void be_child(const child_job *job, child_link *link, pid_t parent) {
    progress_disown();
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    link->status = job->run(job->context, link);
    _exit(link->status == GG_OK ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void explain_end(child_end *out, int code, const child_link *link) {
    out->status = link->status == GG_OK ? GG_ERROR_IO : link->status;
    if (link->status != GG_OK)
        out->problem = link->error;
    else if (WIFSIGNALED(code))
        explain(&out->problem, "its process died (%s); %s", strsignal(WTERMSIG(code)),
                WTERMSIG(code) == SIGKILL ? "memory may have run out, so try a smaller graph" : "please report this");
    else
        explain(&out->problem, "its process ended with status %d; run it alone to see why", WEXITSTATUS(code));
}

/* SIGCHLD is blocked, so the wait ends the moment that the child does. */
static void watch(child_end *out, pid_t child, const child_job *job, const child_link *link, const sigset_t *ending) {
    struct rusage usage = {0};
    int code = 0;
    bool late = false;
    while (wait4(child, &code, WNOHANG, &usage) == 0) {
        const double deadline = link->deadline;
        late |= deadline > 0 && now() > deadline;
        if (late || interrupt_pending())
            (void)kill(child, SIGKILL);
        progress_update(job->label.text, 0, 0);
        (void)sigtimedwait(ending, NULL, &(struct timespec){.tv_nsec = WAKE_NANOSECONDS});
    }
    out->peak_bytes = (uint64_t)usage.ru_maxrss * 1024;
    out->outcome = late ? OUTCOME_CUT_OFF : code == 0 ? OUTCOME_OK : OUTCOME_FAILED;
    if (out->outcome == OUTCOME_FAILED)
        explain_end(out, code, link);
}

gg_status run_child(child_end *out, child_job job, gg_error *error) {
    static child_link *link;
    *out = (child_end){0};
    if (!link)
        link = allocate_shared(1, sizeof *link);
    if (!link)
        return OUT_OF_MEMORY(error);
    make_printable(job.label.text);
    sigset_t ending;
    sigset_t usual;
    (void)sigemptyset(&ending);
    (void)sigaddset(&ending, SIGCHLD);
    (void)signal(SIGCHLD, take_no_action); /* an inherited SIG_IGN would discard the child's status */
    (void)sigprocmask(SIG_BLOCK, &ending, &usual);
    link->status = GG_OK;
    set_deadline(link, job.time_limit);
    const pid_t parent = getpid();
    const double start = now();
    const pid_t child = fork();
    const int cause = errno;
    if (child > 0)
        watch(out, child, &job, link, &ending);
    out->seconds = now() - start;
    (void)sigprocmask(SIG_SETMASK, &usual, NULL);
    if (child == 0)
        be_child(&job, link, parent);
    if (child < 0)
        return FAIL(error, GG_ERROR_MEMORY, "cannot start a process: %s; close other programs", strerror(cause));
    return interrupt_pending() ? FAIL(error, GG_ERROR_CANCELLED, "cancelled") : GG_OK;
}
