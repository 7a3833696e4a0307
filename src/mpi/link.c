/* Open MPI, found at run time: linking it would slow every start, and tie the program to its presence. */
#include "mpi/link.h"

#include <dlfcn.h>
#include <mpi.h>
#include <string.h>
#include <time.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/library.h"

#ifndef OPEN_MPI
#error "this mpi.h is not Open MPI's; configure with -DGG_MPI=OFF"
#endif

#define PIECE_BYTES ((uint64_t)1 << 30) /* MPI counts in ints */
enum { TAG = 0, FIRST_NAP_NANOSECONDS = 10000, LONGEST_NAP_NANOSECONDS = 1000000 };

#define FUNCTIONS(each)                                                                                                \
    each(Initialized) each(Init_thread) each(Finalize) each(Comm_dup) each(Comm_free) each(Comm_rank) each(Comm_size)  \
        each(Comm_set_errhandler) each(Bcast) each(Allgather) each(Alltoall) each(Isend) each(Irecv) each(Waitall)     \
            each(Iprobe) each(Finalized)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a field */
#define FIELD(name) __typeof__(MPI_##name) *name;
#define SYMBOL(name) {"MPI_" #name, &mpi.name},

static struct {
    FUNCTIONS(FIELD)
    MPI_Comm world, ours;
    MPI_Datatype byte;
    MPI_Errhandler fatal;
    MPI_Request *requests;
    int count, was_started;
} mpi;

static const gg_symbol symbols[] = {FUNCTIONS(SYMBOL){"ompi_mpi_comm_world", &mpi.world},
                                    {"ompi_mpi_byte", &mpi.byte},
                                    {"ompi_mpi_errors_are_fatal", &mpi.fatal}};
static gg_library library = {GG_MPI_FILE, GG_MPI_FOLDER, "openmpi-bin", symbols, GG_LENGTH(symbols), false};

static void open_link(int *index, int *count, void *requests) {
    int provided = 0;
    mpi.Initialized(&mpi.was_started);
    if (!mpi.was_started)
        mpi.Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
    mpi.Comm_dup(mpi.world, &mpi.ours);
    mpi.Comm_set_errhandler(mpi.ours, mpi.fatal);
    mpi.Comm_rank(mpi.ours, index);
    mpi.Comm_size(mpi.ours, count);
    mpi.count = *count;
    mpi.requests = requests;
}

static void close_link(void) {
    mpi.Comm_free(&mpi.ours);
    if (!mpi.was_started)
        mpi.Finalize();
}

static int piece_at(uint64_t size, uint64_t at) {
    return (int)gg_min(size - at, PIECE_BYTES);
}

static void broadcast(void *bytes, uint64_t size, int from) {
    for (uint64_t at = 0; at < size; at += PIECE_BYTES)
        mpi.Bcast((char *)bytes + at, piece_at(size, at), mpi.byte, from, mpi.ours);
}

static void gather_all(void *all, const void *mine, size_t size) {
    mpi.Allgather(mine, (int)size, mpi.byte, all, (int)size, mpi.byte, mpi.ours);
}

static void trade(uint64_t *got, const uint64_t *given) {
    mpi.Alltoall(given, sizeof *given, mpi.byte, got, sizeof *got, mpi.byte, mpi.ours);
}

static void swap(const gg_parcel *out, const gg_parcel *in) {
    for (uint64_t at = 0;; at += PIECE_BYTES) {
        int posted = 0;
        for (int rank = 0; rank < mpi.count; rank++)
            if (at < in[rank].size)
                mpi.Irecv((char *)in[rank].bytes + at, piece_at(in[rank].size, at), mpi.byte, rank, TAG, mpi.ours,
                          &mpi.requests[posted++]);
        for (int rank = 0; rank < mpi.count; rank++)
            if (at < out[rank].size)
                mpi.Isend((char *)out[rank].bytes + at, piece_at(out[rank].size, at), mpi.byte, rank, TAG, mpi.ours,
                          &mpi.requests[posted++]);
        if (posted == 0)
            return;
        mpi.Waitall(posted, mpi.requests, MPI_STATUSES_IGNORE);
    }
}

static void doze(void) {
    for (long nap = FIRST_NAP_NANOSECONDS;; nap += nap < LONGEST_NAP_NANOSECONDS ? nap / 4 : 0) {
        int arrived = 0;
        mpi.Iprobe(0, TAG, mpi.ours, &arrived, MPI_STATUS_IGNORE);
        if (arrived)
            return;
        (void)nanosleep(&(struct timespec){.tv_nsec = nap}, NULL);
    }
}

/* The handles are addresses of variables. A program that links MPI has copies of those, which replace the library's. */
static void prefer_the_programs_handles(void) {
    for (size_t i = 0; i < GG_LENGTH(symbols); i++) {
        const void *address = strncmp(symbols[i].name, "ompi_", 5) == 0 ? dlsym(RTLD_DEFAULT, symbols[i].name) : NULL;
        if (address)
            memcpy(symbols[i].pointer, &address, sizeof address);
    }
}

gg_status gg_link_find(const gg_link_table **out, gg_error *error) {
    static const gg_link_table table = {open_link, close_link, broadcast, gather_all, trade, swap, doze};
    *out = &table;
    GG_TRY(gg_library_open(&library, NULL, "several ranks", error));
    prefer_the_programs_handles();
    int has_ended = 0;
    mpi.Finalized(&has_ended);
    return has_ended
               ? GG_FAIL(error, GG_ERROR_IO,
                         "MPI has ended and cannot start again; call gg_ranks_join() once, and before MPI_Finalize()")
               : GG_OK;
}
