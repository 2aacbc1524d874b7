// Scripts and saved cases, as the starting points of a corpus.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_SEEDS_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_SEEDS_H

#include "cli/check/load_case.h"
#include "grammar/tree/wire.h"

typedef struct {
  const InputFile **items;
  size_t n_items;
} Seeds;

// Fails on a file that cannot be read. The database that they start from is optional.
Seeds seeds_load(Arena *arena, Strings paths, const char *database_file);
// Those of corpus/.
Seeds seeds_shipped(Arena *arena);
// Makes the folder, and adds each configuration of each seed that suits the release and the
// fuzzer. Fails if the folder cannot be written.
void seeds_add(Arena *arena, Seeds seeds, int release, const char *corpus);

// Saves the input under a name made from its content.
void corpus_add(Arena *arena, const char *corpus, Bytes input);

#endif
