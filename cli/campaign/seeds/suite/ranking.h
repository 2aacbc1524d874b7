// The order in which to run a checkout's tests, since there is no time for all of them.
#ifndef PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_RANKING_H
#define PLANFUZZ_CLI_CAMPAIGN_SEEDS_SUITE_RANKING_H

#include "cli/campaign/seeds/suite/test_files.h"
#include "cli/change/change.h"

// The likeliest to reach the change come first.
typedef enum {
  // The change touches the file.
  PROSPECT_TOUCHED,
  // The index (test_index.h) says that it has run lines near the change. Those that few other files
  // run count most.
  PROSPECT_NEAR,
  // It is not in the index. It goes by the words that it and its name share with the change.
  PROSPECT_UNKNOWN,
  // The index says that it has run nothing near the change, but that may be out of date.
  PROSPECT_FAR,
  PROSPECT_COUNT
} Prospect;

typedef struct {
  const TestFile *file;
  Prospect prospect;
  double score;
} RankedFile;

// As many as there are files, best first. Without the index, the order depends only on the files
// and the change.
const RankedFile *rank_tests(Arena *arena, TestFiles files, const Change *change, bool uses_index);

#endif
