/* The few calls of MPI that the ranks need, on bytes. None can fail: MPI ends all ranks if it does. */
#ifndef GG_MPI_LINK_H
#define GG_MPI_LINK_H

#include <gpugraph/common.h>

typedef struct gg_parcel {
    void *bytes;
    uint64_t size;
} gg_parcel;

typedef struct gg_link_table {
    /* The requests are room for two pointers a rank, which lasts until close(). */
    void (*open)(int *index, int *count, void *requests);
    void (*close)(void);
    void (*broadcast)(void *bytes, uint64_t size, int from);
    void (*gather_all)(void *all, const void *mine, size_t size);
    /* Each rank has a number for each, and gets the one that each has for it. */
    void (*trade)(uint64_t *got, const uint64_t *given);
    /* Sends and receives a parcel for each rank. Both sides know its size, which may be 0. */
    void (*swap)(const gg_parcel *out, const gg_parcel *in);
    /* Sleeps until a parcel from rank 0 is on its way. MPI's own waiting would keep a core busy. */
    void (*doze)(void);
} gg_link_table;

/* Opens the library. Fails with GG_ERROR_IO without it, or once MPI has ended. */
gg_status gg_link_find(const gg_link_table **out, gg_error *error);

#endif
