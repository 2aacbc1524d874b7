// A statement's record as `check --json` prints it. docs/sql-files.md lists the keys.
#ifndef PLANFUZZ_CLI_CHECK_RECORD_JSON_H
#define PLANFUZZ_CLI_CHECK_RECORD_JSON_H

#include "cli/check/record.h"

#include <jansson.h>

json_t *record_json(Arena *arena, const Record *record);

#endif
