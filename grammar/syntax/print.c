// Statements.
#include "grammar/syntax/print_parts.h"
#include "grammar/tree/nodes.h"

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
static void write_assignment(Text *out, const Assignment *assignment) {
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
  text_add(out, upsert->n_target ? ")" : "");
  write_clause(out, " WHERE ", upsert->target_where);
  text_add(out, upsert->n_assignments ? " DO UPDATE SET " : " DO NOTHING");
  WRITE_LIST(out, upsert, assignments, write_assignment)
  write_clause(out, " WHERE ", upsert->where);
}

// [(columns)] (select | DEFAULT VALUES) upsert...
static void write_inserted_rows(Text *out, const Statement *statement) {
  write_names(out, statement->columns, statement->n_columns);
  text_add(out, statement->select ? " " : " DEFAULT VALUES");
  if (statement->select)
    write_select(out, statement->select);
  for (size_t i = 0; i < statement->write->n_upserts; i++)
    write_upsert(out, statement->write->upserts[i]);
}

// [WITH] verb [OR action] target (rows | SET ... [FROM] [WHERE] | [WHERE]) [RETURNING]
static void write_write(Text *out, const Statement *statement) {
  const Write *write = statement->write;
  write_with(out, write->with);
  text_add(out, ENUM_NAME(verb, statement->verb));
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
  text_add(out, write->n_assignments ? " SET " : "");
  WRITE_LIST(out, write, assignments, write_assignment)
  text_add(out, write->n_from ? " FROM " : "");
  write_sources(out, write->from, write->n_from);
  write_clause(out, " WHERE ", write->where);
  text_add(out, write->n_returning ? " RETURNING " : "");
  WRITE_LIST(out, write, returning, write_result)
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
  text_add(out, constraint->n_key ? " FOREIGN KEY" : "");
  write_key(out, constraint->key, constraint->n_key);
  text_add(out, constraint->n_key ? ") REFERENCES " : " REFERENCES ");
  write_name(out, foreign->table);
  write_names(out, foreign->columns, foreign->n_columns);
  write_action(out, " ON DELETE", foreign->on_delete);
  write_action(out, " ON UPDATE", foreign->on_update);
  text_add(out, foreign->deferred ? " DEFERRABLE INITIALLY DEFERRED" : "");
}

// (PRIMARY KEY | UNIQUE | NOT NULL) [(key) | DESC] [ON CONFLICT action], and AUTOINCREMENT
static void write_key_constraint(Text *out, const Constraint *constraint) {
  const char *autoincrement = constraint->autoincrement ? " AUTOINCREMENT" : "";
  write_words(out, ENUM_NAME(constraint__kind, constraint->kind));
  write_key(out, constraint->key, constraint->n_key);
  if (constraint->n_key)
    text_format(out, "%s)", autoincrement);
  text_add(out, constraint->descending ? " DESC" : "");
  if (constraint->conflict)
    text_format(out, " ON CONFLICT %s", conflict_word(constraint->conflict));
  text_add(out, constraint->n_key ? "" : autoincrement);
}

// With a space before it.
static void write_constraint(Text *out, const Constraint *constraint) {
  if (*constraint->name) {
    text_add(out, " CONSTRAINT ");
    write_name(out, constraint->name);
  }
  switch (constraint->kind) {
  case CONSTRAINT__KIND__CHECK: write_in_parentheses(out, " CHECK ", constraint->expr); break;
  case CONSTRAINT__KIND__REFERENCES: write_foreign_key(out, constraint); break;
  case CONSTRAINT__KIND__DEFAULT:
    if (constraint->expr->op <= OP__CURRENT_TIMESTAMP)
      write_clause(out, " DEFAULT ", constraint->expr);
    else
      write_in_parentheses(out, " DEFAULT ", constraint->expr);
    break;
  case CONSTRAINT__KIND__COLLATE:
    text_format(out, " COLLATE %s", ENUM_NAME(collation, constraint->collation));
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
  text_add(out, *column->type ? " " : "");
  write_type(out, column->type);
  for (size_t i = 0; i < column->n_constraints; i++)
    write_constraint(out, column->constraints[i]);
}

// (columns, constraints) [WITHOUT ROWID] [, STRICT]
static void write_table(Text *out, const TableDef *table) {
  text_add(out, "(");
  WRITE_LIST(out, table, columns, write_column)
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
  text_add(out, statement->n_columns ? " OF " : "");
  WRITE_LIST(out, statement, columns, write_name)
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
static void write_create(Text *out, const Statement *statement, const char *kind) {
  text_add(out, statement->temporary ? "CREATE TEMP " : "CREATE ");
  text_add(out, statement->index && statement->index->unique ? "UNIQUE " : "");
  text_add(out, kind);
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
    text_format(out, " USING %s", ENUM_NAME(module, statement->module));
    write_names(out, statement->columns, statement->n_columns);
  }
}

// ALTER TABLE name (RENAME TO | RENAME COLUMN | ADD COLUMN | DROP COLUMN) ...
static void write_alter(Text *out, const Statement *statement) {
  write_target(out, "ALTER TABLE ", statement);
  if (statement->verb == VERB__RENAME_TABLE) {
    text_add(out, " RENAME");
  } else {
    write_words(out, ENUM_NAME(verb, statement->verb));
    text_add(out, " ");
    if (statement->table)
      write_column(out, statement->table->columns[0]);
    else
      write_name(out, statement->columns[0]);
  }
  if (statement->verb == VERB__RENAME_TABLE || statement->verb == VERB__RENAME_COLUMN) {
    text_add(out, " TO ");
    write_name(out, statement->new_name);
  }
}

static void write_pragma(Text *out, const Statement *statement) {
  static const char *const encodings[] = {"UTF-8", "UTF-16le", "UTF-16be"};
  text_format(out, "PRAGMA %s", ENUM_NAME(pragma_id, statement->pragma));
  if (statement->pragma == PRAGMA_ID__encoding)
    text_format(out, " = '%s'", encodings[statement->setting]);
  else if (statement->pragma < PRAGMA_ID__optimize)
    text_format(out, " = %d", statement->setting);
}

// The statements that are their verb's words, and perhaps a name.
static void write_simple(Text *out, const Statement *statement) {
  Text words = {.arena = out->arena};
  write_words(&words, ENUM_NAME(verb, statement->verb));
  text_add(out, text_string(&words) + 1);
  Verb verb = statement->verb;
  bool needs_name =
      (verb >= VERB__DROP_TABLE && verb <= VERB__DROP_TRIGGER) || verb >= VERB__SAVEPOINT;
  if (needs_name || *statement->name)
    write_target(out, statement->conditional ? " IF EXISTS " : " ", statement);
}

static void write_statement(Text *out, const Statement *statement) {
  switch (statement->verb) {
  case VERB__SELECT: write_select(out, statement->select); break;
  case VERB__INSERT:
  case VERB__UPDATE:
  case VERB__DELETE: write_write(out, statement); break;
  case VERB__CREATE_TABLE:
  case VERB__CREATE_TABLE_AS: write_create(out, statement, "TABLE"); break;
  case VERB__CREATE_VIRTUAL_TABLE: write_create(out, statement, "VIRTUAL TABLE"); break;
  case VERB__CREATE_INDEX: write_create(out, statement, "INDEX"); break;
  case VERB__CREATE_VIEW: write_create(out, statement, "VIEW"); break;
  case VERB__CREATE_TRIGGER: write_create(out, statement, "TRIGGER"); break;
  case VERB__RENAME_TABLE:
  case VERB__RENAME_COLUMN:
  case VERB__ADD_COLUMN:
  case VERB__DROP_COLUMN: write_alter(out, statement); break;
  case VERB__PRAGMA: write_pragma(out, statement); break;
  case VERB__RAW: text_add(out, statement->raw); break;
  default: write_simple(out, statement); break;
  }
}

const char *print_statement(Arena *arena, const Statement *statement) {
  Text out = {.arena = arena};
  write_statement(&out, statement);
  return text_string(&out);
}

const char *print_case(Arena *arena, const Case *script) {
  Text out = {.arena = arena};
  for (size_t i = 0; i < script->n_statements; i++) {
    write_statement(&out, script->statements[i]);
    text_add(&out, ";\n");
  }
  return text_string(&out);
}
