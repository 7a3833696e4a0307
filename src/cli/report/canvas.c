#include "canvas.h"

#include <ctype.h>
#include <stdlib.h>

#ifdef GG_HAVE_PNG
#include <png.h>
#endif

#include "message.h"

enum { GLYPH_COLUMNS = 5, DOT = 2 };

/* Rows from the top, each a digit in base 32 whose highest bit is the left dot. */
static const char *const glyphs[128] = {
    ['a'] = "00e1fhf",   ['b'] = "gguhhhu",   ['c'] = "00ehghe",   ['d'] = "11fhhhf", ['e'] = "00ehvge",
    ['f'] = "698s888",   ['g'] = "00fhhhf1e", ['h'] = "ggmphhh",   ['i'] = "40c444e", ['j'] = "2062222ic",
    ['k'] = "ggikoki",   ['l'] = "c44444e",   ['m'] = "00qllll",   ['n'] = "00mphhh", ['o'] = "00ehhhe",
    ['p'] = "00uhhhugg", ['q'] = "00fhhhf11", ['r'] = "00mpggg",   ['s'] = "00fge1u", ['t'] = "88s8896",
    ['u'] = "00hhhjd",   ['v'] = "00hhha4",   ['w'] = "00hhlla",   ['x'] = "00ha4ah", ['y'] = "00hhhhf1e",
    ['z'] = "00v248v",   ['0'] = "ehhhhhe",   ['1'] = "4c4444e",   ['2'] = "eh1248v", ['3'] = "eh161he",
    ['4'] = "26aiv22",   ['5'] = "vgu11he",   ['6'] = "68guhhe",   ['7'] = "v124888", ['8'] = "ehhehhe",
    ['9'] = "ehhf12c",   ['.'] = "00000cc",   [','] = "00000cc48", [':'] = "0cc0cc",  ['-'] = "000e",
    ['_'] = "0000000v",  ['/'] = "11248gg",   ['('] = "2488842",   [')'] = "8422248", ['?'] = "eh12404",
    [' '] = "",
};

gg_status canvas_make(canvas *out, int width, int height, gg_error *error) {
    *out = (canvas){width, height, calloc((size_t)width, (size_t)height)};
    return out->pixels ? GG_OK : OUT_OF_MEMORY(error);
}

void canvas_fill(canvas *sheet, int x, int y, int width, int height, uint8_t ink) {
    for (int row = y < 0 ? 0 : y; row < y + height && row < sheet->height; row++)
        for (int column = x < 0 ? 0 : x; column < x + width && column < sheet->width; column++)
            sheet->pixels[(size_t)row * (size_t)sheet->width + (size_t)column] = ink;
}

void canvas_write(canvas *sheet, int x, int y, const char *text, uint8_t ink) {
    for (; *text; text++, x += LETTER_WIDTH) {
        const int letter = tolower((unsigned char)*text);
        const char *rows = glyphs[letter < 128 && glyphs[letter] ? letter : '?'];
        for (int row = 0; rows[row]; row++) {
            const int dots = rows[row] <= '9' ? rows[row] - '0' : rows[row] - 'a' + 10;
            for (int column = 0; column < GLYPH_COLUMNS; column++)
                if (dots >> (GLYPH_COLUMNS - 1 - column) & 1)
                    canvas_fill(sheet, x + column * DOT, y + row * DOT, DOT, DOT, ink);
        }
    }
}

#ifdef GG_HAVE_PNG
_Static_assert(sizeof(colour) == 3, "libpng reads a palette as packed bytes");

gg_status check_pictures(gg_error *error) {
    (void)error;
    return GG_OK;
}

gg_status canvas_encode(picture *out, const canvas *sheet, const colour *palette, size_t colours, gg_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)sheet->width,
                       .height = (png_uint_32)sheet->height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = (png_uint_32)colours};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = malloc(size);
    if (!bytes || !png_image_write_to_memory(&image, bytes, &size, 0, sheet->pixels, 0, palette)) {
        free(bytes);
        return OUT_OF_MEMORY(error);
    }
    *out = (picture){bytes, size};
    return GG_OK;
}
#else
gg_status check_pictures(gg_error *error) {
    return FAIL(error, GG_ERROR_LIMIT, "this build cannot draw pictures; install libpng-dev and build again");
}

gg_status canvas_encode(picture *out, const canvas *sheet, const colour *palette, size_t colours, gg_error *error) {
    (void)out, (void)sheet, (void)palette, (void)colours;
    return check_pictures(error);
}
#endif
