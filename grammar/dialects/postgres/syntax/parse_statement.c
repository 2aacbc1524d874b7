// Writes and transactions, and the choice among all kinds of statement.
#include "grammar/dialects/postgres/syntax/rules.h"

// ---- Writes ----

static void parse_assignments(Parser *parser, Assignment ***assignments, size_t *count) {
  do {
    *assignments = arena_grow(parser->arena, *assignments, *count, sizeof(Assignment *));
    (*assignments)[(*count)++] = parse_assignment(parser);
  } while (accept_phrase(parser, ","));
}

static void parse_target(Parser *parser, Statement *statement, Verb verb) {
  statement->verb = verb;
  statement->name = postgres_object_name(parser);
  if (at_phrase(parser, "AS") || (verb != VERB__INSERT && !at_phrase(parser, "SET")))
    statement->write->alias = postgres_alias(parser);
}

static void finish_insert(Parser *parser, Statement *statement) {
  parse_target(parser, statement, VERB__INSERT);
  if (at_phrase(parser, "(") && !at_query(&(Parser){.token = parser->token + 1}))
    parse_names_in_parentheses(parser, &statement->columns, &statement->n_columns);
  statement->write->overrides = accept_phrase(parser, "OVERRIDING SYSTEM VALUE");
  if (!accept_phrase(parser, "DEFAULT VALUES"))
    statement->select = parse_select(parser);
  if (accept_phrase(parser, "ON CONFLICT"))
    PUSH(parser->arena, statement->write, upserts, finish_upsert(parser));
}

static void finish_update(Parser *parser, Statement *statement) {
  Write *write = statement->write;
  parse_target(parser, statement, VERB__UPDATE);
  expect_phrase(parser, "SET");
  parse_assignments(parser, &write->assignments, &write->n_assignments);
  if (accept_phrase(parser, "FROM"))
    postgres_sources(parser, &write->from, &write->n_from);
  write->where = parse_optional_clause(parser, "WHERE");
}

// (column, ...) VALUES (expr, ...)
static void parse_inserted_row(Parser *parser, MergeAction *action) {
  Strings columns = {0};
  parse_names_in_parentheses(parser, (char ***)&columns.items, &columns.n_items);
  expect_phrase(parser, "VALUES");
  FOR_EACH(column, columns.items, columns.n_items) {
    Assignment *assignment = NODE(parser->arena, assignment);
    expect_phrase(parser, column == columns.items ? "(" : ",");
    PUSH(parser->arena, assignment, columns, (char *)*column);
    assignment->value = parse_expr(parser);
    PUSH(parser->arena, action, assignments, assignment);
  }
  expect_phrase(parser, ")");
}

static MergeAction *finish_merge_action(Parser *parser) {
  MergeAction *action = NODE(parser->arena, merge_action);
  action->is_unmatched = accept_phrase(parser, "NOT");
  expect_phrase(parser, "MATCHED");
  action->condition = parse_optional_clause(parser, "AND");
  expect_phrase(parser, "THEN");
  if (action->is_unmatched && accept_phrase(parser, "INSERT"))
    parse_inserted_row(parser, action);
  else if (!action->is_unmatched && accept_phrase(parser, "UPDATE SET"))
    parse_assignments(parser, &action->assignments, &action->n_assignments);
  else if (!(action->deletes = accept_phrase(parser, "DELETE")))
    expect_phrase(parser, "DO NOTHING");
  return action;
}

static void finish_merge(Parser *parser, Statement *statement) {
  Write *write = statement->write;
  parse_target(parser, statement, VERB__UPDATE);
  expect_phrase(parser, "USING");
  postgres_sources(parser, &write->from, &write->n_from);
  write->where = parse_optional_clause(parser, "ON");
  while (accept_phrase(parser, "WHEN"))
    PUSH(parser->arena, write, merge_actions, finish_merge_action(parser));
}

static bool accept_query_or_write(Parser *parser, Statement *statement) {
  With *with = parse_optional_with(parser);
  if (at_query(parser) || at_phrase(parser, "(")) {
    statement->select = postgres_select_after(parser, with);
    return true;
  }
  Write *write = statement->write = NODE(parser->arena, write);
  write->with = with;
  if (accept_phrase(parser, "INSERT INTO")) {
    finish_insert(parser, statement);
  } else if (accept_phrase(parser, "UPDATE")) {
    finish_update(parser, statement);
  } else if (accept_phrase(parser, "MERGE INTO")) {
    finish_merge(parser, statement);
  } else if (accept_phrase(parser, "DELETE FROM")) {
    parse_target(parser, statement, VERB__DELETE);
    write->where = parse_optional_clause(parser, "WHERE");
  } else {
    return false;
  }
  if (accept_phrase(parser, "RETURNING"))
    parse_results(parser, &write->returning, &write->n_returning);
  return true;
}

// ---- The rest ----

// Isolation levels mean nothing to a lone backend.
static bool accept_transaction_control(Parser *parser, Statement *statement) {
  static const char *const words[] = {"BEGIN",    "START", "COMMIT",    "END",
                                      "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE"};
  static const Verb verbs[] = {VERB__BEGIN,    VERB__BEGIN,    VERB__COMMIT,    VERB__COMMIT,
                               VERB__ROLLBACK, VERB__ROLLBACK, VERB__SAVEPOINT, VERB__RELEASE};
  static const char *const noise[] = {"WORK", "TRANSACTION"};
  int word = ACCEPT_ONE_OF(parser, words);
  if (word < 0)
    return false;
  statement->verb = verbs[word];
  while (statement->verb == VERB__BEGIN && parser->token->kind != TOKEN_END)
    parser->token++;
  if (statement->verb == VERB__COMMIT || statement->verb == VERB__ROLLBACK)
    ACCEPT_ONE_OF(parser, noise);
  if (statement->verb == VERB__ROLLBACK && accept_phrase(parser, "TO"))
    statement->verb = VERB__ROLLBACK_TO;
  if (!(verb_traits(statement->verb)->fields & USES_NAME))
    return true;
  if (parser->token[1].kind != TOKEN_END)
    accept_phrase(parser, "SAVEPOINT");
  statement->name = postgres_name(parser);
  return true;
}

// name (= | TO) value
static bool finish_set(Parser *parser, Statement *statement) {
  const Token *value = parser->token + 2;
  if (!is_name_token(parser->token) || !(token_is(value - 1, "=") || token_is(value - 1, "TO")) ||
      value->kind == TOKEN_END || value[1].kind != TOKEN_END || token_is(value, "DEFAULT") ||
      (value->kind == TOKEN_STRING && *value->text != '\''))
    return false;
  statement->verb = VERB__SET_OPTION;
  statement->name = postgres_name(parser);
  statement->new_name = token_unquoted(parser->arena, value);
  parser->token = value + 1;
  return true;
}

// name DROP COLUMN name. No other alteration is held.
static bool finish_drop_column(Parser *parser, Statement *statement) {
  if (!is_name_token(parser->token) || !token_is(parser->token + 1, "DROP") ||
      !token_is(parser->token + 2, "COLUMN") || !is_name_token(parser->token + 3))
    return false;
  statement->verb = VERB__DROP_COLUMN;
  statement->name = postgres_object_name(parser);
  expect_phrase(parser, "DROP COLUMN");
  PUSH(parser->arena, statement, columns, postgres_name(parser));
  return true;
}

static bool accept_statement(Parser *parser, Statement *statement) {
  if (accept_phrase(parser, "CREATE"))
    return postgres_create(parser, statement);
  if (accept_phrase(parser, "DROP"))
    return postgres_drop(parser, statement);
  if (accept_phrase(parser, "ALTER TABLE"))
    return finish_drop_column(parser, statement);
  if (accept_phrase(parser, "SET"))
    return finish_set(parser, statement);
  if (accept_phrase(parser, "ANALYZE")) {
    statement->verb = VERB__ANALYZE;
    statement->name = parser->token->kind == TOKEN_END ? "" : postgres_object_name(parser);
    return true;
  }
  return accept_transaction_control(parser, statement) || accept_query_or_write(parser, statement);
}

// The tree holds little of PostgreSQL's grammar, so what is left over is seldom a syntax error.
Statement *postgres_statement(Parser *parser) {
  Statement *statement = NODE(parser->arena, statement);
  const Token *start = parser->token;
  if (!accept_statement(parser, statement))
    cannot_hold_the_rest(parser, start, "this kind of statement");
  else if (parser->token->kind != TOKEN_END)
    cannot_hold_the_rest(parser, parser->token, "this clause");
  return statement;
}
