// Scores documents by the weighted terms of a query that they hold, as a search engine does: a term
// counts for more the fewer documents have it. Terms and documents are numbers.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_RELEVANCE_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_RELEVANCE_H

#include "grammar/base/arena.h"

#include <stdint.h>

typedef struct Relevance Relevance;

Relevance *relevance_open(Arena *arena, size_t n_documents);

// First comes the query. A term keeps the greatest weight that it is given, and 0 is no term.
void relevance_want(Relevance *relevance, uint32_t term, double weight);
// Then come the terms of each document, one document after another.
void relevance_note(Relevance *relevance, size_t document, uint32_t term);

// For each document, from 0 if it has none of the terms to 1 for the best.
const double *relevance_scores(const Relevance *relevance);

#endif
