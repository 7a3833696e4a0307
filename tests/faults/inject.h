/* What the wrappers of system and CUDA calls share: when to fail, and a ledger of what has been handed out.
 * The linker's --wrap puts them between the library and the real calls. Any thread may call these. */
#ifndef GG_TESTS_FAULTS_INJECT_H
#define GG_TESTS_FAULTS_INJECT_H

#include <gpugraph/common.h>

enum { MOST_CALLS = 1 << 16 };

/* Opens the definition of a wrapper, which reaches the function itself as REAL(name). CMake looks for this word. */
#define WRAP(type, name, ...) WRAP_EXPANDED(type, name, __VA_ARGS__)
#define WRAP_EXPANDED(type, name, ...)                                                                                 \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                                            \
    type wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                                            \
    type wrap_##name(__VA_ARGS__)
#define REAL(name) REAL_EXPANDED(name)
#define REAL_EXPANDED(name) real_##name

/* What happened between fault_arm() and fault_disarm(). */
typedef struct fault_record {
    uint64_t calls;
    const char *struck; /* the first call that failed, or NULL */
    gg_status status;   /* that its failure stands for */
} fault_record;

/* Fails call number `call`, from 0. If that is `lasting`, so do all later ones that stand for the same status. */
void fault_arm(uint64_t call, bool lasting);

/* Fails nothing, and writes a hash of each call's stack to `stacks`, which has MOST_CALLS places. */
void fault_rehearse(uint64_t *stacks);

fault_record fault_disarm(void);

/* While it is paused, calls neither count nor fail. */
void fault_pause(bool paused);

bool fault_is_lasting(void);

/* Counts a call, and says whether it is to fail. */
bool fault_strikes(const char *call, gg_status status);

/* `kind` is static text. NULL things, and the return of what was never entered, are ignored. */
void ledger_enter(const char *kind, const void *thing);
void ledger_return(const char *kind, const void *thing);

void ledger_open(void);

/* The kind of something that was entered since ledger_open() and not returned, or NULL. */
const char *ledger_close(void);

#endif
