/* Direction-optimising search over a partition by rows (Buluc and Madduri, SC 2011; Beamer and others, SC 2012).
 *
 * After a push, each rank sends what it found to the owners. Before a pull, each sends its frontier to all. Either is a
 * set of one owner's vertices, and travels as a list or as a bitmap of that owner's rows, whichever is smaller. A thin
 * level touches no whole bitmap and no GPU, so a deep graph pays for its levels and not for their product with V. */
#include "mpi/search.h"

#include <string.h>

#include "base/error.h"

enum { PULL_RATIO = 15, ROWS_AHEAD = 8 };

/* One rank's rows, and the words of a bitmap that they touch. */
typedef struct territory {
    gg_vertex first, end;
    size_t first_word, words;
} territory;

static territory territory_of(const gg_search *search, int rank) {
    const gg_vertex *bounds = search->run.shares->bounds + rank;
    return (territory){bounds[0], bounds[1], bounds[0] / 64, gg_words_between(bounds[0], bounds[1])};
}

static territory own_territory(const gg_search *search) {
    return territory_of(search, search->run.shares->ranks->index);
}

static size_t all_words(const gg_search *search) {
    return gg_divide_up(search->run.shares->whole.csr.vertices, 64);
}

static bool is_listed(territory rows, uint64_t count) {
    return count * sizeof(gg_vertex) < rows.words * sizeof(uint64_t);
}

static gg_parcel parcel_of(void *bytes, territory rows, uint64_t count) {
    return (gg_parcel){bytes, gg_min(count * sizeof(gg_vertex), rows.words * sizeof(uint64_t))};
}

/* A box with a place for each rank's set. Two ranks may share a word, so each place starts one further on. */
static uint64_t *place_in(uint64_t *box, territory rows, int rank) {
    return box + rows.first_word + rank;
}

static gg_vertex *list_bits(gg_vertex *out, size_t word, uint64_t bits) {
    for (; bits; bits &= bits - 1)
        *out++ = gg_lowest_vertex(word, bits);
    return out;
}

/* Takes in the new bits of `next` among some rows, and packs them. Returns how many there are. */
static uint64_t pack_bits(gg_search *search, territory rows, uint64_t *place) {
    const uint64_t *next = search->next;
    uint64_t *visited = search->visited;
    const size_t end = rows.first_word + rows.words;
    uint64_t count = 0;
    for (size_t word = rows.first_word; word < end; word++)
        count +=
            (uint64_t)__builtin_popcountll(next[word] & ~visited[word] & gg_bits_between(word, rows.first, rows.end));
    const bool listed = is_listed(rows, count);
    gg_vertex *list = (gg_vertex *)place;
    for (size_t word = rows.first_word; word < end; word++) {
        const uint64_t bits = next[word] & ~visited[word] & gg_bits_between(word, rows.first, rows.end);
        visited[word] |= bits;
        if (listed)
            list = list_bits(list, word, bits);
        else
            place[word - rows.first_word] = bits;
    }
    return count;
}

static int owner_of(const gg_shares *shares, gg_vertex vertex) {
    int low = 0;
    for (int high = shares->ranks->count; high - low > 1;) {
        const int middle = (low + high) / 2;
        if (shares->bounds[middle] <= vertex)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Packs a list by owner, and counts each one's in `given`. */
static void pack_list(gg_search *search, const gg_vertex *list, size_t count) {
    const gg_shares *shares = search->run.shares;
    gg_ranks *ranks = shares->ranks;
    uint64_t *placed = ranks->got;
    for (size_t i = 0; i < count; i++)
        ranks->given[owner_of(shares, list[i])]++;
    for (int rank = 0; rank < ranks->count; rank++) {
        const territory rows = territory_of(search, rank);
        placed[rank] = 0;
        if (!is_listed(rows, ranks->given[rank]))
            memset(place_in(search->outbox, rows, rank), 0, rows.words * sizeof(uint64_t));
    }
    for (size_t i = 0; i < count; i++) {
        const int rank = owner_of(shares, list[i]);
        const territory rows = territory_of(search, rank);
        uint64_t *place = place_in(search->outbox, rows, rank);
        if (is_listed(rows, ranks->given[rank]))
            ((gg_vertex *)place)[placed[rank]++] = list[i];
        else
            gg_add_vertex(place, (gg_vertex)(list[i] - rows.first_word * 64));
    }
}

static size_t push_thin(gg_search *search) {
    const gg_csr csr = search->run.shares->own->csr;
    uint64_t *visited = search->visited;
    gg_vertex *found = search->found;
    for (size_t i = 0; i < search->frontier_count; i++) {
        if (i + ROWS_AHEAD < search->frontier_count)
            __builtin_prefetch(&csr.targets[gg_csr_offset(&csr, search->frontier[i + ROWS_AHEAD])]);
        const uint64_t end = gg_csr_offset(&csr, search->frontier[i] + 1);
        for (uint64_t arc = gg_csr_offset(&csr, search->frontier[i]); arc < end; arc++) {
            const gg_vertex to = csr.targets[arc];
            if (gg_has_vertex(visited, to))
                continue;
            gg_add_vertex(visited, to);
            __builtin_prefetch((const char *)csr.offsets + to * gg_csr_offset_size(&csr));
            *found++ = to;
        }
    }
    return (size_t)(found - search->found);
}

static void settle_vertex(gg_search *search, gg_vertex vertex) {
    if (gg_has_vertex(search->settled, vertex))
        return;
    gg_add_vertex(search->settled, vertex);
    gg_add_vertex(search->visited, vertex);
    search->frontier[search->frontier_count++] = vertex;
}

/* Adds to the frontier what is new in some words of this rank's rows. */
static void settle_bits(gg_search *search, const uint64_t *words) {
    const territory own = own_territory(search);
    gg_vertex *end = search->frontier + search->frontier_count;
    for (size_t i = 0, word = own.first_word; i < own.words; i++, word++) {
        const uint64_t bits = words[i] & ~search->settled[word] & gg_bits_between(word, own.first, own.end);
        search->settled[word] |= bits;
        search->visited[word] |= bits;
        end = list_bits(end, word, bits);
    }
    search->frontier_count = (size_t)(end - search->frontier);
}

/* Sends the outbox to the owners, and makes this rank's frontier of what comes. */
static void fold(gg_search *search) {
    gg_ranks *ranks = search->run.shares->ranks;
    const territory own = own_territory(search);
    gg_trade(ranks);
    for (int rank = 0; rank < ranks->count; rank++) {
        const territory rows = territory_of(search, rank);
        ranks->out[rank] = parcel_of(place_in(search->outbox, rows, rank), rows, ranks->given[rank]);
        ranks->in[rank] = parcel_of(search->inbox + (size_t)rank * own.words, own, ranks->got[rank]);
    }
    gg_swap(ranks);
    search->frontier_count = 0;
    for (int rank = 0; rank < ranks->count; rank++) {
        const uint64_t *set = search->inbox + (size_t)rank * own.words;
        if (!is_listed(own, ranks->got[rank]))
            settle_bits(search, set);
        else
            for (uint64_t i = 0; i < ranks->got[rank]; i++)
                settle_vertex(search, ((const gg_vertex *)set)[i]);
    }
}

static gg_level level_of(const gg_search *search) {
    const gg_shares *shares = search->run.shares;
    return (gg_level){shares->first,          shares->end,     search->frontier,
                      search->frontier_count, search->visited, search->next};
}

/* A rank whose step fails still takes part in the exchange, with nothing. */
static gg_status push(gg_search *search, uint64_t own_arcs) {
    gg_run *run = &search->run;
    gg_ranks *ranks = run->shares->ranks;
    gg_status status = GG_OK;
    memset(ranks->given, 0, (size_t)ranks->count * sizeof *ranks->given);
    if (own_arcs <= search->thin_arcs) {
        pack_list(search, search->found, push_thin(search));
    } else {
        const gg_level level = level_of(search);
        status = run->steps->push(run->store, &level, &run->job);
        for (int rank = 0; rank < ranks->count && status == GG_OK; rank++) {
            const territory rows = territory_of(search, rank);
            ranks->given[rank] = pack_bits(search, rows, place_in(search->outbox, rows, rank));
        }
    }
    fold(search);
    return status;
}

/* Adds the others' sets to `visited`. As a bitmap a set is all that its owner has settled, which needs no packing. */
static void expand(gg_search *search) {
    gg_ranks *ranks = search->run.shares->ranks;
    const territory own = own_territory(search);
    const uint64_t count = search->counts[ranks->index];
    void *set = is_listed(own, count) ? (void *)search->frontier : search->settled + own.first_word;
    for (int rank = 0; rank < ranks->count; rank++) {
        const territory rows = territory_of(search, rank);
        ranks->out[rank] = parcel_of(set, own, count);
        ranks->in[rank] = parcel_of(place_in(search->outbox, rows, rank), rows, search->counts[rank]);
    }
    gg_swap(ranks);
    for (int rank = 0; rank < ranks->count; rank++) {
        const territory rows = territory_of(search, rank);
        const uint64_t *place = place_in(search->outbox, rows, rank);
        if (is_listed(rows, search->counts[rank]))
            for (uint64_t i = 0; i < search->counts[rank]; i++)
                gg_add_vertex(search->visited, ((const gg_vertex *)place)[i]);
        else
            for (size_t i = 0; i < rows.words; i++)
                search->visited[rows.first_word + i] |= place[i];
    }
}

void gg_search_spread_visited(gg_search *search) {
    for (int rank = 0; rank < search->run.shares->ranks->count; rank++)
        search->counts[rank] = GG_MAX_VERTICES;
    expand(search);
}

static gg_status pull(gg_search *search) {
    gg_run *run = &search->run;
    expand(search);
    const gg_level level = level_of(search);
    search->frontier_count = 0;
    GG_TRY(run->steps->pull(run->store, &level, &run->job));
    settle_bits(search, search->next + own_territory(search).first_word);
    return GG_OK;
}

/* Gives this rank's frontier its distance, and returns its arcs. */
static uint64_t record(const gg_search *search, uint32_t level) {
    const gg_csr csr = search->run.shares->own->csr;
    const gg_vertex *frontier = search->frontier;
    uint32_t *distances = search->distances;
    uint64_t arcs = 0;
#pragma omp parallel for num_threads(search->run.job.threads) reduction(+ : arcs) if (search->frontier_count > 1 << 13)
    for (size_t i = 0; i < search->frontier_count; i++) {
        if (distances)
            distances[frontier[i]] = level;
        arcs += gg_csr_degree(&csr, frontier[i]);
    }
    return arcs;
}

static void start(gg_search *search) {
    const territory own = own_territory(search);
    memset(search->visited, 0, all_words(search) * sizeof *search->visited);
    memset(search->settled + own.first_word, 0, own.words * sizeof *search->settled);
    if (search->distances)
        memset(search->distances + own.first, 0xff, (own.end - own.first) * sizeof *search->distances);
    search->frontier_count = search->passed_arcs = 0;
    for (size_t i = 0; i < search->source_count; i++)
        if (search->sources[i] >= own.first && search->sources[i] < own.end)
            settle_vertex(search, search->sources[i]);
}

gg_status gg_search_compute(gg_run *run) {
    gg_search *search = (gg_search *)run;
    const gg_store *whole = &run->shares->whole;
    gg_ranks *ranks = run->shares->ranks;
    gg_status status = GG_OK;
    uint64_t reached = 0;
    start(search);
    for (uint32_t level = 0;; level++) {
        const uint64_t own_arcs = record(search, level);
        gg_poll frontier = {.counts = {search->frontier_count, own_arcs}};
        if (status == GG_OK)
            status = gg_job_report(&run->job, "searching", reached, whole->csr.vertices);
        GG_TRY(gg_vote(ranks, &frontier, status, run->job.error));
        const uint64_t arcs = frontier.counts[1];
        reached += frontier.counts[0];
        search->passed_arcs += arcs;
        if (arcs == 0 || level >= search->max_depth)
            return GG_OK;
        for (int rank = 0; rank < ranks->count; rank++)
            search->counts[rank] = ranks->polls[rank].counts[0];
        const uint64_t left = whole->csr.arcs - search->passed_arcs;
        const bool pulls = whole->symmetric && arcs > left / PULL_RATIO + all_words(search) / 4;
        status = pulls ? pull(search) : push(search, own_arcs);
    }
}

gg_status gg_search_allocate(gg_run *run) {
    gg_search *search = (gg_search *)run;
    gg_error *error = run->job.error;
    const size_t words = all_words(search);
    const size_t ranks = (size_t)run->shares->ranks->count;
    const territory own = own_territory(search);
    search->thin_arcs = words / 2;
    GG_TRY(GG_NEW(search->settled, words, error));
    GG_TRY(GG_NEW(search->visited, words, error));
    GG_TRY(GG_NEW(search->next, words, error));
    GG_TRY(GG_NEW(search->frontier, own.end - own.first, error));
    GG_TRY(GG_NEW(search->found, search->thin_arcs + 1, error));
    GG_TRY(GG_NEW(search->outbox, words + ranks, error));
    GG_TRY(GG_NEW(search->inbox, own.words * ranks, error));
    return GG_NEW(search->counts, ranks, error);
}

gg_status gg_search_prepare(gg_run *run) {
    return run->steps->prepare_search(run->store, run->shares->whole.symmetric, &run->job);
}

void gg_search_release(gg_search *search) {
    free(search->settled);
    free(search->visited);
    free(search->next);
    free(search->frontier);
    free(search->found);
    free(search->outbox);
    free(search->inbox);
    free(search->counts);
}
