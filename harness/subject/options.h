// What a session is opened with.
#ifndef PLANFUZZ_HARNESS_SUBJECT_OPTIONS_H
#define PLANFUZZ_HARNESS_SUBJECT_OPTIONS_H

#include "harness/driver/engine.h"
#include "harness/results/outcome.h"

typedef struct Session Session;

typedef struct {
  Engine *engine;
  // The second build for the `reference` oracle, or NULL.
  Engine *reference;
  // The engine before a change, or NULL. Where it gives the same answers to the same SQL, a
  // mismatch is inherited: it is counted, and checking goes on.
  Engine *base;
  // Take every mismatch for inherited, so as to reach a crash that comes after one.
  bool passes_mismatches;
  // With none, statements only run.
  OracleSet oracles;
  // Try every variant at every site. Otherwise each statement's `pick` chooses a few.
  bool every_variant;
  Budget budget;
  // Optional: a database file that each engine starts from (database_open).
  const char *database_file;
  // If not 0, a query that takes this many times the reference's steps is a mismatch.
  double slowdown_ratio;
  // Optimisations that stay off throughout, to see whether that cures a finding.
  SwitchSet switches_off;
  // Optional: counters to add to.
  Stats *stats;
  // Optional: told of each piece of SQL, the oracles' and probes' too, before it is sent.
  void (*trace)(const char *sql, void *context);
  void *trace_context;
  // Optional: told when probes begin and end. They deserve no coverage.
  void (*on_probing)(bool begins);
  // The reference follows the script whatever the oracles are, for session_program_difference.
  bool compares_programs;
  // Optional: run_case tells it of each statement once that is checked, and of the case up to it.
  void (*observe)(Session *session, const Case *so_far, const Outcome *outcome);
} SessionOptions;

#endif
