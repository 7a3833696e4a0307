#include "faults/inject.h"

#include <execinfo.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES = 64, MOST_ENTRIES = 1 << 16 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct plan {
    bool armed, paused, lasting;
    uint64_t call;
    uint64_t *stacks;
    pthread_t caller;
    int outer_frames; /* of the test on that thread, which differ from one trial to the next */
    fault_record record;
} plan;

static struct {
    bool open;
    size_t count;
    struct entry {
        const char *kind;
        const void *thing;
    } entries[MOST_ENTRIES];
} ledger;

void fault_arm(uint64_t call, bool lasting) {
    plan = (struct plan){.armed = true, .lasting = lasting, .call = call};
}

void fault_rehearse(uint64_t *stacks) {
    fault_arm(UINT64_MAX, false);
    void *frames[MOST_FRAMES];
    plan.stacks = stacks;
    plan.caller = pthread_self();
    plan.outer_frames = backtrace(frames, MOST_FRAMES);
}

fault_record fault_disarm(void) {
    plan.armed = false;
    return plan.record;
}

void fault_pause(bool paused) {
    plan.paused = paused;
}

bool fault_is_lasting(void) {
    return plan.lasting;
}

static uint64_t hash_stack(void) {
    void *frames[MOST_FRAMES];
    uint64_t hash = 0;
    const int count = backtrace(frames, MOST_FRAMES);
    for (int i = count - (pthread_equal(pthread_self(), plan.caller) ? plan.outer_frames : 0); i-- > 0;)
        hash = (hash ^ (uintptr_t)frames[i]) * 0x9E3779B97F4A7C15U;
    return hash;
}

bool fault_strikes(const char *call, gg_status status) {
    if (!plan.armed || plan.paused)
        return false;
    (void)pthread_mutex_lock(&lock);
    fault_record *record = &plan.record;
    const uint64_t number = record->calls++;
    if (plan.stacks && number < MOST_CALLS)
        plan.stacks[number] = hash_stack();
    if (number == plan.call) {
        record->struck = call;
        record->status = status;
    }
    const bool strikes = number == plan.call || (plan.lasting && record->status == status);
    (void)pthread_mutex_unlock(&lock);
    return strikes;
}

void ledger_enter(const char *kind, const void *thing) {
    (void)pthread_mutex_lock(&lock);
    if (ledger.count == MOST_ENTRIES)
        abort();
    if (ledger.open && thing)
        ledger.entries[ledger.count++] = (struct entry){kind, thing};
    (void)pthread_mutex_unlock(&lock);
}

void ledger_return(const char *kind, const void *thing) {
    (void)pthread_mutex_lock(&lock);
    for (size_t i = thing ? ledger.count : 0; i-- > 0;) {
        if (ledger.entries[i].thing == thing && strcmp(ledger.entries[i].kind, kind) == 0) {
            ledger.entries[i] = ledger.entries[--ledger.count];
            break;
        }
    }
    (void)pthread_mutex_unlock(&lock);
}

void ledger_open(void) {
    (void)pthread_mutex_lock(&lock);
    ledger.open = true;
    (void)pthread_mutex_unlock(&lock);
}

const char *ledger_close(void) {
    (void)pthread_mutex_lock(&lock);
    const char *kind = ledger.count > 0 ? ledger.entries[0].kind : NULL;
    ledger.open = false;
    ledger.count = 0;
    (void)pthread_mutex_unlock(&lock);
    return kind;
}
