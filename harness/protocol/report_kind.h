// The cases that wait for triage, each in a file that is named for what is thought of it.
#ifndef PLANFUZZ_HARNESS_PROTOCOL_REPORT_KIND_H
#define PLANFUZZ_HARNESS_PROTOCOL_REPORT_KIND_H

#include <inttypes.h>
#include <stdbool.h>

typedef enum {
  // A finding's case, which names its check.
  REPORT_MISMATCH,
  // An input as the fuzzer made it.
  REPORT_CRASH,
  REPORT_TIMEOUT,
  // The second engine is wrong: the oracles have found that, or it has crashed.
  REPORT_FIXED,
  REPORT_BASE_CRASH,
  // A worker has died outside the engine. The case has only `earlier`: its latest inputs.
  REPORT_DEATH,
  REPORT_KINDS,
} ReportKind;

// Kind, bucket, worker and the input's number.
#define REPORT_NAME "%s-%016" PRIx64 "-%d-%012" PRIu64

const char *report_kind_name(ReportKind kind);
// Returns false for a name that does not start as REPORT_NAME does.
bool report_name_parse(const char *name, ReportKind *kind, uint64_t *bucket);

#endif
