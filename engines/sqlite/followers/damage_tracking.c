// Keeps the record of damage (damage.h) up to date as a script runs.
#include "engines/sqlite/followers/damage.h"
#include "engines/sqlite/followers/files.h"
#include "engines/sqlite/followers/pragmas.h"
#include "grammar/dialects/sqlite/modules.h"
#include "grammar/syntax/lex.h"
#include "harness/subject/state.h"
#include "harness/subject/table_use.h"

#include <string.h>

typedef struct {
  Damage damage;
  int connection;
  // Those of each idle connection.
  UnsafePragmas as_left[MOST_CONNECTIONS];
  // The rows of the schema, if the statement under test may edit them. Otherwise NULL.
  const Rows *schema_before;
} Tracking;

static Tracking *tracking_of(const Subject *subject) {
  return follower_state(subject->progress->state, &DAMAGE_FOLLOWER);
}

Damage *damage_of(const Subject *subject) {
  return &tracking_of(subject)->damage;
}

void distrust_table(const Subject *subject, const char *name) {
  add_name(subject->progress->state->arena, &damage_of(subject)->tables.names, name);
}

// ---- Settings ----

// The first value of the answer, or NULL in SQL's sense.
static Value ask(const Subject *subject, const char *sql) {
  Rows rows = state_ask(subject->progress->state, subject->progress->arena, sql).rows;
  return rows.count ? rows.values[0] : (Value){VALUE_NULL};
}

static bool has_journal_mode(const Subject *subject, const char *schema, const char *wanted) {
  Value mode = ask(subject, arena_format(subject->arena, "PRAGMA %s.journal_mode", schema));
  return mode.type == VALUE_TEXT && same_name(mode.bytes, wanted);
}

static bool is_like(const void *node) {
  const Expr *expr = node;
  return IS_NODE(node, expr) &&
         (expr->op == OP__LIKE || (expr->op == OP__CALL && expr->fn == FN__like));
}

// What was indexed, stored or checked under the old LIKE is not computed again. And a LIKE that the
// pragma has defined, even to mean the same, is not allowed in a schema when that is next read.
static void note_tables_with_like(const Subject *subject, bool has_changed) {
  Damage *damage = damage_of(subject);
  FOR_EACH_OBJECT(object, subject->catalog) {
    bool uses_like = (object->kind == OBJECT_TABLE || object->kind == OBJECT_INDEX) &&
                     tree_any(object->definition, is_like);
    if (uses_like && has_changed)
      distrust_table(subject, object->kind == OBJECT_INDEX ? object->owner : object->name);
    bool may_use_like =
        uses_like || object->kind == OBJECT_UNKNOWN || object->kind == OBJECT_OPAQUE_PART;
    damage->schema_cannot_reload |= may_use_like;
    damage->may_be_corrupt |= may_use_like && has_changed;
  }
}

static void note_new_like(const Subject *subject) {
  Damage *damage = damage_of(subject);
  bool like_has_case = !ask(subject, "SELECT 'a' LIKE 'A'").integer;
  note_tables_with_like(subject, like_has_case != damage->pragmas.like_has_case);
  damage->pragmas.like_has_case = like_has_case;
  damage->pragmas.has_redefined_like = true;
}

static void note_new_journal_mode(const Subject *subject, Damage *damage) {
  damage->pragmas.lacks_journal =
      has_journal_mode(subject, "main", "off") || has_journal_mode(subject, "temp", "off");
  damage->has_given_up_durability |=
      subject->catalog->file &&
      (has_journal_mode(subject, "main", "off") || has_journal_mode(subject, "main", "memory"));
}

static void note_pragmas(const Subject *subject, Damage *damage) {
  enum { LEAST_DEFAULT_PAGE_LIMIT = 1073741823, SYNCHRONOUS_FULL = 2 };
  UnsafePragmas *pragmas = &damage->pragmas;
  if (sets_pragma(subject, "journal_mode"))
    note_new_journal_mode(subject, damage);
  if (sets_pragma(subject, "synchronous"))
    damage->has_given_up_durability |=
        ask(subject, "PRAGMA synchronous").integer < SYNCHRONOUS_FULL;
  if (sets_pragma(subject, "case_sensitive_like"))
    note_new_like(subject);
  if (sets_pragma(subject, "ignore_check_constraints"))
    pragmas->ignores_checks = ask(subject, "PRAGMA ignore_check_constraints").integer;
  if (sets_pragma(subject, "writable_schema"))
    pragmas->can_write_schema = ask(subject, "PRAGMA writable_schema").integer;
  if (sets_pragma(subject, "legacy_alter_table"))
    pragmas->alters_as_of_old = ask(subject, "PRAGMA legacy_alter_table").integer;
  damage->has_changed_naming |= pragmas->can_write_schema || pragmas->alters_as_of_old ||
                                sets_pragma(subject, "trusted_schema") ||
                                sets_pragma(subject, "full_column_names") ||
                                sets_pragma(subject, "short_column_names");
  if (sets_pragma(subject, "max_page_count"))
    pragmas->has_page_limit |=
        ask(subject, "PRAGMA max_page_count").integer < LEAST_DEFAULT_PAGE_LIMIT;
}

// Each connection has its own settings, and .open makes a new one.
static void follow_shell_command(const Subject *subject) {
  Tracking *tracking = tracking_of(subject);
  const Statement *command = subject->statement;
  UnsafePragmas *pragmas = &tracking->damage.pragmas;
  if (command->verb == VERB__CLOSE_CONNECTION) {
    tracking->as_left[command->setting] = (UnsafePragmas){0};
    return;
  }
  UnsafePragmas next = {0};
  if (command->verb != VERB__OPEN) {
    tracking->as_left[tracking->connection] = *pragmas;
    tracking->connection = command->setting;
    next = tracking->as_left[tracking->connection];
  }
  if (pragmas->like_has_case != next.like_has_case)
    note_tables_with_like(subject, true);
  *pragmas = next;
}

// ---- A schema edited by hand ----

enum { TABLE_NAME, ROOT_PAGE };

static bool may_write_rows(const Subject *subject) {
  static const char *const verbs[] = {"INSERT", "REPLACE", "UPDATE", "DELETE", "WITH", NULL};
  Verb verb = subject->statement->verb;
  return verb == VERB__RAW ? starts_with_keyword(subject->sql, verbs) : is_write(verb);
}

static Rows read_schema(const Subject *subject) {
  return state_ask(subject->progress->state, subject->progress->arena,
                   "SELECT tbl_name, rootpage, name, sql FROM sqlite_master UNION ALL "
                   "SELECT tbl_name, rootpage, name, sql FROM sqlite_temp_master")
      .rows;
}

static const Rows *schema_to_be_edited(const Subject *subject) {
  if (!damage_of(subject)->pragmas.can_write_schema || !may_write_rows(subject))
    return NULL;
  Strings written = tables_written(subject);
  if (!has_name(written, "sqlite_master") && !has_name(written, "sqlite_temp_master"))
    return NULL;
  Rows schema = read_schema(subject);
  return arena_copy(subject->progress->arena, &schema, sizeof schema);
}

static void note_tables_of(const Subject *subject, const Rows *schema_rows) {
  for (size_t i = 0; i < schema_rows->count; i++) {
    const Value *row = rows_at(schema_rows, i);
    if (row[TABLE_NAME].type == VALUE_TEXT)
      distrust_table(subject, row[TABLE_NAME].bytes);
  }
}

// The set of pages in use changes with the root pages, and two objects may come to share some.
static bool moves_root_pages(const Rows *added, const Rows *removed) {
  for (size_t i = 0; i < added->count; i++) {
    const Value *page = &rows_at(added, i)[ROOT_PAGE];
    bool is_new = page->type != VALUE_NULL && (page->type != VALUE_INTEGER || page->integer != 0);
    for (size_t j = 0; is_new && j < removed->count; j++)
      is_new = value_compare(page, &rows_at(removed, j)[ROOT_PAGE], COLLATION__BINARY) != 0;
    if (is_new)
      return true;
  }
  return false;
}

// A row that is only added and has no pages, as .dump writes for a virtual table, damages nothing.
static void note_schema_edit(const Subject *subject, const Rows *before) {
  Damage *damage = damage_of(subject);
  Rows after = read_schema(subject);
  Rows added = rows_minus(subject->arena, &after, before);
  Rows removed = rows_minus(subject->arena, before, &after);
  note_tables_of(subject, &added);
  note_tables_of(subject, &removed);
  damage->has_edited_schema |= added.count || removed.count;
  damage->tables.includes_all |= moves_root_pages(&added, &removed);
  damage->may_be_corrupt |= removed.count || damage->tables.includes_all;
}

// SQLite then reads and writes it as its own. Only writable_schema lets it be made.
static bool forges_internal_table(const Statement *statement) {
  return verb_traits(statement->verb)->creates_table &&
         strncasecmp(statement->name, "sqlite_", strlen("sqlite_")) == 0;
}

// The old ALTER leaves views as they are written, where the catalog follows the new name.
static void forget_views(State *state) {
  const Catalog before = state->catalog;
  FOR_EACH_OBJECT(object, &before) {
    if (object->kind == OBJECT_VIEW)
      catalog_forget(&state->catalog, state->arena, object->name);
  }
}

// ---- Shadow tables edited by hand ----

// What a virtual table holds is undefined once something else has changed the tables behind it.
static void note_shadow_edit(const Subject *subject, const char *table) {
  const Object *owner = internal_table_owner(subject->catalog, table);
  if (owner)
    distrust_table(subject, owner->name);
}

// A module writes and makes its own tables too, but only for a statement that uses its virtual
// table.
static void note_edits_by_others(const Subject *subject, Strings tables) {
  FOR_EACH(table, tables.items, tables.n_items) {
    const Object *owner = internal_table_owner(subject->catalog, *table);
    if (owner && !has_name(subject->progress->effects.used, owner->name))
      distrust_table(subject, owner->name);
  }
}

// A write that fails may keep some of its rows.
static void note_shadow_edits(const Subject *subject, Status status) {
  const Progress *progress = subject->progress;
  const Statement *statement = subject->statement;
  Verb verb = statement->verb;
  if (is_write(verb) ? status == STATUS_OK || progress->has_written
                     : status == STATUS_OK && (is_alter(verb) || verb == VERB__DROP_TABLE))
    note_shadow_edit(subject, statement->name);
  if (status == STATUS_OK)
    note_edits_by_others(subject, progress->effects.touched);
  if (!progress->has_written || !progress->effects.written.n_items)
    return;
  note_edits_by_others(subject, progress->effects.written);
  Strings written = tables_written(subject);
  FOR_EACH(table, written.items, written.n_items) {
    note_shadow_edit(subject, *table);
  }
}

// ---- Damage that is there already ----

static void follow_rename(const Subject *subject) {
  Damage *damage = damage_of(subject);
  if (has_name(damage->tables.names, subject->statement->name))
    distrust_table(subject, subject->statement->new_name);
}

// A rollback could bring the table back, and the name may stand for one in another file as well.
static void follow_drop(const Subject *subject) {
  Damage *damage = damage_of(subject);
  if (!in_transaction(subject) && !files_of(subject)->n_committed &&
      !files_of(subject)->has_attached && !damage->has_edited_schema &&
      !catalog_relation(subject->catalog, subject->statement->name))
    remove_name(&damage->tables.names, subject->statement->name);
}

// One such as fts5vocab gives what it reads in another table.
static void spread_to_virtual_tables(const Subject *subject) {
  Damage *damage = damage_of(subject);
  for (size_t i = 0; i < damage->tables.names.n_items; i++) {
    FOR_EACH_OBJECT(table, subject->catalog) {
      if (arguments_name(subject->arena, table, damage->tables.names.items[i]))
        distrust_table(subject, table->name);
    }
  }
}

// ---- Each statement ----

// Without a journal, what ROLLBACK or a failed write leaves behind is undefined.
static void note_undo_without_journal(const Subject *subject, Status status) {
  Damage *damage = damage_of(subject);
  bool failed_midway = status != STATUS_OK && !did_not_compile(status) && may_write_rows(subject);
  bool rolled_back = status == STATUS_OK &&
                     starts_with_keyword(subject->sql, (const char *const[]){"ROLLBACK", NULL});
  Strings written = failed_midway ? tables_written(subject) : (Strings){0};
  FOR_EACH(table, written.items, written.n_items) {
    distrust_table(subject, *table);
  }
  damage->tables.includes_all |= rolled_back || (failed_midway && !written.n_items);
  damage->may_be_corrupt |= failed_midway || rolled_back;
}

static void note_success(const Subject *subject) {
  Damage *damage = damage_of(subject);
  const Statement *statement = subject->statement;
  if (statement->verb == VERB__RENAME_TABLE)
    follow_rename(subject);
  if (statement->verb == VERB__RENAME_TABLE && damage->pragmas.alters_as_of_old)
    forget_views(subject->progress->state);
  if (statement->verb == VERB__DROP_TABLE)
    follow_drop(subject);
  if (forges_internal_table(statement))
    damage->has_edited_schema = damage->may_be_corrupt = true;
}

static void before_run(const Subject *subject) {
  tracking_of(subject)->schema_before = schema_to_be_edited(subject);
}

static void after_success(const Subject *subject) {
  if (is_shell_command(subject->statement->verb))
    follow_shell_command(subject);
}

static void after_run(const Subject *subject) {
  Damage *damage = damage_of(subject);
  const Rows *schema_before = tracking_of(subject)->schema_before;
  const Statement *statement = subject->statement;
  Status status = subject_answer(subject)->status;
  if (schema_before)
    note_schema_edit(subject, schema_before);
  note_shadow_edits(subject, status);
  if (status == STATUS_OK)
    note_success(subject);
  if (damage->pragmas.lacks_journal)
    note_undo_without_journal(subject, status);
  spread_to_virtual_tables(subject);
  damage->has_forged_statistics |=
      is_write(statement->verb) && same_name(statement->name, "sqlite_stat1");
  damage->has_unchecked_rows |= damage->pragmas.ignores_checks &&
                                (may_write_rows(subject) || subject->progress->has_written ||
                                 statement->verb == VERB__ADD_COLUMN);
  note_pragmas(subject, damage);
}

const Follower DAMAGE_FOLLOWER = {
    sizeof(Tracking),
    {[BEFORE_RUN] = before_run, [AFTER_SUCCESS] = after_success, [AFTER_RUN] = after_run}};
