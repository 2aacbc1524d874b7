// Statements.
#include "grammar/syntax/print_parts.h"
#include "grammar/syntax/spelling.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"

#include <stdlib.h>

static void write_statement(Text *out, const Statement *statement);

static void write_target(Text *out, const char *prefix, const Statement *statement) {
  text_add(out, prefix);
  write_qualified_name(out, statement->schema, statement->name);
}

static void write_in_parentheses(Text *out, const char *prefix, const Expr *expr) {
  text_add(out, prefix);
  write_clause(out, "(", expr);
  text_add(out, ")");
}

static void write_key(Text *out, Ordering *const *terms, size_t count) {
  for (size_t i = 0; i < count; i++) {
    text_add(out, i ? ", " : "(");
    write_ordering(out, terms[i]);
  }
}

// column = value | (columns) = value
void write_assignment(Text *out, const Assignment *assignment) {
  if (assignment->n_columns == 1)
    write_name(out, assignment->columns[0]);
  else
    write_names(out, assignment->columns, assignment->n_columns);
  write_clause(out, " = ", assignment->value);
}

// ON CONFLICT [(target) [WHERE]] DO (NOTHING | UPDATE SET assignments [WHERE])
static void write_upsert(Text *out, const Upsert *upsert) {
  text_add(out, " ON CONFLICT");
  write_key(out, upsert->target, upsert->n_target);
  if (upsert->n_target)
    text_add(out, ")");
  write_clause(out, " WHERE ", upsert->target_where);
  text_add(out, upsert->n_assignments ? " DO UPDATE SET " : " DO NOTHING");
  WRITE_LIST(out, "", upsert, assignments, write_assignment)
  write_clause(out, " WHERE ", upsert->where);
}

// [(columns)] (select | DEFAULT VALUES) upsert...
static void write_inserted_rows(Text *out, const Statement *statement) {
  write_names(out, statement->columns, statement->n_columns);
  text_add(out, statement->select ? " " : " DEFAULT VALUES");
  if (statement->write->overrides)
    text_add(out, "OVERRIDING SYSTEM VALUE ");
  if (statement->select)
    write_select(out, statement->select);
  for (size_t i = 0; i < statement->write->n_upserts; i++)
    write_upsert(out, statement->write->upserts[i]);
}

// [WITH] verb [OR action] target (rows | SET ... [FROM] [WHERE] | [WHERE]) [RETURNING]
static void write_write(Text *out, const Statement *statement) {
  const Write *write = statement->write;
  write_with(out, write->with);
  text_add(out, verb_traits(statement->verb)->words);
  if (write->conflict)
    write_words(out, ENUM_NAME(conflict, write->conflict));
  bool inserts = statement->verb == VERB__INSERT;
  write_target(out,
               inserts                           ? " INTO "
               : statement->verb == VERB__DELETE ? " FROM "
                                                 : " ",
               statement);
  write_alias_and_index(out, write->alias, write->indexed_by, write->not_indexed);
  if (inserts)
    write_inserted_rows(out, statement);
  WRITE_LIST(out, " SET ", write, assignments, write_assignment)
  if (write->n_from)
    text_add(out, " FROM ");
  write_sources(out, write->from, write->n_from);
  write_clause(out, " WHERE ", write->where);
  WRITE_LIST(out, " RETURNING ", write, returning, write_result)
}

static void write_action(Text *out, const char *event, ForeignKey__Action action) {
  if (!action)
    return;
  text_add(out, event);
  write_words(out, ENUM_NAME(foreign_key__action, action));
}

// [FOREIGN KEY(columns)] REFERENCES table [(columns)] actions [DEFERRABLE INITIALLY DEFERRED]
static void write_foreign_key(Text *out, const Constraint *constraint) {
  const ForeignKey *foreign = constraint->foreign;
  if (constraint->n_key)
    text_add(out, " FOREIGN KEY");
  write_key(out, constraint->key, constraint->n_key);
  text_add(out, constraint->n_key ? ") REFERENCES " : " REFERENCES ");
  write_name(out, foreign->table);
  write_names(out, foreign->columns, foreign->n_columns);
  write_action(out, " ON DELETE", foreign->on_delete);
  write_action(out, " ON UPDATE", foreign->on_update);
  if (foreign->deferred)
    text_add(out, " DEFERRABLE INITIALLY DEFERRED");
}

// (PRIMARY KEY | UNIQUE | NOT NULL) [(key) | DESC] [ON CONFLICT action], and AUTOINCREMENT
static void write_key_constraint(Text *out, const Constraint *constraint) {
  const char *autoincrement = constraint->autoincrement ? " AUTOINCREMENT" : "";
  write_words(out, ENUM_NAME(constraint__kind, constraint->kind));
  write_key(out, constraint->key, constraint->n_key);
  if (constraint->n_key)
    text_format(out, "%s)", autoincrement);
  if (constraint->descending)
    text_add(out, " DESC");
  if (constraint->conflict)
    text_format(out, " ON CONFLICT %s", conflict_word(constraint->conflict));
  text_add(out, constraint->n_key ? "" : autoincrement);
}

void write_constraint(Text *out, const Constraint *constraint) {
  if (*constraint->name) {
    text_add(out, " CONSTRAINT ");
    write_name(out, constraint->name);
  }
  switch (constraint->kind) {
  case CONSTRAINT__KIND__CHECK: write_in_parentheses(out, " CHECK ", constraint->expr); break;
  case CONSTRAINT__KIND__REFERENCES: write_foreign_key(out, constraint); break;
  case CONSTRAINT__KIND__DEFAULT:
    if (operator_has(constraint->expr->op, OP_IS_CONSTANT | OP_READS_CLOCK))
      write_clause(out, " DEFAULT ", constraint->expr);
    else
      write_in_parentheses(out, " DEFAULT ", constraint->expr);
    break;
  case CONSTRAINT__KIND__COLLATE:
    text_add(out, " COLLATE");
    write_collation(out, constraint->collation, constraint->collation_name);
    break;
  case CONSTRAINT__KIND__GENERATED:
    write_in_parentheses(out, " AS ", constraint->expr);
    text_add(out, constraint->stored ? " STORED" : "");
    break;
  default: write_key_constraint(out, constraint); break;
  }
}

// name [type] constraint...
static void write_column(Text *out, const ColumnDef *column) {
  write_name(out, column->name);
  if (*column->type)
    text_add(out, " ");
  write_type(out, column->type);
  for (size_t i = 0; i < column->n_constraints; i++)
    write_constraint(out, column->constraints[i]);
}

// (columns, constraints) [WITHOUT ROWID] [, STRICT]
static void write_table(Text *out, const TableDef *table) {
  WRITE_LIST(out, "(", table, columns, write_column)
  for (size_t i = 0; i < table->n_constraints; i++) {
    text_add(out, ",");
    write_constraint(out, table->constraints[i]);
  }
  text_add(out, table->without_rowid ? ") WITHOUT ROWID" : ")");
  if (table->strict)
    text_add(out, table->without_rowid ? ", STRICT" : " STRICT");
}

// ON table(key) [WHERE]
static void write_index(Text *out, const IndexDef *index) {
  text_add(out, " ON ");
  write_name(out, index->table);
  write_key(out, index->key, index->n_key);
  text_add(out, ")");
  write_clause(out, " WHERE ", index->where);
}

// time event [OF columns] ON table [WHEN] BEGIN (statement;)... END
static void write_trigger(Text *out, const Statement *statement) {
  const TriggerDef *trigger = statement->trigger;
  write_words(out, ENUM_NAME(trigger_def__time, trigger->time));
  write_words(out, ENUM_NAME(trigger_def__event, trigger->event));
  WRITE_LIST(out, " OF ", statement, columns, write_name)
  text_add(out, " ON ");
  write_name(out, trigger->table);
  write_clause(out, " WHEN ", trigger->when);
  text_add(out, " BEGIN ");
  for (size_t i = 0; i < trigger->n_body; i++) {
    write_statement(out, trigger->body[i]);
    text_add(out, "; ");
  }
  text_add(out, "END");
}

// CREATE [TEMP | UNIQUE] kind [IF NOT EXISTS] name definition
static void write_create(Text *out, const Statement *statement) {
  text_add(out, statement->temporary ? "CREATE TEMP " : "CREATE ");
  if (statement->index && statement->index->unique)
    text_add(out, "UNIQUE ");
  text_add(out, verb_traits(statement->verb)->words);
  write_target(out, statement->conditional ? " IF NOT EXISTS " : " ", statement);
  if (statement->table) {
    write_table(out, statement->table);
  } else if (statement->index) {
    write_index(out, statement->index);
  } else if (statement->trigger) {
    write_trigger(out, statement);
  } else if (statement->select) {
    write_names(out, statement->columns, statement->n_columns);
    text_add(out, " AS ");
    write_select(out, statement->select);
  } else {
    DIALECT_KIND->spelling->write_own_statement(out, statement);
  }
}

// ALTER TABLE name words [column | definition] [[TO] name | [SET | DROP] constraint]
static void write_alter(Text *out, const Statement *statement) {
  const VerbTraits *verb = verb_traits(statement->verb);
  write_target(out, "ALTER TABLE ", statement);
  write_words(out, verb->words);
  if (statement->table || statement->n_columns)
    text_add(out, " ");
  if (statement->table)
    write_column(out, statement->table->columns[0]);
  else if (statement->n_columns)
    write_name(out, statement->columns[0]);
  if (verb->fields & USES_NEW_NAME) {
    text_add(out, statement->verb == VERB__DROP_CONSTRAINT ? " " : " TO ");
    write_name(out, statement->new_name);
  }
  text_add(out, statement->verb == VERB__SET_NOT_NULL    ? " SET"
                : statement->verb == VERB__DROP_NOT_NULL ? " DROP NOT NULL"
                                                         : "");
  if (statement->constraint)
    write_constraint(out, statement->constraint);
}

// The statements that are their verb's words, and perhaps a name.
static void write_simple(Text *out, const Statement *statement) {
  const VerbTraits *verb = verb_traits(statement->verb);
  if (verb->category == CATEGORY_DROP)
    text_add(out, "DROP ");
  text_add(out, verb->words);
  if (*statement->name || ((verb->fields & USES_NAME) && !verb->name_is_optional))
    write_target(out, statement->conditional ? " IF EXISTS " : " ", statement);
}

static void write_statement(Text *out, const Statement *statement) {
  if (own_syntax() && own_syntax()->write_statement(out, statement))
    return;
  switch (verb_traits(statement->verb)->category) {
  case CATEGORY_QUERY: write_select(out, statement->select); break;
  case CATEGORY_WRITE: write_write(out, statement); break;
  case CATEGORY_CREATE: write_create(out, statement); break;
  case CATEGORY_ALTER: write_alter(out, statement); break;
  case CATEGORY_DROP:
  case CATEGORY_TRANSACTION:
  case CATEGORY_UPKEEP: write_simple(out, statement); break;
  case CATEGORY_PRAGMA:
  case CATEGORY_ATTACHMENT:
  case CATEGORY_OPTION:
  case CATEGORY_SHELL: DIALECT_KIND->spelling->write_own_statement(out, statement); break;
  case CATEGORY_RAW: text_add(out, statement->raw); break;
  }
}

const char *print_statement(Arena *arena, const Statement *statement) {
  Text out = {.arena = arena};
  write_statement(&out, statement);
  return text_string(&out);
}

const char *print_parameter_command(Arena *arena, uint32_t number, const char *value) {
  Text out = {.arena = arena};
  DIALECT_KIND->spelling->write_binding(&out, number, value);
  return text_string(&out);
}

const char *print_parameters(Arena *arena, const Statement *statement) {
  Text out = {.arena = arena};
  FOR_EACH(command, statement->parameter_commands, statement->n_parameter_commands) {
    DIALECT_KIND->spelling->write_parameter_command(&out, *command);
  }
  for (size_t i = 0; i < statement->n_parameters; i++) {
    const Parameter *parameter = statement->parameters[i];
    if (parameter->value && !parameter->is_looked_up)
      text_format(
          &out, "%s\n",
          print_parameter_command(arena, parameter->number, print_expr(arena, parameter->value)));
  }
  return text_string(&out);
}

// The name by which the shell looks the parameter up, or NULL.
static const char *looked_up_name(const Statement *statement, Token token) {
  FOR_EACH(parameter, statement->parameters, statement->n_parameters) {
    Token name = lex_token((*parameter)->name);
    if ((*parameter)->is_looked_up && *token.text == '?' &&
        strtoul(token.text + 1, NULL, 10) == (*parameter)->number && name.kind == TOKEN_PARAMETER &&
        !name.text[name.length])
      return name.text;
  }
  return NULL;
}

static void write_with_parameter_names(Text *out, const Statement *statement) {
  for (Token token = lex_token(print_statement(out->arena, statement)); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    const char *name = token.kind == TOKEN_PARAMETER ? looked_up_name(statement, token) : NULL;
    text_add_bytes(out, name ? name : token.text, name ? strlen(name) : token.length);
  }
}

const char *print_case(Arena *arena, const Case *script) {
  Text out = {.arena = arena};
  for (size_t i = 0; i < script->n_statements; i++) {
    text_add(&out, print_parameters(arena, script->statements[i]));
    if (script->statements[i]->n_parameters)
      write_with_parameter_names(&out, script->statements[i]);
    else
      text_add(&out, print_statement(arena, script->statements[i]));
    text_add(&out, is_shell_command(script->statements[i]->verb) ? "\n" : ";\n");
  }
  return text_string(&out);
}
