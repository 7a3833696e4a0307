/* Zstandard (RFC 8878) through libzstd, which steps over skippable frames and verifies checksums. */
#include <zstd.h>
#include <zstd_errors.h>

#include "base/library.h"
#include "loaders/unpack/layer.h"

#define LONGEST_WINDOW_BITS 31 /* as `zstd --long=31` writes. Only the part that is used takes memory. */

static struct {
    __typeof__(ZSTD_createDCtx) *create;
    __typeof__(ZSTD_DCtx_setParameter) *set;
    __typeof__(ZSTD_decompressStream) *decompress;
    __typeof__(ZSTD_getErrorCode) *error_code;
    __typeof__(ZSTD_getErrorName) *error_name;
    __typeof__(ZSTD_freeDCtx) *free;
} zstd;

static const gg_symbol symbols[] = {
    {"ZSTD_createDCtx", &zstd.create},           {"ZSTD_DCtx_setParameter", &zstd.set},
    {"ZSTD_decompressStream", &zstd.decompress}, {"ZSTD_getErrorCode", &zstd.error_code},
    {"ZSTD_getErrorName", &zstd.error_name},     {"ZSTD_freeDCtx", &zstd.free}};
static gg_library library = {"libzstd.so.1", GG_ZSTD_FOLDER, "libzstd-dev", symbols, GG_LENGTH(symbols), false};

typedef struct decoder {
    ZSTD_DCtx *context;
    bool between; /* frames */
} decoder;

static gg_status check(const gg_layer *layer, size_t result) {
    switch (zstd.error_code(result)) {
    case ZSTD_error_no_error:
        return GG_OK;
    case ZSTD_error_memory_allocation:
        return GG_NO_ROOM(layer);
    case ZSTD_error_dictionary_wrong:
        return GG_FAIL(&layer->stack->error, GG_ERROR_FORMAT,
                       "the zstd data is damaged or needs a dictionary; unpack it with `zstd -d -D DICTIONARY`");
    default:
        return GG_DAMAGED(layer, zstd.error_name(result));
    }
}

static gg_status decode(gg_layer *layer, char *out, size_t room, size_t *made) {
    decoder *self = layer->state;
    ZSTD_outBuffer output = {.size = room};
    output.dst = out;
    while (output.pos == 0) {
        gg_span bytes;
        GG_TRY(gg_layer_peek(layer->below, 1, &bytes));
        ZSTD_inBuffer input = {bytes.begin, gg_span_length(bytes), 0};
        if (input.size == 0 && self->between)
            return GG_OK;
        const size_t result = zstd.decompress(self->context, &output, &input);
        GG_TRY(check(layer, result));
        gg_layer_consume(layer->below, input.pos);
        self->between = result == 0;
        if (input.size == 0 && output.pos == 0 && !self->between)
            return GG_CUT_OFF(layer);
    }
    *made = output.pos;
    return GG_OK;
}

static void release(void *state) {
    const decoder *self = state;
    (void)zstd.free(self->context);
}

gg_status gg_open_zstd(gg_layer *layer) {
    decoder *self = NULL;
    GG_TRY(gg_library_open(&library, NULL, layer->name, &layer->stack->error));
    GG_TRY(GG_NEW_ZEROED(self, 1, &layer->stack->error));
    layer->state = self;
    layer->make = decode;
    layer->release = release;
    self->context = zstd.create();
    if (!self->context)
        return GG_NO_ROOM(layer);
    return check(layer, zstd.set(self->context, ZSTD_d_windowLogMax, LONGEST_WINDOW_BITS));
}
