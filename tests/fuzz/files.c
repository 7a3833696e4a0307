/* Files in memory. A name is a link to a descriptor, so that a pipe can have the same name as a file. */
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"

enum { FIRST_DESCRIPTOR = 100, PATHS = 8, PIPE_BYTES = 64 << 10 };

static char folder[GG_PATH_SIZE / 2];

static void remove_folder(void) {
    DIR *files = opendir(folder);
    if (!files)
        return;
    for (const struct dirent *file; (file = readdir(files));)
        (void)unlinkat(dirfd(files), file->d_name, 0);
    (void)closedir(files);
    (void)rmdir(folder);
}

const char *fuzz_path(const char *name) {
    static char paths[PATHS][GG_PATH_SIZE];
    static size_t made;
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        (void)snprintf(folder, sizeof folder, "%s/gpugraph-fuzz-XXXXXX", parent && *parent ? parent : "/tmp");
        FUZZ_EXPECT(mkdtemp(folder) && atexit(remove_folder) == 0, "cannot make %s", folder);
    }
    char *path = paths[made++ % PATHS];
    (void)snprintf(path, GG_PATH_SIZE, "%s/%s", folder, name);
    return path;
}

const char *fuzz_offer(int slot, const char *name, gg_span bytes, bool piped) {
    const size_t length = gg_span_length(bytes);
    int ends[2];
    if (piped && length <= PIPE_BYTES)
        FUZZ_EXPECT(pipe2(ends, O_NONBLOCK) == 0, "cannot make a pipe");
    else
        ends[0] = ends[1] = memfd_create(name, 0);
    FUZZ_EXPECT(write(ends[1], bytes.begin, length) == (ssize_t)length && dup2(ends[0], FIRST_DESCRIPTOR + slot) >= 0,
                "cannot write %s", name);
    (void)close(ends[0]);
    if (ends[1] != ends[0])
        (void)close(ends[1]);
    char target[32];
    (void)snprintf(target, sizeof target, "/proc/self/fd/%d", FIRST_DESCRIPTOR + slot);
    const char *path = fuzz_path(name);
    (void)!symlink(target, path); /* it may be there already */
    return path;
}
