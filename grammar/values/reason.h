// The one list of reasons why an answer may be other than expected, and yet not wrong.
// docs/arbiter.md says what each leaves open, and what still holds.
#ifndef PLANFUZZ_GRAMMAR_VALUES_REASON_H
#define PLANFUZZ_GRAMMAR_VALUES_REASON_H

typedef enum {
  REASON_NONE,
  REASON_ERROR,
  REASON_BUDGET,
  REASON_CHOSEN_TWIN,
  REASON_BARE_COLUMN,
  REASON_UNORDERED_LIMIT,
  REASON_UNORDERED_WINDOW,
  REASON_UNORDERED_AGGREGATE,
  REASON_INEXACT_SUM,
  REASON_MIXED_AFFINITY,
  REASON_JSON_SUBTYPE,
  REASON_NONDETERMINISTIC,
  REASON_MALFORMED_TEXT,
  REASON_DAMAGE,
  REASON_WRITE_ORDER,
  REASON_PROBE_FAILED,
  REASON_ONE_SIDED_FEATURE,
  REASON_UNDOCUMENTED,
  REASON_NOT_MODELLED,
  REASON_BORROWED,
  REASON_COUNT,
} Reason;

// Bit N for each Reason N.
typedef unsigned Reasons;

#define REASON_BIT(reason) (1U << (reason))
#define REASONS_OF_ORDER                                                                           \
  (REASON_BIT(REASON_UNORDERED_LIMIT) | REASON_BIT(REASON_UNORDERED_WINDOW) |                      \
   REASON_BIT(REASON_WRITE_ORDER))

// The one that a verdict names: the last in the list, or REASON_NONE.
Reason main_reason(Reasons reasons);
// In lower case, as in summary.json and reports.
const char *reason_name(Reason reason);

#endif
