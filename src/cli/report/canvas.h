/* A picture of up to 256 colours, with rectangles and small text, that becomes a PNG where the build has libpng. */
#ifndef GG_CLI_CANVAS_H
#define GG_CLI_CANVAS_H

#include <gpugraph/gpugraph.h>

enum { LETTER_WIDTH = 12, LETTER_HEIGHT = 14 }; /* with the space after a letter, and without its descender */

typedef struct colour {
    uint8_t red, green, blue;
} colour;

typedef struct canvas {
    int width, height;
    uint8_t *pixels; /* places in the palette */
} canvas;

/* A PNG file's bytes, which the caller frees. */
typedef struct picture {
    void *bytes;
    size_t size;
} picture;

/* Fails with GG_ERROR_LIMIT and the package to install if this build cannot make PNGs. */
gg_status check_pictures(gg_error *error);

/* Every pixel is 0. On success the caller frees `out->pixels`. */
gg_status canvas_make(canvas *out, int width, int height, gg_error *error);

/* These leave out whatever falls outside. Letters become lower case, and a character that the font lacks "?". */
void canvas_fill(canvas *sheet, int x, int y, int width, int height, uint8_t ink);
void canvas_write(canvas *sheet, int x, int y, const char *text, uint8_t ink);

gg_status canvas_encode(picture *out, const canvas *sheet, const colour *palette, size_t colours, gg_error *error);

#endif
