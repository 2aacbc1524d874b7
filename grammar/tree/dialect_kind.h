// What shared code needs of a dialect: its tables, and hooks where a table would not do.
//
// A kind is a family of SQL, such as SQLite's, and has a folder in grammar/dialects/. A process
// works in one kind. The engines of a kind differ only in their features (dialect.h).
#ifndef PLANFUZZ_GRAMMAR_TREE_DIALECT_KIND_H
#define PLANFUZZ_GRAMMAR_TREE_DIALECT_KIND_H

#include "grammar/tree/dialect.h"
#include "grammar/tree/error_kinds.h"

struct Value;

typedef struct {
  // The features of a complete build of a release, for a process that has no engine to ask.
  Dialect (*of_release)(int release);
  // A row for each Fn (functions.h) and for each PragmaId (verbs.h).
  const struct Function *functions;
  const struct PragmaTraits *pragmas;
  // As error_kinds.h describes it.
  ErrorKinds (*errors_of_expr)(const Expr *expr);
  // The order of two strings under a collation that equates_unlike_text (collations.h).
  int (*compare_text)(const struct Value *a, const struct Value *b, Collation collation);
  // For shape.h, on a verb that only this dialect has: copies from `old` the fields that it uses.
  void (*keep_own_fields)(Arena *arena, Statement *statement, const Statement *old);
  // See syntax/spelling.h, bind/bind_rules.h, profile/themes.h and generate/generator.h.
  const struct Spelling *spelling;
  const struct BindRules *rules;
  const struct Themes *themes;
  const struct Productions *productions;
} DialectKind;

// grammar/dialects/registry.c defines it.
extern const DialectKind *const DIALECT_KIND;

#endif
