// Tells a program that a change has altered from one that a database's history has.
//
// Only the engine is sent the oracles' SQL. That can make it read its schema or its statistics
// again, draw other random numbers, or note that a table needs analysing, and so plan otherwise
// than the reference. The base's replay has been sent just the same. If the engine's program
// differs from that one's in the same way, then history has played no part.
#include "harness/oracles/reference/divergence.h"
#include "harness/subject/state.h"

uint64_t difference_of_programs(State *state, Arena *arena, const char *sql) {
  if (!state->reference || !state->base_replay)
    return 0;
  uint64_t kind = database_program_difference(state->database, state->reference, arena, sql);
  // The replay costs as much as the case, so it vouches only for the first difference.
  bool *is_confirmed =
      &((Divergence *)follower_state(state, &REFERENCE_FOLLOWER))->programs_have_differed;
  if (kind && !*is_confirmed) {
    Database *replay = base_replay_catch_up(state->base_replay);
    *is_confirmed = database_program_difference(state->database, replay, arena, sql) == kind;
  }
  return *is_confirmed ? kind : 0;
}

// No difference is found either where one cannot be looked for. Bound values can change the plan.
bool compiles_as_reference(const Subject *subject) {
  const State *state = subject->progress->state;
  const Engine *engine = subject->options->engine;
  return engine->driver == subject->options->reference->driver &&
         engine_can(engine, CAN_COMPARE_PROGRAMS) && !subject->statement->n_parameters &&
         plan_of_query(subject, subject->sql) &&
         !database_program_difference(state->database, state->reference, subject->arena,
                                      subject->sql);
}
