// Questions about the program that SQLite compiles a statement to, from the rows of its EXPLAIN.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_PROGRAM_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_PROGRAM_H

#include "grammar/values/rows.h"

// Whether the instruction at `address`, in the program or in one of its triggers, calls...
bool program_calls_function(const Rows *program, int address);
bool program_calls_virtual_table(const Rows *program, int address);
bool program_compiles_sql(const Rows *program, int address);

#endif
