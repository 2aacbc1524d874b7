// The single tests that generate_predicate.c builds conditions from.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_GENERATE_TERMS_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_GENERATE_TERMS_H

#include "grammar/dialects/sqlite/generate/productions.h"

// An operand, and where to look for values to compare it with.
typedef struct {
  Expr *expr;
  Field field;
} Term;

enum { WIDEST_ROW = 3 };

// ---- Terms, and what they are compared with ----

Term term_of(const Sight *sight, Expr *expr);
Term some_term(Generator *g, const Sight *sight, int depth);
Expr *maybe_disguised(Generator *g, Expr *expr);
// A computed term rarely equals a stored value, but does equal itself computed from stored values.
Expr *constant_for(Generator *g, const Sight *sight, Term term);
// What some other row than the pivot holds.
Expr *value_in_any_row(Generator *g, Term term);
// False only of two columns that have no stored value in common.
bool may_meet(Generator *g, Term a, Term b);
// An operand that holds some value of the term's, if a few draws find one.
Expr *partner_of(Generator *g, const Sight *sight, Term term);
// Mostly a constant, and otherwise another operand.
Expr *counterpart(Generator *g, const Sight *sight, Term term);
bool can_have_subquery(const Generator *g, const Sight *sight);

// ---- Tests. Each takes over the expressions that it is given. ----

Op some_comparison(Generator *g);
// Either way round.
Expr *compare(Generator *g, Op op, Expr *left, Expr *right);
Expr *test_comparison(Generator *g, const Sight *sight, Term term);
Expr *test_in_list(Generator *g, const Sight *sight, Term term);
Expr *test_null(Generator *g, Term term);
Expr *test_truth(Generator *g, Expr *expr);
// A test of any kind.
Expr *test_term(Generator *g, const Sight *sight, Term term);
Expr *test_row(Generator *g, const Sight *sight, const Term *terms, size_t width);
Expr *test_some_row(Generator *g, const Sight *sight);
// A condition that looks as if it implied the given one, and may not.
Expr *near_miss(Generator *g, const Sight *sight, Expr *test);

#endif
