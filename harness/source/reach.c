#include "harness/source/reach.h"

#include "grammar/base/text.h"
#include "grammar/generate/generate.h"
#include "harness/driver/driver.h"
#include "harness/oracles/selection.h"

// The oracles' own SQL and faults reach code that a script does not, and that would otherwise look
// rare. Checking every case would leave time for few.
enum { CASES_PER_CHECKED_CASE = 8 };
// A server's cases are longer, and its statements take ten times as long.
enum { SAMPLE_CASES = 600, REMOTE_SAMPLE_CASES = 80 };

size_t reach_size(size_t n_branches) {
  return sizeof(Reach) + n_branches * sizeof(uint32_t);
}

static const Case *sample_case(Arena *arena, Dialect dialect, uint32_t number) {
  return generate_case((MutationOptions){arena, dialect, number, MAX_FUZZ_INPUT_BYTES});
}

uint64_t reach_sample_identity(Dialect dialect) {
  enum { CASES_HASHED = 8 };
  Arena arena = {0};
  uint64_t hash = HASH_START + SAMPLE_CASES;
  for (uint32_t number = 0; number < CASES_HASHED; number++) {
    Bytes packed = case_pack(&arena, sample_case(&arena, dialect, number));
    hash = hash_bytes(hash, packed.data, packed.size);
  }
  arena_free(&arena);
  return hash;
}

typedef struct {
  Reach *reach;
  bool *reached;
} Count;

static Answer count_branches(const Send *send, void *context) {
  const Count *count = context;
  Reach *reach = count->reach;
  const bool *restrict reached = memset(count->reached, 0, reach->n_branches);
  Answer answer = flips_run(send, &(Flips){NO_BRANCH, count->reached, UINT64_MAX});
  if (answer.status == STATUS_UNEXPECTED && !send->options->fault.call)
    return answer;
  reach->statements++;
  for (size_t branch = 0, end = reach->n_branches; branch < end; branch++)
    reach->counts[branch] += reached[branch];
  return answer;
}

void reach_measure(Reach *reach, Engine *engine) {
  Arena lasting = {0}, arena = {0};
  Count count = {reach, NEW_ARRAY(&lasting, bool, reach->n_branches)};
  flips_handle_sends(count_branches, &count);
  while (reach->cases_begun < (engine->facts.is_remote ? REMOTE_SAMPLE_CASES : SAMPLE_CASES)) {
    uint32_t number = reach->cases_begun++;
    const Case *script = sample_case(&arena, engine_dialect(engine), number);
    SessionOptions options = options_for_case(
        script, engine, number % CASES_PER_CHECKED_CASE ? 0 : single_engine_oracles());
    options.budget = EXPLORING_BUDGET;
    run_case(&arena, &options, script, NULL);
    arena_reset(&arena);
  }
  reach->is_whole = true;
  flips_handle_sends(NULL, NULL);
  arena_free(&arena);
  arena_free(&lasting);
}

double reach_share(const Reach *reach, Branch branch) {
  return (reach->counts[branch] + 1.0) / (reach->statements + 1.0);
}
