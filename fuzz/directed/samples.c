#include "fuzz/directed/samples.h"

#include "harness/oracles/selection.h"

#include <stdio.h>

// Otherwise it may have been a query of an oracle's that ran the lines.
static bool ran_alone(const Outcome *outcome) {
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    if (oracle_set_has(single_engine_oracles(), check->oracle))
      return false;
  }
  return true;
}

enum { LONGEST = 1 << 16, MERIT_OF_A_LINE = 2 * LONGEST };

// A check counts most, then running alone, then any lines that are added, then rows, then brevity.
static uint64_t merit_of(SampleOffer offer) {
  const Outcome *outcome = offer.outcome;
  uint64_t rank = 1 + 2 * offer.is_checked + ran_alone(outcome);
  return (rank << 48) + (outcome->answer.rows.count ? 2 * LONGEST : LONGEST) -
         strnlen(outcome->sql, LONGEST - 1);
}

static bool lock_if_better(SampleLock *lock, uint64_t merit) {
  return merit > lock->merit && !__atomic_test_and_set(&lock->is_locked, __ATOMIC_ACQUIRE);
}

static void unlock(SampleLock *lock, uint64_t merit) {
  lock->merit = merit;
  __atomic_clear(&lock->is_locked, __ATOMIC_RELEASE);
}

static void offer_statement(LineTally *line, const char *sql, uint64_t merit) {
  if (!lock_if_better(&line->lock, merit))
    return;
  int room = SAMPLE_BYTES - (int)sizeof " ...";
  snprintf(line->sample, SAMPLE_BYTES, "%.*s%s", room, sql,
           strlen(sql) > (size_t)room ? " ..." : "");
  unlock(&line->lock, merit);
}

static void offer_case(SampleCase *sample, const Case *script, uint64_t merit) {
  if (merit <= sample->lock.merit || case__get_packed_size(script) > sizeof sample->bytes ||
      !lock_if_better(&sample->lock, merit))
    return;
  sample->size = case__pack(script, sample->bytes);
  unlock(&sample->lock, merit);
}

void samples_offer(Aim *aim, SampleOffer offer) {
  static uint64_t lines_in[MOST_SAMPLED_FUNCTIONS];
  const Case *script = offer.so_far;
  bool is_query = script->statements[script->n_statements - 1]->verb == VERB__SELECT;
  uint64_t merit = offer.n_lines ? merit_of(offer) : 0;
  FOR_EACH(index, offer.lines, offer.n_lines) {
    LineTally *line = &aim->lines[*index];
    offer_statement(line, offer.outcome->sql, merit);
    if (line->function < MOST_SAMPLED_FUNCTIONS)
      lines_in[line->function]++;
  }
  FOR_EACH(index, offer.lines, offer.n_lines) {
    uint32_t function = aim->lines[*index].function;
    if (function >= MOST_SAMPLED_FUNCTIONS || !lines_in[function])
      continue;
    offer_case(&aim->samples[function][is_query ? SAMPLE_OF_QUERY : SAMPLE_OF_OTHER], script,
               merit + MERIT_OF_A_LINE * lines_in[function]);
    lines_in[function] = 0;
  }
}
