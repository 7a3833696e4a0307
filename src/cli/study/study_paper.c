/* A study for a paper: its tables and its setting. */
#include "study_show.h"

void put_study_paper(const paper *out, const study *work, const invocation *call) {
    const table layout = layout_table(work);
    paper_table(out, "The cost and locality of each ordering. Less is better.", &layout, 1);
    for (int which = 0; which < STUDIED; which++) {
        const table times = timing_table(work, which);
        if (times.rows > 0)
            paper_table(out, phrase_of("%s: %s.", algorithm_title(which), workload_of(work, which).text).text, &times,
                        1);
    }
    if (work->noisy)
        paper_fact(out, "Caution", NOISE_WARNING);
    paper_fact(out, "Graph", studied_graph_text(call).text);
    paper_machine_facts(out, &work->machine);
    paper_fact(out, "Runs", studied_runs_text(call).text);
}
