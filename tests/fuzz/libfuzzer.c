/* What libFuzzer calls. It leaves the argument --target=NAME alone. */
#include "fuzz.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);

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

/* The line of letters is a small part of an input, so it gets changes of its own: one is added or the first dropped. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed) {
    static const char letters[] = "0123456789PDBWRZULTVOwabrxmdhcunpt,;| ";
    const uint8_t *end = memchr(bytes, '\n', length);
    if (seed % 8 != 0 || !end || length >= room)
        return LLVMFuzzerMutate(bytes, length, room);
    if (seed / 8 % 2 && end > bytes) {
        memmove(bytes, bytes + 1, length - 1);
        return length - 1;
    }
    const size_t at = (size_t)(end - bytes);
    memmove(bytes + at + 1, bytes + at, length - at);
    bytes[at] = (uint8_t)letters[seed / 16 % strlen(letters)];
    return length + 1;
}
