// Questions about the program that SQLite compiles a statement to, from the rows of its EXPLAIN.
#ifndef PLANFUZZ_ENGINES_SQLITE_DRIVER_PROGRAM_H
#define PLANFUZZ_ENGINES_SQLITE_DRIVER_PROGRAM_H

#include "harness/subject/subject.h"

// For the driver's table.
const char *sqlite_plan(Database *database, Arena *arena, const char *sql, Rows parameters);
bool sqlite_compile_alike(const Subject *subject, const char *first, const char *second);
// Hashes which opcodes one has more of or, failing that, whose operands differ. It is 1 if only
// their order does.
uint64_t sqlite_program_difference(Database *first, Database *second, Arena *arena,
                                   const char *sql);

Answer program_of(Database *database, Arena *arena, const char *sql);
// Whether the instruction at `address`, in the program or in one of its triggers, calls...
bool program_calls_function(const Rows *program, int address);
bool program_calls_virtual_table(const Rows *program, int address);
bool program_compiles_sql(const Rows *program, int address);

#endif
