// CREATE, ALTER and DROP.
#include "grammar/syntax/parse_rules.h"
#include "grammar/tree/nodes.h"

// ---- Tables ----

// [ON CONFLICT action]
static Conflict parse_conflict_clause(Parser *parser) {
  return accept_phrase(parser, "ON CONFLICT") ? parse_conflict_action(parser) : CONFLICT__UNSTATED;
}

// ( expr )
Expr *parse_expr_in_parentheses(Parser *parser) {
  expect_phrase(parser, "(");
  Expr *expr = parse_expr(parser);
  expect_phrase(parser, ")");
  return expr;
}

// In a key, SQLite reads a string as the name of a column.
static void parse_key(Parser *parser, Ordering ***key, size_t *count) {
  const Token *start = parser->token;
  parse_orderings(parser, key, count);
  for (size_t i = 0; i < *count; i++) {
    Expr *term = (Expr *)without_collate((*key)[i]->expr);
    if (term->op != OP__TEXT)
      continue;
    if (!term->data.len)
      cannot_hold(parser, start, "an empty name");
    term->op = OP__COLUMN;
    term->name = (char *)term->data.data;
    term->data = (ProtobufCBinaryData){0};
  }
}

// [NOT] DEFERRABLE [INITIALLY DEFERRED | INITIALLY IMMEDIATE]. `foreign` may be NULL.
static bool accept_deferral(Parser *parser, ForeignKey *foreign) {
  bool deferrable = accept_phrase(parser, "DEFERRABLE");
  if (!deferrable && !accept_phrase(parser, "NOT DEFERRABLE"))
    return false;
  bool deferred =
      !accept_phrase(parser, "INITIALLY IMMEDIATE") && accept_phrase(parser, "INITIALLY DEFERRED");
  if (foreign)
    foreign->deferred = deferrable && deferred;
  return true;
}

// table [( column, ... )] [ON event action | MATCH name] ... SQLite ignores MATCH and ON INSERT.
ForeignKey *finish_references(Parser *parser) {
  static const char *const actions[] = {[FOREIGN_KEY__ACTION__NO_ACTION] = "NO ACTION",
                                        [FOREIGN_KEY__ACTION__RESTRICT] = "RESTRICT",
                                        [FOREIGN_KEY__ACTION__SET_NULL] = "SET NULL",
                                        [FOREIGN_KEY__ACTION__SET_DEFAULT] = "SET DEFAULT",
                                        [FOREIGN_KEY__ACTION__CASCADE] = "CASCADE"};
  ForeignKey *foreign = NODE(parser->arena, foreign_key);
  foreign->table = parse_name(parser);
  if (at_phrase(parser, "("))
    parse_names_in_parentheses(parser, &foreign->columns, &foreign->n_columns);
  for (;;) {
    if (accept_phrase(parser, "ON DELETE"))
      foreign->on_delete = (ForeignKey__Action)EXPECT_ONE_OF(parser, actions);
    else if (accept_phrase(parser, "ON UPDATE"))
      foreign->on_update = (ForeignKey__Action)EXPECT_ONE_OF(parser, actions);
    else if (accept_phrase(parser, "ON INSERT"))
      EXPECT_ONE_OF(parser, actions);
    else if (accept_phrase(parser, "MATCH"))
      parse_name(parser);
    else
      return foreign;
  }
}

// ( expr ) | [+ | -] literal | word. A word other than TRUE and FALSE is a string here.
static Expr *parse_default(Parser *parser) {
  if (at_phrase(parser, "("))
    return parse_expr_in_parentheses(parser);
  Expr *literal = accept_literal(parser);
  if (literal)
    return literal;
  bool negative = accept_phrase(parser, "-");
  if (negative || accept_phrase(parser, "+")) {
    literal = at_phrase(parser, "-") ? NULL : accept_literal(parser);
    if (!literal)
      give_up(parser);
    return negative ? parsed_expr(parser, OP__NEGATE, literal, NULL) : literal;
  }
  if (accept_phrase(parser, "TRUE"))
    return parsed_expr(parser, OP__TRUE, NULL, NULL);
  if (accept_phrase(parser, "FALSE"))
    return parsed_expr(parser, OP__FALSE, NULL, NULL);
  if (!is_plain_name_token(parser->token))
    give_up(parser);
  return expr_text(parser->arena, token_unquoted(parser->arena, parser->token++));
}

// What follows the words that name the kind of a column's constraint.
static void finish_column_constraint(Parser *parser, Constraint *constraint) {
  switch (constraint->kind) {
  case CONSTRAINT__KIND__PRIMARY_KEY:
    constraint->descending = !accept_phrase(parser, "ASC") && accept_phrase(parser, "DESC");
    constraint->conflict = parse_conflict_clause(parser);
    constraint->autoincrement = accept_phrase(parser, "AUTOINCREMENT");
    break;
  case CONSTRAINT__KIND__GENERATED:
    constraint->expr = parse_expr_in_parentheses(parser);
    constraint->stored = !accept_phrase(parser, "VIRTUAL") && accept_phrase(parser, "STORED");
    break;
  case CONSTRAINT__KIND__CHECK: constraint->expr = parse_expr_in_parentheses(parser); break;
  case CONSTRAINT__KIND__REFERENCES: constraint->foreign = finish_references(parser); break;
  case CONSTRAINT__KIND__DEFAULT: constraint->expr = parse_default(parser); break;
  case CONSTRAINT__KIND__COLLATE:
    constraint->collation =
        collation_as_written(parse_collation(parser), &constraint->collation_name);
    break;
  default: constraint->conflict = parse_conflict_clause(parser); break;
  }
}

static Constraint *accept_column_constraint(Parser *parser) {
  static const char *const kinds[] = {
      [CONSTRAINT__KIND__UNIQUE] = "UNIQUE",     [CONSTRAINT__KIND__PRIMARY_KEY] = "PRIMARY KEY",
      [CONSTRAINT__KIND__CHECK] = "CHECK",       [CONSTRAINT__KIND__REFERENCES] = "REFERENCES",
      [CONSTRAINT__KIND__NOT_NULL] = "NOT NULL", [CONSTRAINT__KIND__DEFAULT] = "DEFAULT",
      [CONSTRAINT__KIND__COLLATE] = "COLLATE",   [CONSTRAINT__KIND__GENERATED] = "AS"};
  int kind = accept_phrase(parser, "GENERATED ALWAYS AS") ? CONSTRAINT__KIND__GENERATED
                                                          : ACCEPT_ONE_OF(parser, kinds);
  if (kind < 0)
    return NULL;
  Constraint *constraint = constraint_of(parser->arena, (Constraint__Kind)kind);
  finish_column_constraint(parser, constraint);
  return constraint;
}

// name type [[CONSTRAINT name] constraint] ...
// A deferral is a constraint of its own, which applies to the table's latest foreign key.
static ColumnDef *parse_column_def(Parser *parser, ForeignKey **latest_foreign) {
  ColumnDef *column = NODE(parser->arena, column_def);
  column->name = parse_name(parser);
  column->type = parse_type(parser);
  for (char *name = "";;) {
    Constraint *constraint = accept_column_constraint(parser);
    if (constraint) {
      constraint->name = name;
      name = "";
      if (constraint->foreign)
        *latest_foreign = constraint->foreign;
      PUSH(parser->arena, column, constraints, constraint);
    } else if (accept_phrase(parser, "CONSTRAINT")) {
      name = parse_name(parser);
    } else if (accept_phrase(parser, "NULL")) {
      parse_conflict_clause(parser);
    } else if (!accept_deferral(parser, *latest_foreign)) {
      return column;
    }
  }
}

// ( term, ... [AUTOINCREMENT] ) [ON CONFLICT action]
static void finish_key_constraint(Parser *parser, Constraint *constraint) {
  expect_phrase(parser, "(");
  const Token *start = parser->token;
  parse_key(parser, &constraint->key, &constraint->n_key);
  for (size_t i = 0; i < constraint->n_key; i++) {
    if (without_collate(constraint->key[i]->expr)->op != OP__COLUMN)
      cannot_hold(parser, start, "an expression in a table's key");
  }
  if (constraint->kind == CONSTRAINT__KIND__PRIMARY_KEY)
    constraint->autoincrement = accept_phrase(parser, "AUTOINCREMENT");
  expect_phrase(parser, ")");
  constraint->conflict = parse_conflict_clause(parser);
}

// ( column, ... ) REFERENCES ... [deferral]
static void finish_foreign_key(Parser *parser, Constraint *constraint) {
  expect_phrase(parser, "(");
  do {
    Expr *column = expr_column(parser->arena, "", parse_name(parser));
    PUSH(parser->arena, constraint, key, ordering_of(parser->arena, column));
  } while (accept_phrase(parser, ","));
  expect_phrase(parser, ") REFERENCES");
  constraint->foreign = finish_references(parser);
  accept_deferral(parser, constraint->foreign);
}

bool at_table_constraint(const Parser *parser) {
  return at_phrase(parser, "CONSTRAINT") || at_phrase(parser, "PRIMARY") ||
         at_phrase(parser, "UNIQUE") || at_phrase(parser, "CHECK") || at_phrase(parser, "FOREIGN");
}

// [CONSTRAINT name] constraint. NULL for a name without a constraint, which SQLite allows.
Constraint *parse_table_constraint(Parser *parser) {
  static const char *const kinds[] = {[CONSTRAINT__KIND__UNIQUE] = "UNIQUE",
                                      [CONSTRAINT__KIND__PRIMARY_KEY] = "PRIMARY KEY",
                                      [CONSTRAINT__KIND__CHECK] = "CHECK",
                                      [CONSTRAINT__KIND__REFERENCES] = "FOREIGN KEY"};
  Constraint *constraint = NODE(parser->arena, constraint);
  if (accept_phrase(parser, "CONSTRAINT")) {
    constraint->name = parse_name(parser);
    if (!at_table_constraint(parser) || at_phrase(parser, "CONSTRAINT"))
      return NULL;
  }
  constraint->kind = (Constraint__Kind)EXPECT_ONE_OF(parser, kinds);
  if (constraint->kind == CONSTRAINT__KIND__REFERENCES) {
    finish_foreign_key(parser, constraint);
  } else if (constraint->kind == CONSTRAINT__KIND__CHECK) {
    constraint->expr = parse_expr_in_parentheses(parser);
    // SQLite takes a conflict clause here, and ignores it.
    parse_conflict_clause(parser);
  } else {
    finish_key_constraint(parser, constraint);
  }
  return constraint;
}

// [option, ...]
static void parse_table_options(Parser *parser, TableDef *table) {
  if (parser->token->kind == TOKEN_END)
    return;
  do {
    if (accept_phrase(parser, "STRICT")) {
      table->strict = true;
    } else {
      expect_phrase(parser, "WITHOUT ROWID");
      table->without_rowid = true;
    }
  } while (accept_phrase(parser, ","));
}

// ( column, ... [, constraint [,] ...] ) options
static TableDef *parse_table_def(Parser *parser) {
  TableDef *table = NODE(parser->arena, table_def);
  ForeignKey *latest_foreign = NULL;
  bool more;
  expect_phrase(parser, "(");
  do {
    PUSH(parser->arena, table, columns, parse_column_def(parser, &latest_foreign));
    more = accept_phrase(parser, ",");
  } while (more && !at_table_constraint(parser));
  while (more) {
    Constraint *constraint = parse_table_constraint(parser);
    if (constraint)
      PUSH(parser->arena, table, constraints, constraint);
    more = accept_phrase(parser, ",") || at_table_constraint(parser);
  }
  expect_phrase(parser, ")");
  parse_table_options(parser, table);
  return table;
}

// ---- CREATE ----

void parse_created_name(Parser *parser, Statement *statement, Verb verb) {
  statement->verb = verb;
  statement->conditional = accept_phrase(parser, "IF");
  if (statement->conditional)
    expect_phrase(parser, "NOT EXISTS");
  parse_qualified_name(parser, &statement->schema, &statement->name);
}

// TABLE name (AS select | definition)
static void finish_create_table(Parser *parser, Statement *statement) {
  parse_created_name(parser, statement, VERB__CREATE_TABLE);
  if (accept_phrase(parser, "AS")) {
    statement->verb = VERB__CREATE_TABLE_AS;
    statement->select = parse_select(parser);
  } else {
    statement->table = parse_table_def(parser);
  }
}

// [UNIQUE] INDEX name ON table ( term, ... ) [WHERE expr]
static void parse_create_index(Parser *parser, Statement *statement) {
  IndexDef *index = statement->index = NODE(parser->arena, index_def);
  index->unique = accept_phrase(parser, "UNIQUE");
  expect_phrase(parser, "INDEX");
  parse_created_name(parser, statement, VERB__CREATE_INDEX);
  expect_phrase(parser, "ON");
  index->table = parse_name(parser);
  expect_phrase(parser, "(");
  parse_key(parser, &index->key, &index->n_key);
  expect_phrase(parser, ")");
  index->where = parse_optional_clause(parser, "WHERE");
}

// VIEW name [( column, ... )] AS select
static void finish_create_view(Parser *parser, Statement *statement) {
  parse_created_name(parser, statement, VERB__CREATE_VIEW);
  if (at_phrase(parser, "("))
    parse_names_in_parentheses(parser, &statement->columns, &statement->n_columns);
  expect_phrase(parser, "AS");
  statement->select = parse_select(parser);
}

// BEGIN statement; ... END
static void parse_trigger_body(Parser *parser, TriggerDef *trigger) {
  expect_phrase(parser, "BEGIN");
  do {
    Statement *statement = NODE(parser->arena, statement);
    parse_query_or_write(parser, statement);
    expect_phrase(parser, ";");
    PUSH(parser->arena, trigger, body, statement);
  } while (!accept_phrase(parser, "END"));
}

// TRIGGER name [time] event [OF column, ...] ON table [FOR EACH ROW] [WHEN expr] body
static void finish_create_trigger(Parser *parser, Statement *statement) {
  static const char *const times[] = {[TRIGGER_DEF__TIME__BEFORE] = "BEFORE",
                                      [TRIGGER_DEF__TIME__AFTER] = "AFTER",
                                      [TRIGGER_DEF__TIME__INSTEAD_OF] = "INSTEAD OF"};
  static const char *const events[] = {[TRIGGER_DEF__EVENT__INSERT] = "INSERT",
                                       [TRIGGER_DEF__EVENT__UPDATE] = "UPDATE",
                                       [TRIGGER_DEF__EVENT__DELETE] = "DELETE"};
  TriggerDef *trigger = statement->trigger = NODE(parser->arena, trigger_def);
  parse_created_name(parser, statement, VERB__CREATE_TRIGGER);
  int time = ACCEPT_ONE_OF(parser, times);
  trigger->time = time < 0 ? TRIGGER_DEF__TIME__BEFORE : (TriggerDef__Time)time;
  trigger->event = (TriggerDef__Event)EXPECT_ONE_OF(parser, events);
  if (trigger->event == TRIGGER_DEF__EVENT__UPDATE && accept_phrase(parser, "OF"))
    parse_names(parser, &statement->columns, &statement->n_columns);
  expect_phrase(parser, "ON");
  const Token *table = parser->token;
  char *schema = NULL;
  parse_qualified_name(parser, &schema, &trigger->table);
  if (schema)
    cannot_hold(parser, table, "a trigger's table named with its schema");
  accept_phrase(parser, "FOR EACH ROW");
  trigger->when = parse_optional_clause(parser, "WHEN");
  parse_trigger_body(parser, trigger);
}

void parse_create(Parser *parser, Statement *statement) {
  statement->temporary = accept_phrase(parser, "TEMP") || accept_phrase(parser, "TEMPORARY");
  if (accept_phrase(parser, "TABLE"))
    finish_create_table(parser, statement);
  else if (accept_phrase(parser, "VIEW"))
    finish_create_view(parser, statement);
  else if (accept_phrase(parser, "TRIGGER"))
    finish_create_trigger(parser, statement);
  else if (statement->temporary)
    give_up(parser);
  else
    parse_create_index(parser, statement);
}

// ---- ALTER and DROP ----

// [COLUMN] name
static void parse_altered_column(Parser *parser, Statement *statement) {
  accept_phrase(parser, "COLUMN");
  PUSH(parser->arena, statement, columns, parse_name(parser));
}

// ALTER column (SET NOT NULL [ON CONFLICT action] | DROP NOT NULL)
static void finish_alter_column(Parser *parser, Statement *statement) {
  parse_altered_column(parser, statement);
  statement->verb =
      accept_phrase(parser, "DROP NOT NULL") ? VERB__DROP_NOT_NULL : VERB__SET_NOT_NULL;
  if (statement->verb == VERB__DROP_NOT_NULL)
    return;
  expect_phrase(parser, "SET NOT NULL");
  statement->constraint = constraint_of(parser->arena, CONSTRAINT__KIND__NOT_NULL);
  statement->constraint->conflict = parse_conflict_clause(parser);
}

// ADD [CONSTRAINT name] CHECK ( expr ) [ON CONFLICT action]. SQLite ignores the action.
static void finish_add_check(Parser *parser, Statement *statement) {
  statement->verb = VERB__ADD_CHECK;
  Constraint *check = statement->constraint = constraint_of(parser->arena, CONSTRAINT__KIND__CHECK);
  if (accept_phrase(parser, "CONSTRAINT"))
    check->name = parse_name(parser);
  expect_phrase(parser, "CHECK");
  check->expr = parse_expr_in_parentheses(parser);
  parse_conflict_clause(parser);
}

// TABLE name (RENAME TO name | RENAME column TO name | ADD [COLUMN] definition | DROP column |
// DROP CONSTRAINT name | one of the two above)
void parse_alter(Parser *parser, Statement *statement) {
  expect_phrase(parser, "TABLE");
  parse_qualified_name(parser, &statement->schema, &statement->name);
  if (accept_phrase(parser, "ALTER")) {
    finish_alter_column(parser, statement);
  } else if (at_phrase(parser, "ADD CONSTRAINT") || at_phrase(parser, "ADD CHECK")) {
    parser->token++;
    finish_add_check(parser, statement);
  } else if (accept_phrase(parser, "DROP CONSTRAINT")) {
    statement->verb = VERB__DROP_CONSTRAINT;
    statement->new_name = parse_name(parser);
  } else if (accept_phrase(parser, "RENAME TO")) {
    statement->verb = VERB__RENAME_TABLE;
    statement->new_name = parse_name(parser);
  } else if (accept_phrase(parser, "RENAME")) {
    statement->verb = VERB__RENAME_COLUMN;
    parse_altered_column(parser, statement);
    expect_phrase(parser, "TO");
    statement->new_name = parse_name(parser);
  } else if (accept_phrase(parser, "ADD")) {
    ForeignKey *latest_foreign = NULL;
    statement->verb = VERB__ADD_COLUMN;
    statement->table = NODE(parser->arena, table_def);
    accept_phrase(parser, "COLUMN");
    PUSH(parser->arena, statement->table, columns, parse_column_def(parser, &latest_foreign));
  } else {
    statement->verb = VERB__DROP_COLUMN;
    expect_phrase(parser, "DROP");
    parse_altered_column(parser, statement);
  }
}

static const char *dropped_kind(int verb) {
  const VerbTraits *traits = verb_traits((Verb)verb);
  return traits->category == CATEGORY_DROP ? traits->words : NULL;
}

// kind [IF EXISTS] [schema .] name
void parse_drop(Parser *parser, Statement *statement) {
  int verb = accept_enum_value(parser, &verb__descriptor, dropped_kind);
  if (verb < 0)
    give_up(parser);
  statement->verb = (Verb)verb;
  statement->conditional = accept_phrase(parser, "IF");
  if (statement->conditional)
    expect_phrase(parser, "EXISTS");
  parse_qualified_name(parser, &statement->schema, &statement->name);
}
