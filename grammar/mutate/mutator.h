// What the files of the mutator share, besides the generator that they draw from.
#ifndef PLANFUZZ_GRAMMAR_MUTATE_MUTATOR_H
#define PLANFUZZ_GRAMMAR_MUTATE_MUTATOR_H

#include "grammar/generate/generator.h"

// A random node of that type, or of any if that is NULL. NULL if there is none.
void *some_node(Generator *g, const void *root, const ProtobufCMessageDescriptor *type);

// Makes one change, in place. The statement is the next of the case, and has not been emitted.
// `donor` is a case to take parts from.
void mutate_statement(Generator *g, Statement *statement, const Case *donor);
// These change it likewise, and the first two return whether they found a place to. One replaces a
// column or a literal, and the other joins a comparison to a copy that has another operand.
bool redraw_operand(Generator *g, Statement *statement);
bool echo_test(Generator *g, Statement *statement);
void vary_statement(Generator *g, Statement *statement, const Case *donor);
void simplify_statement(Generator *g, Statement *statement);

#endif
