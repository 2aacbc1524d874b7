#include "tests/unit/support.h"

#include "engines/engine_kind.h"
#include "grammar/syntax/parse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Arena test_arena;

int free_test_arena(void **state) {
  arena_free(&test_arena);
  return 0;
}

Engine *release(const char *version) {
  const char *error = NULL;
  Engine *engine = engine_kind()->load(
      arena_format(&test_arena, "%s/%s.so", getenv("PLANFUZZ_TEST_ENGINES"), version), &error);
  if (!engine)
    fail_msg("%s", error);
  return engine;
}

SessionOptions thorough_options(const char *version) {
  return (SessionOptions){.engine = release(version),
                          .oracles = every_oracle(),
                          .every_variant = true,
                          .budget = FUZZING_BUDGET};
}

uint64_t first_seed(void) {
  const char *seed = getenv("PLANFUZZ_TEST_SEED");
  return seed ? strtoull(seed, NULL, 10) : 1;
}

Case *case_of(const char *sql) {
  Case *script = parse_case(&test_arena, sql, strlen(sql));
  for (size_t i = 0; i < script->n_statements; i++) {
    if (script->statements[i]->verb == VERB__RAW)
      fail_msg("not in the grammar: %s", script->statements[i]->raw);
  }
  return script;
}

Case *case_of_file(const char *path) {
  enum { MOST_BYTES = 1 << 16 };
  char *sql = arena_alloc(&test_arena, MOST_BYTES + 1);
  FILE *file = fopen(path, "r");
  assert_non_null(file);
  assert_in_range(fread(sql, 1, MOST_BYTES, file), 1, MOST_BYTES - 1);
  fclose(file);
  return case_of(sql);
}

const Outcome *run_sql(Session *session, const char *sql) {
  const Case *script = parse_case(&test_arena, sql, strlen(sql));
  const Outcome *outcome = NULL;
  for (size_t i = 0; i < script->n_statements; i++)
    outcome = session_replay(session, script->statements[i], NULL);
  return outcome;
}
