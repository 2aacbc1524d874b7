// The statements that PostgreSQL spells otherwise than SQLite, or that only it has.
#include "grammar/dialects/postgres/syntax/rules.h"

#include <string.h>

static void write_string(Text *out, const char *prefix, const char *text) {
  text_add(out, prefix);
  write_quoted(out, '\'', text, strlen(text));
}

// ---- The schema ----

static void write_key_term(Text *out, const Expr *term) {
  bool is_column = without_collate(term)->op == OP__COLUMN;
  write_clause(out, is_column ? "" : "(", term);
  text_add(out, is_column ? "" : ")");
}

static void write_index_term(Text *out, const Ordering *term) {
  write_key_term(out, term->expr);
  text_add(out, term->descending ? " DESC" : "");
  if (term->nulls)
    write_words(out, ENUM_NAME(ordering__nulls, term->nulls));
}

static void write_index(Text *out, const IndexDef *index) {
  text_add(out, " ON ");
  write_name(out, index->table);
  if (*index->method) {
    text_add(out, " USING ");
    write_name(out, index->method);
  }
  WRITE_LIST(out, "(", index, key, write_index_term)
  text_add(out, index->n_included ? ") INCLUDE " : ")");
  write_names(out, index->included, index->n_included);
  write_clause(out, " WHERE ", index->where);
}

static void write_column(Text *out, const ColumnDef *column) {
  write_name(out, column->name);
  text_add(out, " ");
  write_postgres_type(out, column->type);
  FOR_EACH(constraint, column->constraints, column->n_constraints) {
    text_add(out, (*constraint)->kind == CONSTRAINT__KIND__GENERATED ? " GENERATED ALWAYS" : "");
    write_constraint(out, *constraint);
  }
}

static void write_bound(Text *out, const PartitionBound *bound) {
  text_add(out, " PARTITION OF ");
  write_name(out, bound->parent);
  WRITE_LIST(out, " FOR VALUES IN (", bound, values, write_expr)
  WRITE_LIST(out, " FOR VALUES FROM (", bound, lower, write_expr)
  WRITE_LIST(out, ") TO (", bound, upper, write_expr)
  if (bound->modulus)
    text_format(out, " FOR VALUES WITH (MODULUS %u, REMAINDER %u", bound->modulus,
                bound->remainder);
  text_add(out, bound->n_values || bound->n_lower || bound->modulus ? ")" : " DEFAULT");
}

static void write_table(Text *out, const TableDef *table) {
  WRITE_LIST(out, "(", table, columns, write_column)
  FOR_EACH(constraint, table->constraints, table->n_constraints) {
    text_add(out, ",");
    write_constraint(out, *constraint);
  }
  if (table->bound)
    write_bound(out, table->bound);
  else
    text_add(out, ")");
  if (!table->partitioning)
    return;
  text_format(out, " PARTITION BY %s",
              ENUM_NAME(partitioning__strategy, table->partitioning->strategy));
  WRITE_LIST(out, " (", table->partitioning, key, write_key_term)
  text_add(out, ")");
}

static void write_create(Text *out, const Statement *create) {
  text_add(out, create->temporary                        ? "CREATE TEMP "
                : create->index && create->index->unique ? "CREATE UNIQUE "
                                                         : "CREATE ");
  text_add(out, verb_traits(create->verb)->words);
  text_add(out, create->conditional ? " IF NOT EXISTS " : " ");
  write_qualified_name(out, create->schema, create->name);
  if (create->index)
    write_index(out, create->index);
  else
    write_table(out, create->table);
}

// ---- MERGE ----

static void write_assigned_column(Text *out, const Assignment *assignment) {
  write_name(out, assignment->columns[0]);
}

static void write_assigned_value(Text *out, const Assignment *assignment) {
  write_expr(out, assignment->value);
}

static void write_merge_action(Text *out, const MergeAction *action) {
  text_add(out, action->is_unmatched ? " WHEN NOT MATCHED" : " WHEN MATCHED");
  write_clause(out, " AND ", action->condition);
  if (!action->n_assignments) {
    text_add(out, action->deletes ? " THEN DELETE" : " THEN DO NOTHING");
  } else if (action->is_unmatched) {
    WRITE_LIST(out, " THEN INSERT (", action, assignments, write_assigned_column)
    WRITE_LIST(out, ") VALUES (", action, assignments, write_assigned_value)
    text_add(out, ")");
  } else {
    WRITE_LIST(out, " THEN UPDATE SET ", action, assignments, write_assignment)
  }
}

static void write_merge(Text *out, const Statement *merge) {
  const Write *write = merge->write;
  write_with(out, write->with);
  text_add(out, "MERGE INTO ");
  write_qualified_name(out, merge->schema, merge->name);
  write_alias_and_index(out, write->alias, "", false);
  text_add(out, " USING ");
  write_joined_sources(out, write->from, write->n_from);
  write_clause(out, " ON ", write->where);
  FOR_EACH(action, write->merge_actions, write->n_merge_actions) {
    write_merge_action(out, *action);
  }
}

static void write_option(Text *out, const Statement *statement) {
  text_format(out, "%s ", verb_traits(statement->verb)->words);
  write_name(out, statement->name);
  bool is_collation = statement->verb == VERB__CREATE_COLLATION;
  write_string(out, is_collation ? " (provider = icu, locale = " : " = ", statement->new_name);
  text_add(out, is_collation ? ", deterministic = false)" : "");
}

bool write_postgres_statement(Text *out, const Statement *statement) {
  if (statement->verb == VERB__CREATE_TABLE || statement->verb == VERB__CREATE_INDEX)
    write_create(out, statement);
  else if (statement->write && statement->write->n_merge_actions)
    write_merge(out, statement);
  else if (verb_traits(statement->verb)->category == CATEGORY_OPTION)
    write_option(out, statement);
  else
    return false;
  return true;
}
