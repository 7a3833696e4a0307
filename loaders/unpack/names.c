#include "loaders/unpack/names.h"

#include <fnmatch.h>
#include <stdio.h>

#include <gpugraph/common.h>

#include "base/text.h"
#include "loaders/format.h"

/* Patterns for a base name in any letter case. The first list that matches decides. */
static const char *const konect[] = {"out.*", NULL};
static const char *const never[] = {
    /* litter */
    ".*", "thumbs.db", "desktop.ini",
    /* documents */
    "_success", "readme*", "*[-_.]readme*", "licen[cs]e", "licen[cs]e.txt", "copying", "citation", "citation.txt",
    "changelog", "changelog.txt", "notes.txt", "*.md", "*.htm", "*.html", "*.pdf", "*.bib", "*.png", "*.jpg", "*.svg",
    "*.md5", "*.sha256", "md5sums*", "sha*sums*", "checksums*",
    /* KONECT's metadata */
    "meta.*", "ent.*", "rel.*",
    /* Graphalytics' parameters and reference outputs */
    "*.properties", "*-bfs", "*-cdlp", "*-lcc", "*-pr", "*-sssp", "*-wcc", NULL};
static const char *const vertices[] = {"*.v", "*.nodes", "nodes.csv", "nodes.tsv", "nodes.txt", "vertices.*", NULL};
/* Graphs whose extension does not decide their format. */
static const char *const graphs[] = {"*.mm",  "*.edges", "*.edgelist", "*.el",    "*.wel",    "*.e",
                                     "*.txt", "*.csv",   "*.tsv",      "*.graph", "*.konect", NULL};
static const char *const archives[] = {"*.tar", "*.tgz", "*.tbz2", "*.txz", "*.zip", NULL};
static const char *const companions[] = {"*_b.mtx", "*_x.mtx", "*_coord.mtx", "*_*name.txt", NULL};

typedef struct plain_name {
    char text[GG_MESSAGE_SIZE];
} plain_name;

static plain_name plain_name_of(const char *path) {
    plain_name name;
    (void)snprintf(name.text, sizeof name.text, "%s", gg_base_name(path));
    gg_strip_compression(name.text);
    return name;
}

static bool matches(const char *path, const char *const *patterns) {
    const plain_name name = plain_name_of(path);
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, name.text, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

gg_rank gg_rank_of(const char *path) {
    if (strstr(path, "__MACOSX/"))
        return GG_RANK_NEVER;
    if (matches(path, konect))
        return GG_RANK_GRAPH;
    if (matches(path, never))
        return GG_RANK_NEVER;
    if (matches(path, vertices))
        return GG_RANK_VERTICES;
    const bool graph = gg_has_format_extension(plain_name_of(path).text) || matches(path, graphs);
    return graph || matches(path, archives) ? GG_RANK_GRAPH : GG_RANK_UNKNOWN;
}

const char *gg_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void gg_strip_compression(char *path) {
    static const char *const extensions[] = {".gz", ".gzip", ".bgz", ".zst", ".zstd", ".xz", ".bz2", NULL};
    for (const char *const *extension = extensions; *extension; extension++) {
        if (gg_has_extension(path, *extension)) {
            path[strlen(path) - strlen(*extension)] = '\0';
            return;
        }
    }
}

bool gg_names_an_archive(const char *path) {
    return gg_rank_of(path) != GG_RANK_NEVER && matches(path, archives);
}

/* What follows NAME in NAME/NAME..., or "" if the file's name does not begin with its folder's. */
static const char *behind_folder_name(const char *path) {
    const char *base = gg_base_name(path);
    if (base == path)
        return "";
    const char *folder = base - 1;
    while (folder > path && folder[-1] != '/')
        folder--;
    const size_t length = (size_t)(base - 1 - folder);
    return strncmp(base, folder, length) == 0 ? base + length : "";
}

bool gg_is_suitesparse_matrix(const char *path) {
    return strcmp(behind_folder_name(path), ".mtx") == 0;
}

bool gg_accompanies(const char *path, const char *matrix) {
    const size_t folder = (size_t)(gg_base_name(matrix) - matrix);
    const size_t stem = strlen(matrix) - strlen(".mtx");
    const bool named_after = strncmp(path, matrix, stem) == 0 && path[stem] == '_';
    if (gg_is_suitesparse_matrix(matrix))
        return named_after || (strncmp(path, matrix, folder) == 0 && gg_has_extension(path, ".txt"));
    return named_after && !strchr(path + stem + 1, '_') && matches(path, companions);
}

bool gg_may_accompany(const char *path) {
    const bool fitting = gg_has_extension(path, ".mtx") || gg_has_extension(path, ".txt");
    return !gg_is_suitesparse_matrix(path) &&
           ((fitting && *behind_folder_name(path) == '_') || matches(path, companions));
}
