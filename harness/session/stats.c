#include "harness/session/stats.h"

#include <ctype.h>
#include <string.h>

const char *oracle_name(OracleId oracle) {
  static const char *const names[ORACLE_COUNT] = {"norec",   "tlp", "plan",  "twin",     "steps",
                                                  "rewrite", "dml", "error", "reference"};
  return names[oracle];
}

const char *verdict_name(Verdict verdict) {
  static const char *const names[VERDICT_COUNT] = {"agree", "mismatch", "inconclusive"};
  return names[verdict];
}

const char *reason_name(Reason reason) {
  static const char *const names[REASON_COUNT] = {
      [REASON_NONE] = "none",
      [REASON_ERROR] = "error",
      [REASON_BUDGET] = "budget",
      [REASON_CHOSEN_TWIN] = "chosen-twin",
      [REASON_BARE_COLUMN] = "bare-column",
      [REASON_UNORDERED_LIMIT] = "unordered-limit",
      [REASON_UNORDERED_WINDOW] = "unordered-window",
      [REASON_UNORDERED_AGGREGATE] = "unordered-aggregate",
      [REASON_INEXACT_SUM] = "inexact-sum",
      [REASON_MIXED_AFFINITY] = "mixed-affinity",
      [REASON_JSON_SUBTYPE] = "json-subtype",
      [REASON_NONDETERMINISTIC] = "nondeterministic",
      [REASON_MALFORMED_TEXT] = "malformed-text",
      [REASON_UNSAFE_PRAGMA] = "unsafe-pragma",
      [REASON_WRITE_ORDER] = "write-order",
      [REASON_PROBE_FAILED] = "probe-failed",
      [REASON_ONE_SIDED_FEATURE] = "one-sided-feature",
  };
  return names[reason];
}

const char *variant_name(Arena *arena, Variant variant) {
  char *name = arena_format(arena, "%s", strchr(ENUM_NAME(variant, variant), '_') + 1);
  for (char *c = name; *c; c++)
    *c = (char)(*c == '_' ? '-' : tolower(*c));
  return name;
}
