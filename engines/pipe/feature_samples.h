// For each feature of the dialect, SQL that runs only on an engine which has it.
#ifndef PLANFUZZ_ENGINES_PIPE_FEATURE_SAMPLES_H
#define PLANFUZZ_ENGINES_PIPE_FEATURE_SAMPLES_H

#include "grammar/tree/dialect.h"

// What each sample starts from.
#define SAMPLE_SET_UP "CREATE TABLE t(a, b)\nINSERT INTO t VALUES (1, 2)"

typedef struct {
  // A statement to a line. NULL if the feature is taken to be as in the judge.
  const char *sql;
  // What the last must give, as answer_as_text has it, where an engine could accept the SQL and
  // ignore it. Otherwise NULL: a wrong answer is a bug, and no missing feature.
  const char *answer;
} FeatureSample;

FeatureSample sample_of_feature(Arena *arena, Feature feature);
FeatureSample sample_of_unlisted(Arena *arena, const UnlistedFunction *function);

#endif
