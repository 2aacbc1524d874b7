#include "grammar/values/reason.h"

Reason main_reason(Reasons reasons) {
  Reason reason = REASON_COUNT - 1;
  while (reason && !(reasons & REASON_BIT(reason)))
    reason--;
  return reason;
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
      [REASON_DAMAGE] = "unsafe-pragma",
      [REASON_WRITE_ORDER] = "write-order",
      [REASON_PROBE_FAILED] = "probe-failed",
      [REASON_ONE_SIDED_FEATURE] = "one-sided-feature",
      [REASON_UNDOCUMENTED] = "undocumented",
      [REASON_NOT_MODELLED] = "not-modelled",
      [REASON_BORROWED] = "borrowed",
  };
  return names[reason];
}
