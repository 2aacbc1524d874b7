// What shared code needs of a dialect: its tables, and hooks where a table would not do.
//
// A kind is a family of SQL, such as SQLite's, and has a folder in grammar/dialects/. A process
// works in one kind. The engines of a kind differ only in their features (dialect.h).
#ifndef PLANFUZZ_GRAMMAR_TREE_DIALECT_KIND_H
#define PLANFUZZ_GRAMMAR_TREE_DIALECT_KIND_H

#include "grammar/tree/dialect.h"
#include "grammar/tree/error_kinds.h"

struct Value;

// Where the meaning of SQL that all dialects spell alike differs.
typedef struct {
  // A condition has a type of its own, and no other value can stand for one.
  bool has_booleans;
  // CREATE TABLE AS gives each column exactly the type and the collation of its result.
  bool tables_keep_types;
  bool full_join_needs_equality;
  // A collation is part of an expression's type, which the engine works out. So COLLATE makes a
  // sort key of its own, and each operator of a compound has the collation of its own operands.
  bool derives_collations;
  // A result's alias can stand inside an expression of WHERE, ON, HAVING, GROUP BY and ORDER BY.
  // Otherwise it can only be a whole term of the last two.
  bool has_aliases_in_expressions;
  // USING makes a column of its own, whatever the join, and * puts that first.
  bool using_makes_columns;
  // In VALUES, an outer column lends its name to the result.
  bool values_take_names;
  bool has_rowids;
  // A sum of reals can be NaN, which comes as text.
  bool has_nan;
  // It may have been added up in 32 bits.
  bool has_single_precision;
  const char *temporary_schema;
} Semantics;

typedef struct {
  DialectId id;
  // As --engine names an engine that has it.
  const char *name;
  Semantics semantics;
  // The values of these enums that it has.
  bool (*has_verb)(Verb verb);
  bool (*has_operator)(Op op);
  // For shape.h: clears the fields of a node that only another dialect has.
  void (*drop_foreign_fields)(void *node);
  // The features of a complete build of a release, for a process that has no engine to ask.
  Dialect (*of_release)(int release);
  // A row for each Fn (functions.h), which is empty if the dialect lacks it, and for each PragmaId
  // (verbs.h).
  const struct Function *functions;
  const struct PragmaTraits *pragmas;
  // As error_kinds.h describes it.
  ErrorKinds (*errors_of_expr)(const Expr *expr);
  // The order of two strings under a collation that equates_unlike_text (collations.h). NULL if
  // only the engine can tell.
  int (*compare_text)(const struct Value *a, const struct Value *b, Collation collation);
  // For shape.h, on a verb that only this dialect has: copies from `old` the fields that it uses.
  void (*keep_own_fields)(Arena *arena, Statement *statement, const Statement *old);
  // See syntax/spelling.h, bind/bind_rules.h, profile/themes.h and generate/generator.h.
  const struct Spelling *spelling;
  const struct BindRules *rules;
  const struct Themes *themes;
  const struct Productions *productions;
} DialectKind;

// grammar/dialects/registry.c defines these. The kind is SQLite's until another is chosen.
extern const DialectKind *DIALECT_KIND;
// NULL for an ID that is none of sql.proto's.
const DialectKind *dialect_kind_of(DialectId id);

#endif
