// What print.c, print_expr.c and print_query.c share. Each function appends one production.
#ifndef PLANFUZZ_GRAMMAR_SYNTAX_PRINT_PARTS_H
#define PLANFUZZ_GRAMMAR_SYNTAX_PRINT_PARTS_H

#include "grammar/syntax/print.h"

// Writes the items of a repeated field with commas between, after `prefix` if there are any.
#define WRITE_LIST(out, prefix, node, field, write_item)                                           \
  for (size_t item_ = 0; item_ < (node)->n_##field; item_++) {                                     \
    item_ ? text_add((out), ", ") : text_add((out), (prefix));                                     \
    write_item((out), (node)->field[item_]);                                                       \
  }

// Each quote inside is doubled.
void write_quoted(Text *out, char quote, const void *bytes, size_t length);
void write_name(Text *out, const char *name);
// [schema.]name
void write_qualified_name(Text *out, const char *schema, const char *name);
// (name, ...), or nothing if there are none.
void write_names(Text *out, char *const *names, size_t count);
void write_type(Text *out, const char *type);
// A space, then an enum value's name with spaces for its underscores.
void write_words(Text *out, const char *enum_name);
// A space, then the collation, or `name` if it is unlisted.
void write_collation(Text *out, Collation collation, const char *name);
// ROLLBACK, ABORT, FAIL, IGNORE or REPLACE
const char *conflict_word(Conflict conflict);

void write_expr(Text *out, const Expr *expr);
// `prefix` and the expression, or nothing if it is NULL.
static inline void write_clause(Text *out, const char *prefix, const Expr *expr) {
  if (!expr)
    return;
  text_add(out, prefix);
  write_expr(out, expr);
}
// Of an operator with FORM_OWN.
void write_own_form(Text *out, const Expr *expr);
// (SELECT ...), or the arguments from `first` on, in parentheses.
void write_enclosed(Text *out, const Expr *expr, size_t first);
void write_assignment(Text *out, const Assignment *assignment);
// With a space before it.
void write_constraint(Text *out, const Constraint *constraint);
void write_core(Text *out, const Core *core);
void write_ordering(Text *out, const Ordering *ordering);
// The part in parentheses.
void write_window(Text *out, const Window *window);

void write_select(Text *out, const Select *select);
// With a space after it, or nothing if it is NULL.
void write_with(Text *out, const With *with);
void write_result(Text *out, const Result *result);
void write_sources(Text *out, Source *const *sources, size_t count);
// [AS alias] [INDEXED BY name | NOT INDEXED]
void write_alias_and_index(Text *out, const char *alias, const char *index, bool not_indexed);

#endif
