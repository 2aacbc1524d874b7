// Trees to SQL. The one place that knows spacing, quoting and parentheses.
//
// Any tree that has passed shape_fix (shape.h) or come from the parser prints as SQL that SQLite
// parses back into the same structure, with only the parentheses that this needs. Names, types
// and strings are quoted as required, so no text in a tree can become syntax. A statement is one
// line unless a name or a string holds a line break. Only a RAW statement is copied as it is.
#ifndef PLANFUZZ_GRAMMAR_SYNTAX_PRINT_H
#define PLANFUZZ_GRAMMAR_SYNTAX_PRINT_H

#include "grammar/base/text.h"
#include "grammar/tree/tree.h"

// These three write no final semicolon.
const char *print_statement(Arena *arena, const Statement *statement);
const char *print_select(Arena *arena, const Select *select);
const char *print_expr(Arena *arena, const Expr *expr);
// The shell's command that binds the expression `value` to ?`number`.
const char *print_parameter_command(Arena *arena, uint32_t number, const char *value);
// The statement's own such commands, and one for each of its parameters that has a fixed value.
const char *print_parameters(Arena *arena, const Statement *statement);
// Each statement, after those lines and followed by ";\n".
const char *print_case(Arena *arena, const Case *script);
// An identifier, quoted if it has to be.
const char *print_name(Arena *arena, const char *name);

#endif
