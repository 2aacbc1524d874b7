// json1.html, "VALUE arguments": a value that comes straight from a JSON function is marked as
// JSON, and is not quoted by the next. The mark is lost in some sorters, subqueries and indexes.
#ifndef PLANFUZZ_GRAMMAR_BIND_JSON_MARKS_H
#define PLANFUZZ_GRAMMAR_BIND_JSON_MARKS_H

#include "grammar/bind/bind.h"

// Whether the value of a typed expression has the mark under some plan.
bool may_carry_json(const Expr *expr);

#endif
