#include "loaders/foreign.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "loaders/table/preamble.h"

#define BYTES(text) text, sizeof(text) - 1
#define EXPORT_TABLE "export the table as CSV"
#define EXPORT_GRAPH "export the graph as an edge list or as Matrix Market"

static const struct {
    const char *bytes;
    size_t length;
    const char *kind, *way_out;
} signatures[] = {
    {BYTES("\x04\x22\x4D\x18"), "compressed with lz4", "unpack it with `lz4 -d`"},
    {BYTES("LZIP\x01"), "compressed with lzip", "unpack it with `lzip -d`"},
    {BYTES("\x1F\x9D"), "packed with compress (.Z)", "unpack it with `gzip -d`"},
    {BYTES("7z\xBC\xAF\x27\x1C"), "a 7z archive", "unpack it with `7z x`"},
    {BYTES("Rar!\x1A\x07"), "a rar archive", "unpack it with `unrar x`"},
    {BYTES("\xFF\xFE\0\0"), "UTF-32 text", "convert it with `iconv -f UTF-32 -t UTF-8`"},
    {BYTES("\0\0\xFE\xFF"), "UTF-32 text", "convert it with `iconv -f UTF-32 -t UTF-8`"},
    {BYTES("PAR1\x15"), "a Parquet file", EXPORT_TABLE},
    {BYTES("ARROW1\0"), "an Arrow file", EXPORT_TABLE},
    {BYTES("SQLite format 3\0"), "an SQLite database", EXPORT_TABLE},
    {BYTES("\xD0\xCF\x11\xE0"), "an Excel workbook (.xls) or another Office file", "save the sheet as CSV"},
    {BYTES("\x89HDF"), "an HDF5 file", EXPORT_GRAPH},
    {BYTES("MATLAB 5.0 MAT"), "a MATLAB file", EXPORT_GRAPH},
    {BYTES("MATLAB 7.3 MAT"), "a MATLAB file", EXPORT_GRAPH},
    {BYTES("\x93NUMPY"), "a NumPy array", "write it as text with numpy.savetxt"},
};

/* Text that opens in a way that no edge list does. */
static const struct {
    const char *opening, *message;
} openings[] = {
    {"<!doctype html", "this is an HTML page, probably an error from a download; get the graph file again"},
    {"<html", "this is an HTML page, probably an error from a download; get the graph file again"},
    {"<?xml", "this is XML, such as GraphML or an error from a download, which is not read; give an edge list"},
    {"<graphml", "this is GraphML, which is not read; " EXPORT_GRAPH},
    {"version https://git-lfs", "this is a Git LFS pointer and not the file itself; run `git lfs pull`"},
    {">>graph6<<", "this is graph6, which is not read; " EXPORT_GRAPH},
    {">>sparse6<<", "this is sparse6, which is not read; " EXPORT_GRAPH},
};

static gg_span skip_space(gg_span text) {
    while (text.begin < text.end && (gg_is_blank(*text.begin) || gg_is_line_end(*text.begin)))
        text.begin++;
    return text;
}

/* Steps over `mark` and the space behind it, if the text begins with it. */
static bool take(gg_span *text, char mark) {
    if (text->begin == text->end || *text->begin != mark)
        return false;
    *text = skip_space((gg_span){text->begin + 1, text->end});
    return true;
}

/* An id can begin with a bracket too, as a GUID or an IPv6 address does. So it takes an object with its first key, or
 * an array of arrays or objects. */
static bool is_json(gg_span text) {
    const bool array = take(&text, '[');
    if (array && take(&text, '['))
        return text.begin < text.end && (gg_is_digit(*text.begin) || *text.begin == '"');
    if (!take(&text, '{') || !take(&text, '"'))
        return false;
    const char *quote = memchr(text.begin, '"', gg_span_length(text));
    text = skip_space((gg_span){quote ? quote + 1 : text.end, text.end});
    return take(&text, ':');
}

/* Steps over the lines that open with either prefix. */
static gg_span skip_lines(gg_span text, const char *one, const char *other) {
    for (; gg_span_starts(text, one) || gg_span_starts(text, other); text = skip_space(text))
        (void)gg_take_line(&text);
    return text;
}

/* "digraph" alone could be an id. */
static bool is_dot(gg_span text) {
    text = skip_lines(text, "//", "/*");
    text.begin += gg_span_starts(text, "strict ") ? strlen("strict ") : 0;
    const gg_span line = gg_trim(gg_take_line(&text));
    text = skip_space(text);
    if (gg_span_starts(line, "digraph ") || gg_span_starts(line, "digraph{"))
        return memchr(line.begin, '{', gg_span_length(line)) || take(&text, '{');
    return (gg_span_starts(line, "graph ") || gg_span_starts(line, "graph{")) && line.end[-1] == '{';
}

static bool is_gml(gg_span text) {
    text = skip_lines(text, "Creator ", "Version ");
    if (!gg_span_starts(text, "graph"))
        return false;
    return gg_span_starts(skip_space((gg_span){text.begin + strlen("graph"), text.end}), "[");
}

bool gg_is_foreign_keyword(gg_span word) {
    static const char *const keywords[] = {"graph", "digraph", "strict", "Creator", "Version"};
    const char *end = word.begin;
    while (end < word.end && *end != '{' && *end != '[')
        end++;
    for (size_t i = 0; i < GG_LENGTH(keywords); i++)
        if (gg_span_is((gg_span){word.begin, end}, keywords[i]))
            return true;
    return false;
}

static bool is_pajek(gg_span text) {
    return !gg_read_konect_line(NULL, text) && gg_span_starts(skip_lines(text, "%", "*network"), "*vertices");
}

static const struct {
    bool (*is)(gg_span text);
    const char *kind;
} languages[] = {{is_json, "JSON"}, {is_dot, "Graphviz DOT"}, {is_gml, "GML"}, {is_pajek, "a Pajek network"}};

/* Two characters of ASCII in UTF-32 without a byte-order mark, the first of them at `offset`. */
static bool is_bare_utf32(gg_span head, size_t offset) {
    for (size_t i = 0; i < 8; i++)
        if (i >= gg_span_length(head) || (i % 4 == offset ? head.begin[i] < '\t' : head.begin[i] != 0))
            return false;
    return true;
}

static gg_status refuse_binary(const gg_source *source, gg_span head, const char *way_out) {
    for (size_t i = 0; i < GG_LENGTH(signatures); i++)
        if (gg_span_length(head) >= signatures[i].length &&
            memcmp(head.begin, signatures[i].bytes, signatures[i].length) == 0)
            return GG_FAIL_AT(source, 0, GG_ERROR_FORMAT, "this is %s, which is not read; %s", signatures[i].kind,
                              signatures[i].way_out);
    if (is_bare_utf32(head, 0) || is_bare_utf32(head, 3))
        return GG_FAIL_AT(source, 0, GG_ERROR_FORMAT,
                          "this is UTF-32 text, which is not read; convert it with `iconv -f UTF-32%s -t UTF-8`",
                          *head.begin ? "LE" : "BE");
    if (memchr(head.begin, '\0', gg_span_length(head)))
        return GG_FAIL_AT(source, 0, GG_ERROR_FORMAT, "the file holds binary data of no known kind; %s", way_out);
    return GG_OK;
}

gg_status gg_refuse_foreign_table(const gg_source *source, gg_span head) {
    return refuse_binary(source, head, "save it as CSV in UTF-8");
}

gg_status gg_refuse_foreign_bytes(const gg_source *source, gg_span head) {
    GG_TRY(refuse_binary(source, head, "give Matrix Market or an edge list"));
    head = skip_space(head);
    for (size_t i = 0; i < GG_LENGTH(openings); i++)
        if (gg_span_starts(head, openings[i].opening))
            return GG_FAIL_AT(source, 0, GG_ERROR_FORMAT, "%s", openings[i].message);
    for (size_t i = 0; i < GG_LENGTH(languages); i++)
        if (languages[i].is(head))
            return GG_FAIL_AT(source, 0, GG_ERROR_FORMAT, "this is %s, which is not read; " EXPORT_GRAPH,
                              languages[i].kind);
    return GG_OK;
}
