#include "engines/sqlite/followers/damage.h"

#include "engines/sqlite/followers/files.h"
#include "grammar/dialects/sqlite/modules.h"
#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"
#include "harness/subject/derive.h"
#include "harness/subject/table_use.h"

#include <string.h>

// A connection may compile against a schema that another has since changed.
bool catalog_is_sound(const Subject *subject) {
  const Damage *damage = damage_of(subject);
  return !damage->has_changed_naming && !damage->has_edited_schema &&
         !damage->schema_cannot_reload && !damage->may_be_corrupt &&
         !has_other_connections(subject) && uses_only_sound_tables(subject);
}

// A dump's virtual tables lack their rows until it has turned writable_schema off again.
bool integrity_must_hold(const Damage *damage) {
  return !damage->may_be_corrupt &&
         !(damage->has_edited_schema && damage->pragmas.can_write_schema);
}

// Running out of pages can roll back the script's own transaction, and a rollback can make SQLite
// read the schema again.
bool undo_is_safe(const Damage *damage) {
  return !damage->tables.includes_all && !damage->pragmas.lacks_journal &&
         !damage->pragmas.has_page_limit && !damage->schema_cannot_reload &&
         integrity_must_hold(damage);
}

// ---- Virtual tables ----

// With a content option, it is for the script to keep a full-text index in step with its rows.
static bool may_be_inconsistent(const Damage *damage, const Object *table) {
  return is_virtual_table(table) &&
         (has_name(damage->tables.names, table->name) || has_module_option(table, "content"));
}

// It may also read such a table, as fts5vocab does.
static bool depends_on_inconsistent_table(const Subject *subject, const Object *table) {
  FOR_EACH_OBJECT(other, subject->catalog) {
    if (may_be_inconsistent(damage_of(subject), other) &&
        (other == table || arguments_name(subject->arena, table, other->name)))
      return true;
  }
  return false;
}

static Answer check_integrity_of(const Subject *subject, const Object *table) {
  Arena *arena = subject->arena;
  return run_aside(subject, arena_format(arena, "PRAGMA %s.integrity_check(%s)",
                                         print_name(arena, table->schema ? table->schema : "main"),
                                         print_expr(arena, expr_text(arena, table->name))));
}

// ---- Errors ----

// These may connect to any virtual table, or have it write what it has held back.
static bool may_reach_any_table(const char *sql) {
  return starts_with_keyword(sql,
                             (const char *const[]){"ALTER", "ANALYZE", "COMMIT", "END", "PRAGMA",
                                                   "RELEASE", "SAVEPOINT", "VACUUM", NULL});
}

static bool comes_from_virtual_table(const Subject *subject, const Side *failed) {
  Strings used = tables_used(subject, failed->sql);
  bool is_general = may_reach_any_table(failed->sql);
  Strings damaged = damage_of(subject)->tables.names;
  FOR_EACH(name, damaged.items, damaged.n_items) {
    const Object *table = catalog_relation(subject->catalog, *name);
    bool may_be_virtual = table && (is_virtual_table(table) || table->kind == OBJECT_UNKNOWN);
    if (may_be_virtual ? is_general || has_name(used, *name) : !table && has_name(used, *name))
      return true;
  }
  FOR_EACH_OBJECT(table, subject->catalog) {
    if (is_virtual_table(table) && depends_on_inconsistent_table(subject, table) &&
        (has_name(used, table->name) ||
         (is_general && check_integrity_of(subject, table).status == STATUS_UNEXPECTED)))
      return true;
  }
  return false;
}

bool comes_from_damage(const Subject *subject, const Side *failed) {
  const Damage *damage = damage_of(subject);
  const char *message = failed->answer.message;
  return (!integrity_must_hold(damage) && strstr(message, "malformed")) ||
         ((damage->has_edited_schema || damage->schema_cannot_reload) &&
          strstr(message, "malformed database schema")) ||
         comes_from_virtual_table(subject, failed);
}

// ---- What integrity_check says ----

static bool is_volatile_check(const void *node) {
  const Constraint *constraint = node;
  return IS_NODE(node, constraint) && constraint->kind == CONSTRAINT__KIND__CHECK &&
         calls_volatile_function(constraint->expr);
}

static Reason excuse_of_failed_check(const Subject *subject, const Value *line) {
  static const char failed_check[] = "CHECK constraint failed in ";
  if (line->type != VALUE_TEXT || strncmp(line->bytes, failed_check, strlen(failed_check)) != 0)
    return REASON_NONE;
  if (damage_of(subject)->has_unchecked_rows)
    return REASON_DAMAGE;
  const Object *table = catalog_relation(subject->catalog, line->bytes + strlen(failed_check));
  bool may_be_volatile =
      !table || !table->definition || tree_any(table->definition, is_volatile_check);
  return may_be_volatile ? REASON_NONDETERMINISTIC : REASON_NONE;
}

// Which lines are about a table is for the engine to say. Older releases check no virtual table.
static Rows complaints_about_others(const Subject *subject, Rows report) {
  FOR_EACH_OBJECT(table, subject->catalog) {
    if (!dialect_has(&subject->dialect, FEATURE_VIRTUAL_TABLE_CHECKS) ||
        !may_be_inconsistent(damage_of(subject), table))
      continue;
    Rows of_table = check_integrity_of(subject, table).rows;
    report = of_table.count ? rows_minus(subject->arena, &report, &of_table) : report;
  }
  return report;
}

Reason excuse_of_complaints(const Subject *subject, const Rows *report) {
  if (!integrity_must_hold(damage_of(subject)))
    return REASON_DAMAGE;
  Rows rest = complaints_about_others(subject, *report);
  Reason reason = rest.count < report->count ? REASON_DAMAGE : REASON_NONE;
  for (size_t i = 0; i < rest.count; i++) {
    if (!(reason = excuse_of_failed_check(subject, rows_at(&rest, i))))
      return REASON_NONE;
  }
  return reason;
}
