/* What libFuzzer calls. It leaves the argument --target=NAME alone. */
#include "fuzz.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static const char *target = "";

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    static const char option[] = "--target=";
    for (int i = 1; i < *count; i++)
        if (strncmp((*arguments)[i], option, sizeof option - 1) == 0)
            target = (*arguments)[i] + sizeof option - 1;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    fuzz_run(target, (const char *)bytes, length);
    return 0;
}
