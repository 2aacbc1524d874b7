#include "harness/engine/sqlite/program.h"

#include <fnmatch.h>

enum { ADDRESS, OPCODE };

static bool has_instruction(const Rows *program, int address, const char *pattern) {
  for (size_t i = 0; i < program->count; i++) {
    const Value *row = rows_at(program, i);
    if (row[ADDRESS].integer == address && fnmatch(pattern, row[OPCODE].bytes, FNM_EXTMATCH) == 0)
      return true;
  }
  return false;
}

bool program_calls_function(const Rows *program, int address) {
  return has_instruction(program, address, "@(Function|PureFunc|Agg)*");
}

bool program_calls_virtual_table(const Rows *program, int address) {
  return has_instruction(program, address, "V[A-Z]*");
}
