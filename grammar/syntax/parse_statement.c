// Whole statements: writes and transactions, and the choice among all kinds.
#include "grammar/syntax/spelling.h"
#include "grammar/tree/nodes.h"

// ---- Writes ----

Conflict parse_conflict_action(Parser *parser) {
  static const char *const actions[] = {[CONFLICT__OR_ROLLBACK] = "ROLLBACK",
                                        [CONFLICT__OR_ABORT] = "ABORT",
                                        [CONFLICT__OR_FAIL] = "FAIL",
                                        [CONFLICT__OR_IGNORE] = "IGNORE",
                                        [CONFLICT__OR_REPLACE] = "REPLACE"};
  return (Conflict)EXPECT_ONE_OF(parser, actions);
}

// [OR action]
static Conflict parse_optional_or(Parser *parser) {
  return accept_phrase(parser, "OR") ? parse_conflict_action(parser) : CONFLICT__UNSTATED;
}

// [schema .] table [AS alias]
static void parse_target(Parser *parser, Statement *statement) {
  parse_qualified_name(parser, &statement->schema, &statement->name);
  if (accept_phrase(parser, "AS"))
    statement->write->alias = parse_name(parser);
}

// column = expr | ( column, ... ) = expr
Assignment *parse_assignment(Parser *parser) {
  Assignment *assignment = NODE(parser->arena, assignment);
  if (at_phrase(parser, "("))
    parse_names_in_parentheses(parser, &assignment->columns, &assignment->n_columns);
  else
    PUSH(parser->arena, assignment, columns, parse_name(parser));
  if (!accept_phrase(parser, "=="))
    expect_phrase(parser, "=");
  assignment->value = parse_expr(parser);
  return assignment;
}

// ON CONFLICT [( term, ... ) [WHERE expr]] DO (NOTHING | UPDATE SET assignment, ... [WHERE expr])
Upsert *finish_upsert(Parser *parser) {
  Upsert *upsert = NODE(parser->arena, upsert);
  if (accept_phrase(parser, "(")) {
    parse_orderings(parser, &upsert->target, &upsert->n_target);
    expect_phrase(parser, ")");
    upsert->target_where = parse_optional_clause(parser, "WHERE");
  }
  if (accept_phrase(parser, "DO NOTHING"))
    return upsert;
  expect_phrase(parser, "DO UPDATE SET");
  do
    PUSH(parser->arena, upsert, assignments, parse_assignment(parser));
  while (accept_phrase(parser, ","));
  upsert->where = parse_optional_clause(parser, "WHERE");
  return upsert;
}

// (INSERT [OR action] | REPLACE) INTO target [( column, ... )] (DEFAULT VALUES | select upsert...)
static void parse_insert(Parser *parser, Statement *statement) {
  Write *write = statement->write;
  statement->verb = VERB__INSERT;
  if (accept_phrase(parser, "REPLACE")) {
    write->conflict = CONFLICT__OR_REPLACE;
  } else {
    expect_phrase(parser, "INSERT");
    write->conflict = parse_optional_or(parser);
  }
  expect_phrase(parser, "INTO");
  parse_target(parser, statement);
  if (at_phrase(parser, "("))
    parse_names_in_parentheses(parser, &statement->columns, &statement->n_columns);
  if (accept_phrase(parser, "DEFAULT VALUES"))
    return;
  statement->select = parse_select(parser);
  while (accept_phrase(parser, "ON CONFLICT"))
    PUSH(parser->arena, write, upserts, finish_upsert(parser));
}

// UPDATE [OR action] target [index] SET assignment, ... [FROM sources] [WHERE expr]
static void finish_update(Parser *parser, Statement *statement) {
  Write *write = statement->write;
  statement->verb = VERB__UPDATE;
  write->conflict = parse_optional_or(parser);
  parse_target(parser, statement);
  parse_index_choice(parser, &write->indexed_by, &write->not_indexed);
  expect_phrase(parser, "SET");
  do
    PUSH(parser->arena, write, assignments, parse_assignment(parser));
  while (accept_phrase(parser, ","));
  if (accept_phrase(parser, "FROM"))
    parse_sources(parser, &write->from, &write->n_from);
  write->where = parse_optional_clause(parser, "WHERE");
}

// DELETE FROM target [index] [WHERE expr]
static void finish_delete(Parser *parser, Statement *statement) {
  Write *write = statement->write;
  statement->verb = VERB__DELETE;
  expect_phrase(parser, "FROM");
  parse_target(parser, statement);
  parse_index_choice(parser, &write->indexed_by, &write->not_indexed);
  write->where = parse_optional_clause(parser, "WHERE");
}

// [WITH ...] (select | write [RETURNING results])
void parse_query_or_write(Parser *parser, Statement *statement) {
  With *with = parse_optional_with(parser);
  if (at_select(parser)) {
    statement->select = parse_select_after(parser, with);
    return;
  }
  Write *write = statement->write = NODE(parser->arena, write);
  write->with = with;
  if (accept_phrase(parser, "UPDATE"))
    finish_update(parser, statement);
  else if (accept_phrase(parser, "DELETE"))
    finish_delete(parser, statement);
  else
    parse_insert(parser, statement);
  if (accept_phrase(parser, "RETURNING"))
    parse_results(parser, &write->returning, &write->n_returning);
  if (statement->verb != VERB__INSERT &&
      (at_phrase(parser, "ORDER BY") || at_phrase(parser, "LIMIT")))
    cannot_hold_the_rest(parser, parser->token, "ORDER BY or LIMIT on a write");
}

// ---- The rest ----

// [TRANSACTION [name]]. SQLite ignores the name.
static void skip_transaction_words(Parser *parser) {
  if (accept_phrase(parser, "TRANSACTION") && is_name_token(parser->token))
    parser->token++;
}

// [SAVEPOINT] name
static char *parse_savepoint(Parser *parser) {
  accept_phrase(parser, "SAVEPOINT");
  return parse_name(parser);
}

static void parse_name_if_taken(Parser *parser, Statement *statement) {
  const VerbTraits *verb = verb_traits(statement->verb);
  if (verb->name_is_optional && parser->token->kind == TOKEN_END)
    return;
  if (verb->fields & USES_SCHEMA)
    parse_qualified_name(parser, &statement->schema, &statement->name);
  else if (verb->fields & USES_NAME)
    statement->name = parse_name(parser);
}

// What follows the verb of a transaction's or a maintenance statement.
static void finish_simple_statement(Parser *parser, Statement *statement) {
  // They differ only in when they lock the database against other connections.
  static const char *const transaction_kinds[] = {"DEFERRED", "IMMEDIATE", "EXCLUSIVE"};
  switch (statement->verb) {
  case VERB__BEGIN:
    ACCEPT_ONE_OF(parser, transaction_kinds);
    skip_transaction_words(parser);
    break;
  case VERB__COMMIT: skip_transaction_words(parser); break;
  case VERB__ROLLBACK:
    skip_transaction_words(parser);
    if (accept_phrase(parser, "TO")) {
      statement->verb = VERB__ROLLBACK_TO;
      statement->name = parse_savepoint(parser);
    }
    break;
  case VERB__ROLLBACK_TO:
  case VERB__RELEASE: statement->name = parse_savepoint(parser); break;
  case VERB__VACUUM:
    accept_phrase(parser, "MAIN");
    if (parser->token->kind != TOKEN_END)
      cannot_hold_the_rest(parser, parser->token, "this form of VACUUM");
    break;
  default: parse_name_if_taken(parser, statement); break;
  }
}

static const char *simple_verb_words(int verb) {
  const VerbTraits *traits = verb_traits((Verb)verb);
  bool is_simple = traits->category == CATEGORY_TRANSACTION || traits->category == CATEGORY_UPKEEP;
  return is_simple ? traits->words : NULL;
}

static void parse_common_statement(Parser *parser, Statement *statement) {
  int simple_verb = accept_phrase(parser, "END")
                        ? VERB__COMMIT
                        : accept_enum_value(parser, &verb__descriptor, simple_verb_words);
  if (simple_verb >= 0) {
    statement->verb = (Verb)simple_verb;
    finish_simple_statement(parser, statement);
  } else if (accept_phrase(parser, "CREATE")) {
    parse_create(parser, statement);
  } else if (accept_phrase(parser, "ALTER")) {
    parse_alter(parser, statement);
  } else if (accept_phrase(parser, "DROP")) {
    parse_drop(parser, statement);
  } else {
    parse_query_or_write(parser, statement);
  }
}

Statement *parse_statement(Parser *parser) {
  if (own_syntax())
    return own_syntax()->parse_statement(parser);
  Statement *statement = NODE(parser->arena, statement);
  const Token *start = parser->token;
  if (accept_phrase(parser, "EXPLAIN QUERY PLAN") || accept_phrase(parser, "EXPLAIN"))
    cannot_hold(parser, start, "EXPLAIN");
  if (!DIALECT_KIND->spelling->accept_own_statement(parser, statement))
    parse_common_statement(parser, statement);
  if (parser->token->kind != TOKEN_END)
    give_up(parser);
  return statement;
}
