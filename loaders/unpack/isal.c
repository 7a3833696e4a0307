#include "loaders/unpack/isal.h"

#include <isa-l/igzip_lib.h>

#include "base/library.h"

struct gg_isal {
    struct inflate_state state;
};

static struct {
    __typeof__(isal_inflate_init) *begin;
    __typeof__(isal_inflate) *inflate;
} isal;

static const gg_symbol symbols[] = {{"isal_inflate_init", &isal.begin}, {"isal_inflate", &isal.inflate}};
static gg_library library = {GG_ISAL_FILE, GG_ISAL_FOLDER, "libisal-dev", symbols, GG_LENGTH(symbols), false};

static void begin_member(gg_isal *self) {
    isal.begin(&self->state);
    self->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
}

gg_isal *gg_isal_new(void) {
    gg_isal *self = NULL;
    if (gg_library_open(&library, NULL, "gzip", NULL) == GG_OK && GG_NEW(self, 1, NULL) == GG_OK)
        begin_member(self);
    return self;
}

gg_status gg_isal_inflate(gg_isal *self, gg_layer *layer, char *out, size_t room, size_t *made, bool *ended) {
    struct inflate_state *state = &self->state;
    gg_span input;
    GG_TRY(gg_layer_peek(layer->below, 1, &input));
    state->next_in = (uint8_t *)input.begin;
    state->avail_in = (uint32_t)gg_span_length(input);
    state->next_out = (uint8_t *)out;
    state->avail_out = (uint32_t)room;
    const int result = isal.inflate(state);
    if (result != ISAL_DECOMP_OK)
        return GG_DAMAGED(layer, result == ISAL_INCORRECT_CHECKSUM ? "incorrect data check" : "invalid code");
    gg_layer_consume(layer->below, gg_span_length(input) - state->avail_in);
    *made += room - state->avail_out;
    *ended = state->block_state == ISAL_BLOCK_FINISH;
    if (*ended)
        begin_member(self);
    else if (input.begin == input.end && *made == 0)
        return GG_CUT_OFF(layer);
    return GG_OK;
}
