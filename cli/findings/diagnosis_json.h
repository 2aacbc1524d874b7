// A diagnosis as members of a finding's record. docs/commands.md lists the keys.
#ifndef PLANFUZZ_CLI_FINDINGS_DIAGNOSIS_JSON_H
#define PLANFUZZ_CLI_FINDINGS_DIAGNOSIS_JSON_H

#include "grammar/base/arena.h"
#include "harness/source/diagnosis.h"

#include <jansson.h>

// It replaces any that the record has.
void diagnosis_store(json_t *record, const Diagnosis *diagnosis);
// Zeroed if the record has none.
Diagnosis diagnosis_of_record(Arena *arena, const json_t *record);

#endif
