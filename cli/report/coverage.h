// Branch coverage of a corpus, by llvm-cov, for each source file of the engine.
#ifndef PLANFUZZ_CLI_REPORT_COVERAGE_H
#define PLANFUZZ_CLI_REPORT_COVERAGE_H

#include "cli/system/json_file.h"
#include "cli/system/messages.h"
#include "harness/session/session.h"
#include "harness/source/source_map.h"

// Runs OUT/corpus on the engine, and writes OUT/coverage.json.
void coverage_measure(Arena *arena, const char *out, const char *source, OracleSet oracles);

// The content of coverage.json, from an lcov trace, which is overwritten.
json_t *coverage_from_lcov(Arena *arena, const SourceMap *map, char *lcov);

#endif
