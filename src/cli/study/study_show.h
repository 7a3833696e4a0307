/* A finished study in words, in tables, as data and as a page. */
#ifndef GG_CLI_STUDY_SHOW_H
#define GG_CLI_STUDY_SHOW_H

#include "json.h"
#include "report/paper.h"
#include "study.h"
#include "table.h"

typedef struct sentence {
    char text[512];
} sentence;

/* study_advice.c */
const char *algorithm_title(int which); /* "PageRank" */
const char *algorithm_key(int which);   /* "pagerank" */
phrase name_of(const study_row *row);   /* short enough for a table */
phrase headline_of(const study *work);
sentence reason_of(const study *work);
sentence advice_of(const study *work, int which);
/* Sets `work->command` to the line that follows the recommendation, if that is to reorder. */
gg_status spell_command(study *work, invocation *call);

/* study_tables.c */
phrase speedup_text(double speedup);
phrase workload_of(const study *work, int which);
phrase studied_graph_text(const invocation *call);
phrase studied_runs_text(const invocation *call);
/* The rows that an algorithm's table has: the orderings, and then the plain run where it is no copy of identity. */
size_t timed_rows(const study *work, int which);
const study_row *timed_row(const study *work, size_t index);
table layout_table(const study *work);
table timing_table(const study *work, int which);

/* study_text.c */
void show_study(screen *out, const study *work, const invocation *call);
void show_recommendation(screen *out, const study *work);

/* study_data.c */
void put_study_rows(buffer *out, const study *work, char delimiter);
#ifdef GG_HAVE_JANSSON
json_t *json_of_study(const study *work, const invocation *call);
#endif

/* study_charts.c: each is a row of charts, one for each algorithm */
void put_time_charts(buffer *out, const study *work);
void put_speedup_charts(buffer *out, const study *work);
void put_cost_charts(buffer *out, const study *work);

/* study_paper.c */
void put_study_paper(const paper *out, const study *work, const invocation *call);

/* study_report.c */
void put_study_page(buffer *out, const study *work, const invocation *call);

#endif
