// What the files of SQLite's dialect share. kind.c gathers them into its DialectKind.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_DIALECT_PARTS_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_DIALECT_PARTS_H

#include "grammar/bind/bind_rules.h"
#include "grammar/syntax/spelling.h"
#include "grammar/tree/dialect_kind.h"
#include "grammar/tree/functions.h"
#include "grammar/tree/nodes.h"

extern const DialectKind SQLITE_DIALECT;

// The only file that a fuzzer's case opens.
#define FUZZED_FILE "fuzzed.db"

#define UNTYPED(column_name, is_hidden)                                                            \
  {                                                                                                \
    .name = (column_name), .type = {AFFINITY_BLOB, COLLATION__BINARY, false},                      \
    .hidden = (is_hidden)                                                                          \
  }

// ---- functions.c and errors.c ----

extern const Function SQLITE_FUNCTIONS[];
ErrorKinds sqlite_errors_of_expr(const Expr *expr);
// Those of the frame and the counts of a window call.
ErrorKinds errors_of_window(const Expr *call);

// ---- types.c ----

extern const BindRules SQLITE_RULES;
// With no type at all it is NUMERIC, unlike a column.
Affinity affinity_of_cast(const char *type);
int compare_collated_text(const struct Value *a, const struct Value *b, Collation collation);

// ---- statements.c and keywords.c ----

extern const Spelling SQLITE_SPELLING;
void keep_sqlite_fields(Arena *arena, Statement *statement, const Statement *old);
bool adapt_sqlite_statement(Statement *statement, const Dialect *dialect);
Keyword sqlite_keyword_kind(const char *text, size_t length);

// ---- pragmas.c ----

extern const PragmaTraits SQLITE_PRAGMAS[];
void finish_pragma(Parser *parser, Statement *statement);
void write_pragma(Text *out, const Statement *statement);

// ---- virtual_tables.c ----

void finish_create_virtual_table(Parser *parser, Statement *statement);
void write_module(Text *out, const Statement *statement);
void keep_module(Arena *arena, Statement *create, const Statement *old);
// Removes those that the dialect lacks.
void adapt_module_options(Statement *create, const Dialect *dialect);
bool suits_its_module(const Statement *create);
void describe_virtual_table(Arena *arena, Object *object);
bool is_shadow_name(const char *name, const char *owner);

// ---- shell.c ----

Statement *parse_shell_statement(Arena *arena, const char *line);
bool read_dot_command(Arena *arena, const char **rest, DotCommand *command);
void write_shell_command(Text *out, const Statement *statement);
void write_parameter_command(Text *out, const ParameterCommand *command);
void write_binding(Text *out, uint32_t number, const char *value);

#endif
