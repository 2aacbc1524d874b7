// The part of repair (repair.h) that takes out of a statement what the dialect lacks, or no fuzzer
// should send. What is left may not bind.
#ifndef PLANFUZZ_GRAMMAR_BIND_ADAPT_H
#define PLANFUZZ_GRAMMAR_BIND_ADAPT_H

#include "grammar/bind/catalog.h"
#include "grammar/tree/dialect.h"

// Returns false if the statement cannot do without it.
bool adapt_to_dialect(Arena *arena, const Catalog *catalog, Dialect dialect, Statement *statement);

// By its first one, or by NULL.
void replace_by_operand(Expr *expr);

#endif
