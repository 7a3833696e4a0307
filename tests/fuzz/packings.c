/* Detection, of files as they are and of files that are packed here, so that their checksums are right. */
#include <stdlib.h>

#include "fuzz.h"
#include "loaders/source.h"
#include "loaders/unpack/packings.h"

enum { TAR_BLOCK = 512, TAR_NAME = 100, TAR_SIZE_AT = 124, TAR_SUM_AT = 148, TAR_MAGIC_AT = 257 };

static void put_little(FILE *out, uint64_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        (void)fputc((int)(number >> 8 * i & 0xFF), out);
}

static uint32_t crc32_of(gg_span bytes) {
    uint32_t crc = UINT32_MAX;
    for (const char *at = bytes.begin; at < bytes.end; at++) {
        crc ^= (unsigned char)*at;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    return ~crc;
}

static void put_gzip_member(FILE *out, gg_span bytes) {
    put_little(out, 0x088B1F, 8);
    put_little(out, 0x010300, 3); /* the end of the header, and one stored block */
    put_little(out, gg_span_length(bytes), 2);
    put_little(out, ~gg_span_length(bytes), 2);
    fuzz_put(out, bytes);
    put_little(out, crc32_of(bytes), 4);
    put_little(out, gg_span_length(bytes), 4);
}

static void put_zstd_frame(FILE *out, gg_span bytes) {
    (void)fputs("\x28\xB5\x2F\xFD\xA0", out);
    put_little(out, gg_span_length(bytes), 4);
    put_little(out, 8 * gg_span_length(bytes) + 1, 3); /* one raw block */
    fuzz_put(out, bytes);
}

static void pack_halves(FILE *out, gg_span file, unsigned number) {
    void (*put)(FILE *, gg_span) = number % 2 ? put_zstd_frame : put_gzip_member;
    const char *const seam = file.begin + gg_min(number / 2, gg_span_length(file));
    put(out, (gg_span){file.begin, seam});
    put(out, (gg_span){seam, file.end});
}

static void pack_utf16(FILE *out, gg_span file, unsigned number) {
    const bool big_endian = number % 2;
    put_little(out, big_endian ? 0xFFFE : 0xFEFF, 2);
    for (const char *at = file.begin; at < file.end; at++)
        put_little(out, (uint64_t)(unsigned char)*at << (big_endian ? 8 : 0), 2);
}

static void change_line_ends(FILE *out, gg_span file, unsigned number) {
    static const char line_end[] = "\r\n";
    (void)fputs(number & 2 ? "\xEF\xBB\xBF" : "", out);
    for (const char *at = file.begin; at < file.end; at++)
        fuzz_put(out, *at == '\n' ? (gg_span){line_end, line_end + 1 + number % 2} : (gg_span){at, at + 1});
}

/* Form feeds part the members, and each has its name on its first line. */
static void pack_tar(FILE *out, gg_span file, unsigned number) {
    (void)number;
    static const char zeros[2 * TAR_BLOCK];
    while (file.begin < file.end) {
        gg_span member = fuzz_take_until(&file, '\f');
        const gg_span name = fuzz_take_until(&member, '\n');
        char header[TAR_BLOCK] = {0};
        memcpy(header, name.begin, gg_min(gg_span_length(name), TAR_NAME));
        (void)sprintf(header + TAR_SIZE_AT, "%011o", (unsigned)gg_span_length(member));
        (void)sprintf(header + TAR_MAGIC_AT, "ustar  ");
        unsigned sum = 8 * ' ';
        for (size_t i = 0; i < sizeof header; i++)
            sum += (unsigned char)header[i];
        (void)sprintf(header + TAR_SUM_AT, "%07o", sum);
        (void)fwrite(header, 1, sizeof header, out);
        fuzz_put(out, member);
        (void)fwrite(zeros, 1, -gg_span_length(member) % TAR_BLOCK, out);
    }
    (void)fwrite(zeros, 1, sizeof zeros, out);
}

static bool is_ascii(gg_span file) {
    for (const char *at = file.begin; at < file.end; at++)
        if (*at == 0 || *at & 0x80)
            return false;
    return file.begin < file.end;
}

static void read_packed_alike(const fuzz_case *plain, const fuzz_case *packed) {
    fuzz_text expected;
    fuzz_text found;
    const gg_read_request request = fuzz_request(plain, false);
    (void)fuzz_read(fuzz_begin(&expected), &request, 1);
    const gg_read_request other = fuzz_request(packed, packed->piped);
    (void)fuzz_read(fuzz_begin(&found), &other, 1);
    (void)fflush(found.out);
    if (strstr(found.bytes, "this build cannot read")) {
        fuzz_drop(&expected);
        fuzz_drop(&found);
    } else {
        fuzz_expect_same(&expected, &found);
    }
}

/* Whether it has to read as before. Line ends count inside quotes, and in how many rows the head holds. */
static bool changes_nothing(const fuzz_case *input) {
    const gg_span file = input->file;
    const bool ends_count =
        gg_span_has(file, "\"") || gg_span_has(file, "\r") || gg_span_length(file) > GG_HEAD_BYTES / 2;
    return input->way != 'T' && !(input->way == 'L' && ends_count) && is_ascii(file) && !gg_is_packed(file);
}

void fuzz_packings(const fuzz_case *input) {
    static void (*const packers[])(FILE * out, gg_span file, unsigned number) = {
        ['L'] = change_line_ends, ['T'] = pack_tar, ['U'] = pack_utf16, ['Z'] = pack_halves};
    if (!packers[(size_t)input->way]) {
        fuzz_readings(input);
        return;
    }
    fuzz_text bytes;
    packers[(size_t)input->way](fuzz_begin(&bytes), input->file, input->number);
    fuzz_case packed = *input;
    packed.file = fuzz_end(&bytes);
    if (changes_nothing(input))
        read_packed_alike(input, &packed);
    else
        fuzz_readings(&packed);
    free(bytes.bytes);
}
