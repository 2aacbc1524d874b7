// What the files of the mutator share, besides the generator that they draw from.
#ifndef PLANFUZZ_GRAMMAR_MUTATE_MUTATOR_H
#define PLANFUZZ_GRAMMAR_MUTATE_MUTATOR_H

#include "grammar/generate/generator.h"

// A random node of that type, or of any if that is NULL. NULL if there is none.
void *some_node(Generator *g, const void *root, const ProtobufCMessageDescriptor *type);

// What an expression in that place can refer to. NULL outside any scope.
const Sight *sight_at(Generator *g, Place place);
Sight sight_in_arm(Generator *g, const Scope *arm, Clause clause);
// t becomes (SELECT * FROM t) AS t. Returns false if the source is no plain name.
bool read_through_subquery(Arena *arena, Source *source);

bool is_scalar_call(const void *node);

// Makes one change, in place. The statement is the next of the case, and has not been emitted.
// `donor` is a case to take parts from.
void mutate_statement(Generator *g, Statement *statement, const Case *donor);
// These change it likewise, and the first three return whether they found a place to. They replace
// a column or a literal; change a call, or put it in another; and join a comparison to a copy that
// has another operand.
bool redraw_operand(Generator *g, Statement *statement);
bool redraw_call(Generator *g, Statement *statement);
bool echo_test(Generator *g, Statement *statement);
void vary_statement(Generator *g, Statement *statement, const Case *donor);
void simplify_statement(Generator *g, Statement *statement);

static inline bool has_static_types(const Generator *g) {
  return g->make->is_well_typed;
}

// For the next statement of the case, which has been settled.
static inline bool is_well_typed(Generator *g, Statement *statement) {
  const Bound *bound = has_static_types(g) ? bind_next(g, statement) : NULL;
  return !bound || (!bound->error.kind && g->make->is_well_typed(g->arena, bound));
}

#endif
