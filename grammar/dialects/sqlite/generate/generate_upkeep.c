// What changes the schema, the file or the transaction, and not one table's rows.
#include "grammar/dialects/sqlite/dialect_parts.h"
#include "grammar/dialects/sqlite/generate/productions.h"

// ---- Settings, files and schemas ----

Statement *generate_pragma(Generator *g, Choice choice) {
  const AlternativeRow *chosen = &ALTERNATIVES[choose(g, choice)];
  Statement *pragma = statement_of(g->arena, VERB__PRAGMA, "");
  pragma->pragma = (PragmaId)chosen->value;
  pragma->setting = chosen->setting;
  return pragma;
}

static Statement *generate_first_open(Generator *g) {
  static const struct {
    Alternative chance;
    char *option;
  } properties[] = {{DISK_LACKS_PSOW, "psow=0"},
                    {DISK_READS_WHOLE_PAGES, "subpage_read=0"},
                    {DISK_LACKS_MAPS, "mmap=0"},
                    {DISK_APPENDS_SAFELY, "safe_append=1"},
                    {DISK_IS_SEQUENTIAL, "sequential=1"}};
  Statement *open = statement_of(g->arena, VERB__OPEN, "");
  open->new_name = FUZZED_FILE;
  if (!chance(g, UNUSUAL_DISK))
    return open;
  FOR_EACH(property, properties, COUNT_OF(properties)) {
    if (chance(g, property->chance))
      APPEND(g->arena, open, options, property->option);
  }
  if (chance(g, UNUSUAL_SECTORS))
    APPEND(g->arena, open, options, (char *)choose_text(g, WHICH_SECTOR_SIZE));
  return open;
}

// A case keeps to one disk.
static Statement *generate_open(Generator *g) {
  FOR_EACH(statement, g->script->statements, g->script->n_statements) {
    if ((*statement)->verb == VERB__OPEN) {
      Statement *again = tree_clone(g->arena, *statement);
      set_checked(g, again, false);
      return again;
    }
  }
  return generate_first_open(g);
}

// A map lasts only as long as its connection.
static void emit_map_size(Generator *g) {
  if (chance(g, MAPPED_FILE))
    emit(g, generate_pragma(g, WHICH_MAP_SIZE));
}

// The first two count only before anything is written, and the journal mode writes.
void emit_storage(Generator *g) {
  static const Choice settings[] = {WHICH_PAGE_SIZE, WHICH_AUTO_VACUUM, WHICH_JOURNAL_MODE,
                                    WHICH_CACHE_SIZE};
  emit(g, generate_open(g));
  FOR_EACH(setting, settings, COUNT_OF(settings)) {
    if (chance(g, STORAGE_SETTING))
      emit(g, generate_pragma(g, *setting));
  }
  emit_map_size(g);
}

Statement *generate_attach(Generator *g) {
  return statement_of(g->arena, VERB__ATTACH, has_schema(&g->catalog, "aux") ? "aux2" : "aux");
}

void emit_file_event(Generator *g) {
  Alternative event = choose(g, WHICH_FILE_EVENT);
  if (event != REOPEN_THE_FILE) {
    emit_as_checked(g, generate_pragma(g, (Choice)ALTERNATIVES[event].value));
    return;
  }
  emit_as_checked(g, generate_open(g));
  emit_map_size(g);
}

// ---- ALTER and DROP ----

static Constraint *generate_added_constraint(Generator *g, const Object *table, Verb verb) {
  if (verb != VERB__ADD_CHECK)
    return generate_constraint(g, CONSTRAINT__KIND__NOT_NULL);
  Sight sight = schema_sight(g, table, table->columns);
  Constraint *check = constraint_of(g->arena, CONSTRAINT__KIND__CHECK);
  check->name = CONSTRAINT_NAME;
  check->expr = generate_predicate(g, &sight, 0);
  return check;
}

static Statement *generate_alter(Generator *g, Verb verb) {
  const Object *table = some_object(g, OBJECT_TABLE);
  if (!table)
    return NULL;
  size_t count = table->columns.n_items;
  Statement *alter = statement_on(g, verb, table);
  alter->new_name = verb == VERB__RENAME_TABLE      ? fresh_name(g, "t")
                    : verb == VERB__DROP_CONSTRAINT ? CONSTRAINT_NAME
                                                    : column_name_at(g, count);
  if (verb == VERB__RENAME_COLUMN && chance(g, COLUMN_NAMED_AS_A_KEYWORD))
    alter->new_name = (char *)choose_text(g, WHICH_KEYWORD_FOR_COLUMN);
  APPEND(g->arena, alter, columns, table->columns.items[below(g, count)].name);
  alter->constraint = generate_added_constraint(g, table, verb);
  alter->table = NODE(g->arena, table_def);
  alter->table->strict = table->definition->table->strict;
  APPEND(g->arena, alter->table, columns, generate_column(g, alter->table, count));
  return alter;
}

// The rows that are there already do not store it, so it has to come from the default.
void emit_added_column(Generator *g, const Object *table) {
  Statement *alter = statement_on(g, VERB__ADD_COLUMN, table);
  alter->table = NODE(g->arena, table_def);
  alter->table->strict = table->definition->table->strict;
  ColumnDef *column = NODE(g->arena, column_def);
  column->name = column_name_at(g, table->columns.n_items);
  column->type = (char *)choose_text(g, alter->table->strict ? WHICH_STRICT_TYPE : WHICH_TYPE);
  Constraint *value = constraint_of(g->arena, CONSTRAINT__KIND__DEFAULT);
  value->expr = generate_value(g, affinity_of_declared_type(column->type));
  APPEND(g->arena, column, constraints, value);
  APPEND(g->arena, alter->table, columns, column);
  emit(g, alter);
  remember_sample(g, (Sample){table->name, column->name, value->expr});
}

// The last table is not dropped: the rest of the case would have nothing to do.
static Statement *generate_drop(Generator *g, Verb verb) {
  const Object *object = some_object(g, kind_dropped_by(verb));
  if (!object || object == some_object(g, OBJECT_TABLE))
    return NULL;
  Statement *drop = statement_on(g, verb, object);
  drop->conditional = chance(g, DROP_IF_EXISTS);
  return drop;
}

// ---- Transactions ----

// Savepoints nest, and two names let a statement reach past the innermost.
static Statement *control_of(Generator *g, Verb verb) {
  bool has_inner = catalog_has_savepoint(&g->catalog, "q");
  bool is_inner = verb == VERB__SAVEPOINT ? catalog_has_savepoint(&g->catalog, "p")
                                          : has_inner && chance(g, INNER_SAVEPOINT);
  return statement_of(g->arena, verb, is_inner ? "q" : "p");
}

Statement *generate_control(Generator *g) {
  if (!catalog_in_transaction(&g->catalog))
    return control_of(g, VERB__BEGIN);
  Verb verb = (Verb)choose_value(g, WHICH_CONTROL);
  bool needs_savepoint = verb == VERB__RELEASE || verb == VERB__ROLLBACK_TO;
  return control_of(g, needs_savepoint && !catalog_has_savepoint(&g->catalog, "p") ? VERB__SAVEPOINT
                                                                                   : verb);
}

static void emit_some_work(Generator *g) {
  switch (choose(g, WHICH_SAVED_WORK)) {
  case SAVED_WRITE: emit(g, generate_write(g, NULL)); break;
  case SAVED_TABLE: emit_table(g); break;
  case SAVED_UPKEEP: emit(g, generate_upkeep(g)); break;
  default: break;
  }
}

// A check of a write sets a savepoint of its own, so only the ends are checked.
void emit_savepoints(Generator *g) {
  emit(g, control_of(g, VERB__BEGIN));
  for (size_t depth = 1 + below(g, 2); depth; depth--) {
    emit_some_work(g);
    emit(g, control_of(g, VERB__SAVEPOINT));
  }
  for (size_t left = 2; left && catalog_has_savepoint(&g->catalog, "p"); left--) {
    emit_some_work(g);
    emit_as_checked(
        g, control_of(g, chance(g, SAVEPOINT_IS_KEPT) ? VERB__RELEASE : VERB__ROLLBACK_TO));
  }
  emit_as_checked(g, control_of(g, VERB__COMMIT));
}

// ---- A second connection ----

bool has_switched(const Generator *g) {
  FOR_EACH(statement, g->script->statements, g->script->n_statements) {
    if ((*statement)->verb == VERB__USE_CONNECTION)
      return true;
  }
  return false;
}

// The scan starts a snapshot, or shows what one has.
void emit_other_connection(Generator *g) {
  bool is_new = !has_switched(g);
  Statement *command = statement_of(g->arena, VERB__USE_CONNECTION, "");
  command->setting = !g->catalog.connection;
  emit(g, command);
  if (is_new) {
    emit(g, generate_open(g));
    emit_map_size(g);
  }
  if (!catalog_in_transaction(&g->catalog) && chance(g, BEGIN_AFTER_SWITCHING))
    emit(g, control_of(g, VERB__BEGIN));
  else if (catalog_in_transaction(&g->catalog) && chance(g, END_AFTER_SWITCHING))
    emit_as_checked(g, control_of(g, VERB__COMMIT));
  const Object *table = some_table(g);
  if (!table || !chance(g, SCAN_AFTER_SWITCHING))
    return;
  Statement *scan = statement_of(g->arena, VERB__SELECT, "");
  scan->select = select_all_from(g->arena, source_of_table(g->arena, &g->catalog, table));
  emit_as_checked(g, scan);
}

// ---- Any of these ----

static Statement *generate_upkeep_of(Generator *g, Verb verb) {
  switch (verb_traits(verb)->category) {
  case CATEGORY_ALTER: return generate_alter(g, verb);
  case CATEGORY_DROP: return generate_drop(g, verb);
  case CATEGORY_TRANSACTION: return control_of(g, verb);
  case CATEGORY_PRAGMA: return generate_pragma(g, WHICH_UPKEEP_PRAGMA);
  default: return statement_of(g->arena, verb, verb == VERB__DETACH ? "aux" : "");
  }
}

Statement *generate_upkeep(Generator *g) {
  Statement *statement = catalog_in_transaction(&g->catalog) && chance(g, TRANSACTION_CONTROL)
                             ? generate_control(g)
                             : generate_upkeep_of(g, (Verb)choose_value(g, WHICH_UPKEEP));
  if (statement)
    set_checked(g, statement, true);
  return statement;
}
