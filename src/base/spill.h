/* A temporary file without a name, of which nothing is left however the process ends. */
#ifndef GG_BASE_SPILL_H
#define GG_BASE_SPILL_H

#include <sys/uio.h>

#include <gpugraph/common.h>

/* A zeroed struct is a closed file. */
typedef struct gg_spill {
    const char *folder;
    int descriptor;
} gg_spill;

/* `folder` has to outlast the file. */
gg_status gg_spill_open(gg_spill *file, const char *folder, gg_error *error);
void gg_spill_close(gg_spill *file);

/* Threads may call these at once. */
gg_status gg_spill_write(const gg_spill *file, uint64_t offset, const void *bytes, size_t length, gg_error *error);
gg_status gg_spill_read(const gg_spill *file, uint64_t offset, void *bytes, size_t length, gg_error *error);

/* Reads consecutive bytes into at most IOV_MAX pieces, none of them empty, and uses up the list. */
gg_status gg_spill_scatter(const gg_spill *file, uint64_t offset, struct iovec *pieces, size_t count, gg_error *error);

/* Maps the first `length` bytes, at least one, for reading. The mapping keeps the file until munmap(). */
gg_status gg_spill_map(void **out, const gg_spill *file, size_t length, gg_error *error);

#endif
