// Contexts: the old features of SQL that a statement can be put into, or that can be put into it.
//
// Most regressions are a new piece of code that meets an old feature. So one table lists those
// features, each with a way to bring it together with any statement. A context takes a part of the
// statement, at any depth, and keeps that part as it is: it may become the arm of a compound, the
// right side of an outer join or the key of an index. Nothing here knows of a change or a search.
#ifndef PLANFUZZ_GRAMMAR_MUTATE_CONTEXTS_H
#define PLANFUZZ_GRAMMAR_MUTATE_CONTEXTS_H

#include "grammar/generate/generator.h"

// What a context takes.
typedef enum {
  // The statement, which must be a query. It becomes part of another.
  TAKES_WHOLE_QUERY,
  // Any query or write.
  TAKES_STATEMENT,
  // A query within it, or a table that it reads. What takes its place has the same columns.
  TAKES_QUERY,
  // One arm of a query, or a table that it reads, which gains a clause.
  TAKES_ARM,
  TAKES_WRITTEN_ARM,
  TAKES_EXPRESSION,
  // An expression that reads one table and nothing else, so that the schema can hold it.
  TAKES_TABLE_EXPRESSION,
} PartKind;

typedef struct Part Part;

typedef struct {
  const char *name;
  PartKind takes;
  // Returns false if it does not suit that part.
  bool (*apply)(const Part *part);
} Context;

extern const Context CONTEXTS[];
extern const size_t CONTEXT_COUNT;

// The statement is the next of the case, and has not been emitted. On success it has been changed
// in place, perhaps into another kind, and binds; whatever it needs, such as a view or an index,
// has been emitted. Otherwise neither it nor the case has changed.
bool put_in_context(Generator *g, Statement *statement, const Context *context);
// The same with a random one of those that suit it.
bool put_in_some_context(Generator *g, Statement *statement);

// The one context that is of a whole case, before any of it is emitted: a column of one of its
// indexes becomes an expression, there and in the statement.
void index_an_expression(Generator *g, Case *set_up, Statement *statement);

#endif
