/* Runs each seed through the target that its folder names, without libFuzzer: replay_fuzz_seeds FOLDER... */
#include <glob.h>
#include <stdlib.h>

#include "fuzz.h"

enum { MOST_BYTES = 64 << 10 };

static void replay(const char *target, const char *path) {
    static char bytes[MOST_BYTES];
    FILE *file = fopen(path, "rb");
    FUZZ_EXPECT(file, "cannot open %s", path);
    const size_t length = fread(bytes, 1, sizeof bytes, file);
    FUZZ_EXPECT(length < sizeof bytes && fclose(file) == 0, "%s is too long for a seed", path);
    (void)fprintf(stderr, "%s\n", path);
    fuzz_run(target, bytes, length);
}

int main(int count, char **folders) {
    for (int i = 1; i < count; i++) {
        const char *slash = strrchr(folders[i], '/');
        char pattern[GG_PATH_SIZE];
        (void)snprintf(pattern, sizeof pattern, "%s/*", folders[i]);
        glob_t seeds;
        FUZZ_EXPECT(glob(pattern, 0, NULL, &seeds) == 0, "%s has no seeds", folders[i]);
        for (size_t seed = 0; seed < seeds.gl_pathc; seed++)
            replay(slash ? slash + 1 : folders[i], seeds.gl_pathv[seed]);
        globfree(&seeds);
    }
    return count > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
