// What an engine makes of one statement, and the limits that it works within.
#ifndef PLANFUZZ_HARNESS_DRIVER_ANSWER_H
#define PLANFUZZ_HARNESS_DRIVER_ANSWER_H

#include "grammar/tree/error_kinds.h"
#include "grammar/values/rows.h"

// Per statement, except for memory.
typedef struct {
  uint64_t steps;
  // For a query, but not for a probe.
  uint64_t query_steps;
  size_t memory_bytes;
  size_t value_bytes;
  size_t result_values;
  // Each level of triggers holds more cursors open, which makes every step slower.
  int trigger_depth;
  // The model gives up once it has taken some multiple of what the statement took the engine.
  bool model_keeps_pace;
  // An engine in another process may die unreported. All that follows is then over budget.
  bool survives_crashes;
} Budget;

#define FUZZING_BUDGET ((Budget){200000, 200000, 64 << 20, 100000, 40000, 50, true})
// A worker gives up on a query sooner. Otherwise the slowest query in 400 would take a quarter of
// its time. A query changes nothing, so what the worker finds still replays under the budget above.
#define EXPLORING_BUDGET ((Budget){200000, 20000, 64 << 20, 100000, 40000, 50, true})
#define SCRIPT_BUDGET ((Budget){200000000, 200000000, 2000 << 20, 1000000000, 10000000, 1000})

typedef enum {
  STATUS_OK,
  STATUS_SYNTAX_ERROR,
  // It did not compile for another reason, such as a wrong name.
  STATUS_REJECTED,
  // It failed while running, in a way that legal SQL can.
  STATUS_FAILED,
  STATUS_OVER_BUDGET,
  // It names a file that cannot be opened.
  STATUS_REFUSED,
  // A lock was in its way.
  STATUS_BUSY,
  // Corruption, an internal error, misuse, or an error of no known class.
  STATUS_UNEXPECTED,
} Status;

typedef struct {
  Status status;
  // The engine's message, or "" if the status is STATUS_OK.
  const char *message;
  // Empty unless the status is STATUS_OK.
  Rows rows;
  // The virtual-machine steps that it took, or 0 without CAN_COUNT_STEPS.
  uint64_t steps;
  // A hash of its plan, or 0 if the driver does not tell.
  uint64_t plan_shape;
  // A SwitchSet. Turning off any one of these is likely to change its plan. 0 if the driver does
  // not tell.
  uint64_t relies_on;
  // Under a fault: how many of its calls could have failed in that way.
  uint64_t fallible_calls;
  // If the session has a base: the number of this statement among all that it has sent, from 1.
  uint64_t serial;
  // It compiled, and writes nothing. A driver that cannot tell leaves it false.
  bool is_read_only;
  // It has failed on a constraint, a RAISE, or a rowid that is no integer.
  bool breaks_constraint;
  // It is over budget by a limit of the engine's, such as that on columns, and not by one of
  // planfuzz's.
  bool is_past_sql_limit;
  // It is rejected for a feature that the engine says it lacks.
  bool is_unsupported;
  // Of STATUS_FAILED.
  ErrorKind error_kind;
  // A name in double quotes that the engine took for a string, or NULL. A copy does not keep it.
  const char *legacy_string;
} Answer;

bool did_not_compile(Status status);
// Whether both ended alike, with the same rows. Their order counts only if `in_order`.
bool answers_match(Arena *arena, const Answer *a, const Answer *b, bool in_order);
Answer answer_copy(Arena *arena, Answer answer);

#endif
