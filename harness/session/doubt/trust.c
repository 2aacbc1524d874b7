#include "harness/session/doubt/trust.h"

#include "grammar/syntax/lex.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/nodes.h"

#include <string.h>

void trust_doubt_table(Trust *trust, Arena *lasting, const char *name) {
  PUSH(lasting, trust, doubted_tables, arena_text(lasting, name, strlen(name)));
}

static bool is_doubted(const Trust *trust, const char *name) {
  for (size_t i = 0; i < trust->n_doubted_tables; i++) {
    if (same_name(name, trust->doubted_tables[i]))
      return true;
  }
  return false;
}

// ---- Settings ----

// The first value of the answer, or NULL in SQL's sense.
static Value ask(const TrustEvent *event, const char *sql) {
  Rows rows = database_run(event->database, event->scratch, sql, NULL).rows;
  return rows.count ? rows.values[0] : (Value){VALUE_NULL};
}

static bool journal_is_off(const TrustEvent *event, const char *sql) {
  Value mode = ask(event, sql);
  return mode.type == VALUE_TEXT && same_name(mode.bytes, "off");
}

static bool find_like(void *node, void *found) {
  const Expr *expr = node;
  if (IS_NODE(node, expr) &&
      (expr->op == OP__LIKE || (expr->op == OP__CALL && expr->fn == FN__like)))
    *(bool *)found = true;
  return true;
}

// What was indexed, stored or checked under the old LIKE is not computed again. And a LIKE that the
// pragma has defined, even to mean the same, is not allowed in a schema when that is next read.
static void doubt_tables_with_like(Trust *trust, const Catalog *catalog, Arena *lasting,
                                   bool has_changed) {
  FOR_EACH_OBJECT(object, catalog) {
    bool uses_like = false;
    if (object->kind == OBJECT_TABLE || object->kind == OBJECT_INDEX)
      tree_walk(object->definition, find_like, &uses_like);
    if (uses_like && has_changed)
      trust_doubt_table(trust, lasting,
                        object->kind == OBJECT_INDEX ? object->owner : object->name);
    bool may_use_like =
        uses_like || object->kind == OBJECT_UNKNOWN || object->kind == OBJECT_OPAQUE_PART;
    trust->schema_cannot_reload |= may_use_like;
    trust->may_be_corrupt |= may_use_like && has_changed;
  }
}

static void note_new_like(Trust *trust, const TrustEvent *event) {
  bool like_has_case = !ask(event, "SELECT 'a' LIKE 'A'").integer;
  doubt_tables_with_like(trust, event->catalog, event->lasting,
                         like_has_case != trust->like_has_case);
  trust->like_has_case = like_has_case;
}

static bool sets_pragma(const TrustEvent *event, const Effects *effects, PragmaId pragma) {
  const Statement *statement = event->statement;
  return statement->verb == VERB__PRAGMA
             ? statement->pragma == pragma
             : effects->sets_pragma && strcasestr(event->sql, ENUM_NAME(pragma_id, pragma));
}

// Of pragmas that the grammar lacks.
static void read_rare_settings(Trust *trust, const TrustEvent *event) {
  enum { LEAST_DEFAULT_PAGE_LIMIT = 1073741823 };
  trust->can_write_schema = ask(event, "PRAGMA writable_schema").integer;
  trust->alters_as_of_old = ask(event, "PRAGMA legacy_alter_table").integer;
  trust->has_page_limit = ask(event, "PRAGMA max_page_count").integer < LEAST_DEFAULT_PAGE_LIMIT;
}

// ---- A schema edited by hand ----

enum { TABLE_NAME, ROOT_PAGE };

static bool starts_with_word(const char *sql, const char *word) {
  Token first = lex_significant_token(sql);
  return token_is(&first, word);
}

static bool may_write_rows(const TrustEvent *event) {
  static const char *const words[] = {"INSERT", "REPLACE", "UPDATE", "DELETE", "WITH"};
  for (size_t i = 0; event->statement->verb == VERB__RAW && i < COUNT_OF(words); i++) {
    if (starts_with_word(event->sql, words[i]))
      return true;
  }
  return is_write(event->statement->verb);
}

static bool may_edit_schema(const Trust *trust, const TrustEvent *event) {
  return trust->can_write_schema && may_write_rows(event) &&
         (strcasestr(event->sql, "_master") || strcasestr(event->sql, "_schema"));
}

static Rows read_schema(const TrustEvent *event) {
  return database_run(event->database, event->scratch,
                      "SELECT tbl_name, rootpage, name, sql FROM sqlite_master UNION ALL "
                      "SELECT tbl_name, rootpage, name, sql FROM sqlite_temp_master",
                      NULL)
      .rows;
}

static void doubt_tables_of(Trust *trust, const TrustEvent *event, const Rows *schema_rows) {
  for (size_t i = 0; i < schema_rows->count; i++) {
    const Value *row = rows_at(schema_rows, i);
    if (row[TABLE_NAME].type == VALUE_TEXT)
      trust_doubt_table(trust, event->lasting, row[TABLE_NAME].bytes);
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
static void note_schema_edit(Trust *trust, const TrustEvent *event, const Rows *before) {
  Rows after = read_schema(event);
  Rows added = rows_minus(event->scratch, &after, before);
  Rows removed = rows_minus(event->scratch, before, &after);
  doubt_tables_of(trust, event, &added);
  doubt_tables_of(trust, event, &removed);
  trust->has_edited_schema |= added.count || removed.count;
  trust->doubts_every_table |= moves_root_pages(&added, &removed);
  trust->may_be_corrupt |= removed.count || trust->doubts_every_table;
}

// ---- Events ----

// Without a journal, what ROLLBACK or a failed write leaves behind is undefined.
static void note_undo_without_journal(Trust *trust, const TrustEvent *event, Status status) {
  bool failed_midway = status != STATUS_OK && !did_not_compile(status) && may_write_rows(event);
  bool rolled_back = status == STATUS_OK && starts_with_word(event->sql, "ROLLBACK");
  if (failed_midway && is_write(event->statement->verb))
    trust_doubt_table(trust, event->lasting, event->statement->name);
  else
    trust->doubts_every_table |= failed_midway || rolled_back;
  trust->may_be_corrupt |= failed_midway || rolled_back;
}

// What a virtual table holds is undefined once something else has changed the tables behind it.
static void note_shadow_write(Trust *trust, const TrustEvent *event) {
  const Statement *statement = event->statement;
  bool changes_table =
      is_write(statement->verb) || is_alter(statement->verb) || statement->verb == VERB__DROP_TABLE;
  const Object *owner = changes_table ? shadow_table_owner(event->catalog, statement->name) : NULL;
  if (owner && !is_doubted(trust, owner->name))
    trust_doubt_table(trust, event->lasting, owner->name);
}

// SQLite then reads and writes it as its own. Only writable_schema lets it be made.
static bool forges_internal_table(const Statement *statement) {
  return verb_traits(statement->verb)->creates_table &&
         strncasecmp(statement->name, "sqlite_", strlen("sqlite_")) == 0;
}

// The old ALTER leaves views as they are written, where the catalog follows the new name.
static void forget_views(const TrustEvent *event) {
  const Catalog before = *event->catalog;
  FOR_EACH_OBJECT(object, &before) {
    if (object->kind == OBJECT_VIEW)
      catalog_forget(event->catalog, event->lasting, object->name);
  }
}

Rows trust_before(const Trust *trust, const TrustEvent *event) {
  return may_edit_schema(trust, event) ? read_schema(event) : (Rows){0};
}

void trust_after(Trust *trust, const TrustEvent *event, Rows schema_before, Status status,
                 const Effects *effects) {
  const Statement *statement = event->statement;
  if (may_edit_schema(trust, event))
    note_schema_edit(trust, event, &schema_before);
  if (status == STATUS_OK)
    note_shadow_write(trust, event);
  if (status == STATUS_OK && statement->verb == VERB__RENAME_TABLE &&
      is_doubted(trust, statement->name))
    trust_doubt_table(trust, event->lasting, statement->new_name);
  if (status == STATUS_OK && forges_internal_table(statement))
    trust->has_edited_schema = trust->may_be_corrupt = true;
  if (trust->lacks_journal)
    note_undo_without_journal(trust, event, status);
  if (trust->alters_as_of_old && statement->verb == VERB__RENAME_TABLE && status == STATUS_OK)
    forget_views(event);
  trust->has_forged_statistics |=
      is_write(statement->verb) && same_name(statement->name, "sqlite_stat1");
  trust->has_unchecked_rows |=
      trust->ignores_checks && (may_write_rows(event) || statement->verb == VERB__ADD_COLUMN);
  if (sets_pragma(event, effects, PRAGMA_ID__journal_mode))
    trust->lacks_journal = journal_is_off(event, "PRAGMA main.journal_mode") ||
                           journal_is_off(event, "PRAGMA temp.journal_mode");
  if (sets_pragma(event, effects, PRAGMA_ID__case_sensitive_like))
    note_new_like(trust, event);
  if (sets_pragma(event, effects, PRAGMA_ID__ignore_check_constraints))
    trust->ignores_checks = ask(event, "PRAGMA ignore_check_constraints").integer;
  if (effects->sets_pragma)
    read_rare_settings(trust, event);
}

void trust_after_switching(Trust *trust, const Trust *settings, const Catalog *catalog,
                           Arena *lasting) {
  if (trust->like_has_case != settings->like_has_case)
    doubt_tables_with_like(trust, catalog, lasting, true);
  trust->ignores_checks = settings->ignores_checks;
  trust->like_has_case = settings->like_has_case;
  trust->can_write_schema = settings->can_write_schema;
  trust->lacks_journal = settings->lacks_journal;
  trust->has_page_limit = settings->has_page_limit;
  trust->alters_as_of_old = settings->alters_as_of_old;
}

// ---- Questions ----

bool trust_in_table(const Trust *trust, const char *name) {
  return !trust->doubts_every_table && !is_doubted(trust, name);
}

bool trust_in_tables(const Trust *trust, const Bound *bound) {
  for (size_t i = 0; !bound->fault.kind && i < bound->n_ranges; i++) {
    const Range *range = bound->ranges[i];
    if (is_doubted(trust, range->table ? range->table->name : range->name))
      return false;
  }
  return !trust->doubts_every_table;
}

// A dump's virtual tables lack their rows until it has turned writable_schema off again.
bool trust_in_integrity(const Trust *trust) {
  return !trust->may_be_corrupt && !(trust->has_edited_schema && trust->can_write_schema);
}

// With that option, it is for the script to keep a full-text index in step with its rows.
static bool has_content_option(const char *arguments) {
  for (Token token = lex_significant_token(arguments); token.kind != TOKEN_END;) {
    Token next = lex_significant_token(token.text + token.length);
    if (token_is(&token, "CONTENT") && token_is(&next, "="))
      return true;
    token = next;
  }
  return false;
}

bool trust_doubts_virtual_table(const Trust *trust, const Catalog *catalog, const char *text) {
  FOR_EACH_OBJECT(table, catalog) {
    const Statement *create = table->definition;
    if (create && create->verb == VERB__CREATE_VIRTUAL_TABLE && strcasestr(text, table->name) &&
        (is_doubted(trust, table->name) || has_content_option(create->raw)))
      return true;
  }
  return false;
}

// A view reaches a table without the statement naming it, and so does a write's trigger.
static bool reaches_doubted_table(const Trust *trust, const Catalog *catalog, Arena *scratch,
                                  const char *sql, bool writes) {
  FOR_EACH_OBJECT(object, catalog) {
    bool may_run = object->kind == OBJECT_VIEW || (writes && object->kind == OBJECT_TRIGGER);
    if (may_run && object->definition &&
        trust_doubts_virtual_table(trust, catalog, print_statement(scratch, object->definition)))
      return true;
  }
  return trust_doubts_virtual_table(trust, catalog, sql);
}

bool trust_explains_error(const Trust *trust, const Catalog *catalog, Arena *scratch,
                          const char *sql, const Answer *answer) {
  return reaches_doubted_table(trust, catalog, scratch, sql, !answer->is_read_only) ||
         (!trust_in_integrity(trust) && strstr(answer->message, "malformed")) ||
         ((trust->has_edited_schema || trust->schema_cannot_reload) &&
          strstr(answer->message, "malformed database schema"));
}

// Running out of pages can roll back the script's own transaction, and a rollback can make SQLite
// read the schema again.
bool trust_in_undo(const Trust *trust) {
  return !trust->doubts_every_table && !trust->lacks_journal && !trust->has_page_limit &&
         !trust->schema_cannot_reload && trust_in_integrity(trust);
}
