/* A set of text ids that all threads fill at once, and that numbers each id when it first sees it. */
#ifndef GG_LOADERS_IDS_DICTIONARY_H
#define GG_LOADERS_IDS_DICTIONARY_H

#include "base/job.h"
#include "graph/id_map.h"
#include "loaders/fields.h"

typedef struct gg_dictionary gg_dictionary;

typedef struct gg_word {
    uint32_t number;
    uint16_t length;
    char bytes[];
} gg_word;

enum { GG_WORDS_AT_ONCE = 64 };

/* Returns NULL when out of memory. */
gg_dictionary *gg_dictionary_new(const gg_job *job);

/* Accepts NULL. */
void gg_dictionary_free(gg_dictionary *dictionary);

/* Finds or adds up to GG_WORDS_AT_ONCE ids of at most GG_ID_BYTES_MAX, each with 8 readable bytes behind it. Their
 * numbers depend on the threads' timing. Workers may call it at once. */
gg_status gg_dictionary_add(gg_dictionary *dictionary, const gg_span *ids, size_t count, uint32_t *numbers, int worker,
                            gg_error *error);

uint32_t gg_dictionary_count(const gg_dictionary *dictionary);

/* The memory that it takes, together with what gg_sort_words() will. Workers may call it while others add. */
uint64_t gg_dictionary_bytes(const gg_dictionary *dictionary);

/* Puts each word at its number. The dictionary owns them. */
gg_status gg_dictionary_list(const gg_word **words, const gg_dictionary *dictionary, const gg_job *job);

/* Sorts the ids into `out`, and sets `*places` to each number's place there. The caller frees both even on failure. */
gg_status gg_sort_words(gg_id_range *out, uint32_t **places, const gg_dictionary *dictionary, const gg_job *job);

#endif
