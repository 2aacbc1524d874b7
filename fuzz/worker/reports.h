// Puts what a worker finds in the campaign's inbox.
#ifndef PLANFUZZ_FUZZ_WORKER_REPORTS_H
#define PLANFUZZ_FUZZ_WORKER_REPORTS_H

#include "harness/protocol/board.h"
#include "harness/triage/finding.h"

void reports_start(Board *board, int slot_index);

// Atomic, and without allocating, so that a crash handler can call it.
void report_bytes(ReportKind kind, uint64_t bucket, Bytes bytes);

// Sorts the finding into a bucket, or as a fix, and reports it.
void report_finding(Arena *arena, const SessionOptions *options, const Finding *finding);
// For a crash handler. If the crash came while a finding was being sorted, reports that finding
// and returns true.
bool report_interrupted_finding(uint64_t bucket);

#endif
