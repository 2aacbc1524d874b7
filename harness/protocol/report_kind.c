#include "harness/protocol/report_kind.h"

#include <stdlib.h>
#include <string.h>

const char *report_kind_name(ReportKind kind) {
  static const char *const names[REPORT_KINDS] = {
      [REPORT_MISMATCH] = "mismatch",    [REPORT_CRASH] = "crash",
      [REPORT_TIMEOUT] = "timeout",      [REPORT_FIXED] = "fixed",
      [REPORT_BASE_CRASH] = "basecrash", [REPORT_DEATH] = "death"};
  return names[kind];
}

bool report_name_parse(const char *name, ReportKind *kind, uint64_t *bucket) {
  for (*kind = 0; *kind < REPORT_KINDS; ++*kind) {
    size_t length = strlen(report_kind_name(*kind));
    if (strncmp(name, report_kind_name(*kind), length) == 0 && name[length] == '-') {
      *bucket = strtoull(name + length + 1, NULL, 16);
      return true;
    }
  }
  return false;
}
