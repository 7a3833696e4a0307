#include "reorder/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"

enum { POLL_MILLISECONDS = 20 };

/* Also held over a fork, so that no child inherits a lock of the C library from an errand that is running here. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* In memory that both processes share. */
typedef struct letter {
    bool finished;
    int returned;
    _Alignas(16) char answer[];
} letter;

typedef struct child {
    letter *letter;
    pid_t id;
    int pipe[2]; /* nothing is written: its closing wakes the parent */
} child;

/* Ctrl-C reaches the whole process group, and is for the parent to answer. So signals stay blocked, but for Ctrl-Z and
 * the two by which METIS unwinds from an error. */
_Noreturn static void live(const child *self, const gg_errand *errand, pid_t parent) {
    static const int heard[] = {SIGABRT, SIGTERM, SIGTSTP};
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    sigset_t signals;
    (void)sigemptyset(&signals);
    for (size_t i = 0; i < GG_LENGTH(heard); i++) {
        (void)signal(heard[i], SIG_DFL);
        (void)sigaddset(&signals, heard[i]);
    }
    (void)sigprocmask(SIG_UNBLOCK, &signals, NULL);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (stream != self->pipe[1])
            (void)close(stream);
    self->letter->returned = errand->run(errand->context, self->letter->answer);
    self->letter->finished = true;
    _exit(EXIT_SUCCESS);
}

static bool start(child *self, const gg_errand *errand) {
    if (pipe2(self->pipe, O_CLOEXEC) != 0)
        return false;
    const pid_t parent = getpid();
    sigset_t all;
    sigset_t before;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_SETMASK, &all, &before);
    self->id = fork();
    if (self->id == 0)
        live(self, errand, parent);
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    (void)close(self->pipe[1]);
    if (self->id < 0)
        (void)close(self->pipe[0]);
    return self->id > 0;
}

/* `ending` is left alone if the program reaps its children by itself. */
static bool has_ended(const child *self, int *ending, bool wait) {
    pid_t ended = 0;
    do
        ended = waitpid(self->id, ending, wait ? 0 : WNOHANG);
    while (ended < 0 && errno == EINTR);
    return ended != 0;
}

static gg_status await(const child *self, const gg_errand *errand, const gg_job *job) {
    int ending = 0;
    for (bool ended = false; !ended;) {
        struct pollfd end = {.fd = self->pipe[0], .events = POLLIN};
        const bool closed = poll(&end, 1, POLL_MILLISECONDS) > 0;
        const gg_status status = gg_job_report(job, errand->phase, 0, 0);
        ended = has_ended(self, &ending, closed);
        if (status != GG_OK && !ended) {
            (void)kill(self->id, SIGKILL);
            (void)has_ended(self, &ending, true);
        }
        GG_TRY(status);
    }
    if (self->letter->finished)
        return GG_OK;
    if (WIFSIGNALED(ending) && WTERMSIG(ending) == SIGKILL)
        return GG_FAIL(job->error, GG_ERROR_MEMORY,
                       "%s was killed, most likely for lack of memory; use another ordering or a larger machine",
                       errand->name);
    return GG_FAIL(job->error, GG_ERROR_IO, "%s ended without an answer (%s); use another ordering", errand->name,
                   WIFSIGNALED(ending) ? strsignal(WTERMSIG(ending)) : "it gave up");
}

static gg_status take_lock(const gg_errand *errand, const gg_job *job) {
    for (;;) {
        GG_TRY(gg_job_report(job, errand->phase, 0, 0));
        if ((job->progress ? pthread_mutex_trylock(&lock) : pthread_mutex_lock(&lock)) == 0)
            return GG_OK;
        (void)poll(NULL, 0, POLL_MILLISECONDS);
    }
}

gg_status gg_run_errand(int *out, const gg_errand *errand, const gg_job *job) {
    GG_TRY(take_lock(errand, job));
    const size_t bytes = sizeof(letter) + errand->answer_bytes;
    child self = {.letter = MAP_FAILED};
    if (job->progress)
        self.letter = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const bool forked = self.letter != MAP_FAILED && start(&self, errand);
    if (!forked)
        *out = errand->run(errand->context, errand->answer);
    (void)pthread_mutex_unlock(&lock);

    const gg_status status = forked ? await(&self, errand, job) : GG_OK;
    if (forked)
        (void)close(self.pipe[0]);
    if (forked && status == GG_OK) {
        *out = self.letter->returned;
        memcpy(errand->answer, self.letter->answer, errand->answer_bytes);
    }
    if (self.letter != MAP_FAILED)
        (void)munmap(self.letter, bytes);
    return status;
}
