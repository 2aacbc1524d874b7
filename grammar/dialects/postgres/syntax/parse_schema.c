// CREATE and DROP. Of what the tree cannot hold, the session asks the engine afterwards.
#include "grammar/dialects/postgres/syntax/rules.h"

#include <stdlib.h>
#include <string.h>

// ---- Tables ----

static Constraint *accept_column_constraint(Parser *parser) {
  static const char *const kinds[] = {[CONSTRAINT__KIND__UNIQUE] = "UNIQUE",
                                      [CONSTRAINT__KIND__PRIMARY_KEY] = "PRIMARY KEY",
                                      [CONSTRAINT__KIND__CHECK] = "CHECK",
                                      [CONSTRAINT__KIND__REFERENCES] = "REFERENCES",
                                      [CONSTRAINT__KIND__NOT_NULL] = "NOT NULL",
                                      [CONSTRAINT__KIND__DEFAULT] = "DEFAULT",
                                      [CONSTRAINT__KIND__COLLATE] = "COLLATE",
                                      [CONSTRAINT__KIND__GENERATED] = "GENERATED ALWAYS AS"};
  int kind = ACCEPT_ONE_OF(parser, kinds);
  if (kind < 0)
    return NULL;
  Constraint *constraint = constraint_of(parser->arena, (Constraint__Kind)kind);
  if (kind == CONSTRAINT__KIND__CHECK || kind == CONSTRAINT__KIND__GENERATED)
    constraint->expr = parse_expr_in_parentheses(parser);
  else if (kind == CONSTRAINT__KIND__DEFAULT)
    constraint->expr = postgres_expr_above(parser, LEVEL_OTHER);
  else if (kind == CONSTRAINT__KIND__REFERENCES)
    constraint->foreign = finish_references(parser);
  else if (kind == CONSTRAINT__KIND__COLLATE)
    constraint->collation = postgres_collation(parser, &constraint->collation_name);
  constraint->stored = kind == CONSTRAINT__KIND__GENERATED && accept_phrase(parser, "STORED");
  return constraint;
}

static ColumnDef *parse_column(Parser *parser) {
  ColumnDef *column = NODE(parser->arena, column_def);
  column->name = postgres_name(parser);
  column->type = postgres_type(parser);
  // No rollback takes back its sequence, so a check must know not to write to the table.
  if (strstr(column->type, "serial"))
    cannot_hold(parser, parser->token - 1, "a serial column");
  for (Constraint *constraint = NULL; (constraint = accept_column_constraint(parser));)
    PUSH(parser->arena, column, constraints, constraint);
  return column;
}

static void parse_columns(Parser *parser, TableDef *table) {
  expect_phrase(parser, "(");
  do {
    Constraint *constraint = at_table_constraint(parser) ? parse_table_constraint(parser) : NULL;
    if (constraint)
      PUSH(parser->arena, table, constraints, constraint);
    else
      PUSH(parser->arena, table, columns, parse_column(parser));
  } while (accept_phrase(parser, ","));
  expect_phrase(parser, ")");
}

// (value, ...)
static ExprList parse_bound_values(Parser *parser) {
  ExprList values = {0};
  expect_phrase(parser, "(");
  do
    PUSH(parser->arena, &values, items,
         accept_phrase(parser, "MINVALUE")   ? expr_of(parser->arena, OP__MINVALUE)
         : accept_phrase(parser, "MAXVALUE") ? expr_of(parser->arena, OP__MAXVALUE)
                                             : parse_expr(parser));
  while (accept_phrase(parser, ","));
  expect_phrase(parser, ")");
  return values;
}

static uint32_t parse_count_after(Parser *parser, const char *phrase) {
  expect_phrase(parser, phrase);
  if (parser->token->kind != TOKEN_INTEGER)
    give_up(parser);
  return (uint32_t)strtoul(parser->token++->text, NULL, 10);
}

// parent (DEFAULT | FOR VALUES ...)
static PartitionBound *finish_partition_of(Parser *parser) {
  PartitionBound *bound = NODE(parser->arena, partition_bound);
  bound->parent = postgres_object_name(parser);
  if (accept_phrase(parser, "FOR VALUES IN")) {
    ExprList values = parse_bound_values(parser);
    bound->values = values.items;
    bound->n_values = values.n_items;
  } else if (accept_phrase(parser, "FOR VALUES FROM")) {
    ExprList lower = parse_bound_values(parser);
    expect_phrase(parser, "TO");
    ExprList upper = parse_bound_values(parser);
    bound->lower = lower.items;
    bound->n_lower = lower.n_items;
    bound->upper = upper.items;
    bound->n_upper = upper.n_items;
  } else if (!accept_phrase(parser, "DEFAULT")) {
    bound->modulus = parse_count_after(parser, "FOR VALUES WITH ( MODULUS");
    bound->remainder = parse_count_after(parser, ", REMAINDER");
    expect_phrase(parser, ")");
  }
  return bound;
}

static Partitioning *finish_partition_by(Parser *parser) {
  static const char *const strategies[] = {[PARTITIONING__STRATEGY__RANGE] = "RANGE (",
                                           [PARTITIONING__STRATEGY__LIST] = "LIST (",
                                           [PARTITIONING__STRATEGY__HASH] = "HASH ("};
  Partitioning *by = NODE(parser->arena, partitioning);
  by->strategy = (Partitioning__Strategy)EXPECT_ONE_OF(parser, strategies);
  parse_exprs(parser, &by->key, &by->n_key);
  expect_phrase(parser, ")");
  return by;
}

static void parse_new_name(Parser *parser, Statement *statement, Verb verb) {
  statement->verb = verb;
  statement->conditional = accept_phrase(parser, "IF NOT EXISTS");
  statement->name = postgres_object_name(parser);
}

static void finish_create_table(Parser *parser, Statement *statement) {
  parse_new_name(parser, statement, VERB__CREATE_TABLE);
  if (accept_phrase(parser, "AS")) {
    statement->verb = VERB__CREATE_TABLE_AS;
    statement->select = parse_select(parser);
    return;
  }
  TableDef *table = statement->table = NODE(parser->arena, table_def);
  if (accept_phrase(parser, "PARTITION OF"))
    table->bound = finish_partition_of(parser);
  else
    parse_columns(parser, table);
  if (accept_phrase(parser, "PARTITION BY"))
    table->partitioning = finish_partition_by(parser);
}

// ---- Other objects ----

static void finish_create_index(Parser *parser, Statement *statement, bool is_unique) {
  IndexDef *index = statement->index = NODE(parser->arena, index_def);
  index->unique = is_unique;
  parse_new_name(parser, statement, VERB__CREATE_INDEX);
  expect_phrase(parser, "ON");
  index->table = postgres_object_name(parser);
  index->method = accept_phrase(parser, "USING") ? postgres_name(parser) : "";
  expect_phrase(parser, "(");
  parse_orderings(parser, &index->key, &index->n_key);
  expect_phrase(parser, ")");
  if (accept_phrase(parser, "INCLUDE"))
    parse_names_in_parentheses(parser, &index->included, &index->n_included);
  index->where = parse_optional_clause(parser, "WHERE");
}

static void finish_create_view(Parser *parser, Statement *statement) {
  parse_new_name(parser, statement, VERB__CREATE_VIEW);
  if (at_phrase(parser, "("))
    parse_names_in_parentheses(parser, &statement->columns, &statement->n_columns);
  expect_phrase(parser, "AS");
  statement->select = parse_select(parser);
}

static bool finish_create_collation(Parser *parser, Statement *statement) {
  parse_new_name(parser, statement, VERB__CREATE_COLLATION);
  if (!accept_phrase(parser, "( PROVIDER = ICU , LOCALE =") || *parser->token->text != '\'')
    return false;
  statement->new_name = token_unquoted(parser->arena, parser->token++);
  return accept_phrase(parser, ", DETERMINISTIC = FALSE )");
}

bool postgres_create(Parser *parser, Statement *statement) {
  statement->temporary = accept_phrase(parser, "TEMP") || accept_phrase(parser, "TEMPORARY");
  bool is_unique = accept_phrase(parser, "UNIQUE");
  if (accept_phrase(parser, "TABLE"))
    finish_create_table(parser, statement);
  else if (accept_phrase(parser, "VIEW"))
    finish_create_view(parser, statement);
  else if (accept_phrase(parser, "INDEX"))
    finish_create_index(parser, statement, is_unique);
  else
    return accept_phrase(parser, "COLLATION") && finish_create_collation(parser, statement);
  return true;
}

bool postgres_drop(Parser *parser, Statement *statement) {
  static const char *const kinds[] = {
      [VERB__DROP_TABLE] = "TABLE", [VERB__DROP_INDEX] = "INDEX", [VERB__DROP_VIEW] = "VIEW"};
  int verb = ACCEPT_ONE_OF(parser, kinds);
  if (verb < 0)
    return false;
  statement->verb = (Verb)verb;
  statement->conditional = accept_phrase(parser, "IF EXISTS");
  statement->name = postgres_object_name(parser);
  return true;
}
