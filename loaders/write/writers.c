/* The choice among the writers, and the steps that they share. */
#include "loaders/write/writers.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "loaders/write/side_files.h"

#define LIST(name) &gg_##name##_writer,

static const gg_writer *const formats[] = {GG_EACH_FORMAT(GG_SKIP_FORMAT, LIST)};

/* Leaves `*out` as it was if no format has the extension of `path`. */
static bool by_extension(const gg_writer **out, const char *path) {
    for (size_t i = 0; i < GG_LENGTH(formats); i++) {
        if (gg_has_any_extension(path, formats[i]->extensions)) {
            *out = formats[i];
            return true;
        }
    }
    return false;
}

static gg_status by_name(const gg_writer **out, const char *name, gg_error *error) {
    char choices[GG_MESSAGE_SIZE / 4] = "";
    for (size_t i = 0; i < GG_LENGTH(formats); i++) {
        *out = formats[i];
        if (strcmp(formats[i]->name, name) == 0)
            return GG_OK;
        gg_append(choices, sizeof choices, ", ", formats[i]->name);
    }
    return GG_FAIL(error, GG_ERROR_ARGUMENT, "unknown format \"%s\"; use one of %s", name, choices);
}

static gg_status choose_writer(const gg_writer **out, const char *path, const char *name, gg_error *error) {
    if (gg_packed_extension(path))
        return GG_FAIL(
            error, GG_ERROR_ARGUMENT,
            "%s: graphs are not written as %s; write a plain file and then compress it, or pipe `-o -` to a compressor",
            path, gg_packed_extension(path));
    if (name)
        return by_name(out, name, error);
    *out = &gg_mtx_writer;
    if (strcmp(path, "-") == 0 || by_extension(out, path))
        return GG_OK;
    char choices[GG_MESSAGE_SIZE / 4] = "";
    for (size_t i = 0; i < GG_LENGTH(formats); i++)
        for (const char *const *extension = formats[i]->extensions; *extension; extension++)
            gg_append(choices, sizeof choices, ", ", *extension);
    return GG_FAIL(error, GG_ERROR_ARGUMENT,
                   "%s: the extension names no format that is written; use one of %s, or name the format with --to",
                   path, choices);
}

gg_status gg_writer_check(const char *path, const char *format, gg_error *error) {
    const gg_writer *writer = NULL;
    return choose_writer(&writer, path, format, error);
}

bool gg_writer_holds_all(const char *path, const char *format) {
    const gg_writer *writer = NULL;
    return choose_writer(&writer, path, format, NULL) == GG_OK && writer->write;
}

static gg_status write_files(const gg_writer *writer, gg_plan *plan, gg_side_files *sides, const gg_job *job) {
    gg_output file;
    GG_TRY(gg_output_open(&file, plan->request->path, job));
    gg_spelling_suit(&plan->spelling, &file);
    gg_status status = gg_side_files_write(sides, job);
    if (status == GG_OK)
        status = writer->write ? writer->write(&file, plan->request, job) : writer->print(&file, plan, job);
    return gg_output_close_with(&file, sides->companions, status, job);
}

gg_status gg_write_graph(const gg_write_request *request, const gg_job *job) {
    const gg_writer *writer = NULL;
    const gg_writer *by_its_name = NULL;
    GG_TRY(choose_writer(&writer, request->path, request->format, job->error));
    gg_write_report report = {
        .struct_size = sizeof report, .format = writer->name, .weights = request->csr->weights, .note = ""};
    if (!by_extension(&by_its_name, request->path) || by_its_name != writer)
        report.load_format = writer->read_as ? writer->read_as : writer->name;
    gg_plan plan = gg_plan_of(request, &report);
    if (writer->plan)
        GG_TRY(writer->plan(&plan, job));
    gg_side_files sides;
    gg_status status = gg_side_files_plan(&sides, &plan, job);
    if (status == GG_OK && !request->dry_run)
        status = write_files(writer, &plan, &sides, job);
    gg_side_files_release(&sides);
    if (status == GG_OK && request->report)
        *request->report = report;
    return status;
}
