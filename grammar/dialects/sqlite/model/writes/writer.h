// What the files that predict writes share. Nothing outside this folder includes it.
//
// A row is an array of values as in StoredRow. It never changes once it is in a table, so its
// address tells whether it is still there.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_WRITES_WRITER_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_MODEL_WRITES_WRITER_H

#include "grammar/base/random.h"
#include "grammar/dialects/sqlite/model/model_parts.h"

typedef struct Firing Firing;

// A foreign key, with the places of its columns in both tables.
typedef struct {
  const ForeignKey *key;
  const Object *child;
  // NULL if it lacks the table or the columns. SQLite refuses a write that would need them.
  const Object *parent;
  size_t *in_child;
  size_t *in_parent;
  size_t width;
} Link;

// The binding of a trigger, or of an expression in the definition of a table or an index.
typedef struct {
  const void *origin;
  const Bound *bound;
} Binding;

// The table of an UPDATE whose REPLACE is deleting a row, or NULL, and how deep that UPDATE is.
typedef struct {
  const Object *table;
  unsigned depth;
} Pin;

struct Writer {
  // What expressions are bound against. During ALTER it is the catalog as that leaves it.
  const Catalog *catalog;
  Prediction prediction;
  // It has put several rows or triggers in some order, and has done what might show an order.
  bool has_chosen_order;
  bool may_show_order;
  // How the statement has failed, or CONFLICT__UNSTATED.
  Conflict failure;
  Binding *bindings;
  size_t n_bindings;
  Link *links;
  size_t n_links;
  bool has_links;
  const Firing *firing;
  Pin pin;
  // Of the triggers and foreign key actions under way.
  unsigned depth;
  // By the model's clock: the last change that one of those made.
  uint64_t side_effect_at;
  struct {
    Value *values;
    size_t n_values;
  } returned;
};

// One INSERT, UPDATE or DELETE: the statement itself, a command of a trigger, or what a conflict or
// a foreign key calls for.
typedef struct {
  const Object *table;
  // It overrides those of constraints, and of the commands of triggers.
  Conflict conflict;
  // Of an UPDATE: the columns that it names, and last the rowid.
  const bool *assigns;
  // NULL if no SQL spells it out.
  const BodyStatement *command;
  const Context *outer;
} Change;

// ---- predict.c ----

// `action` is OR ROLLBACK, ABORT or FAIL.
_Noreturn void fail_statement(Model *model, Conflict action, const char *why);
// Goes with each trigger or action that starts within another.
void descend(Model *model);
bool is_in_write_or_schema(const Model *model, const Bound *bound, bool (*test)(const void *node));

// ---- orders.c ----

// The numbers below `count`, in the order that this prediction takes where SQL leaves it open.
size_t *some_order(Model *model, size_t count);
// The same for rows, which an index may give in the order of one of their columns.
size_t *some_order_of_rows(Model *model, const Contents *list);

// ---- tables.c ----

// The column's place in a row. A name for the rowid has that of the INTEGER PRIMARY KEY, if any.
size_t place_of(const Object *table, const char *name);
Value *copy_of_row(Model *model, const Object *table, const Value *row);
// `expr` is from the definition of the table or one of its indexes.
const Expr *bound_in_table(Model *model, const Object *table, const Expr *expr);
Value value_in_row(Model *model, const Object *table, const Expr *expr, const Value *row);
// The expression of a generated column.
const Expr *generator_of(const Object *table, size_t column);
Value default_of(Model *model, const Object *table, size_t column);
// All that the value, which may be open, can become in a column of that affinity.
Value stored_under(Model *model, Value value, Affinity affinity);
// Applies affinities, copies the INTEGER PRIMARY KEY to the rowid, and fills generated columns. It
// settles each open value that a constraint tests.
void complete_row(Model *model, const Object *table, Value *row);
Value next_rowid(Model *model, const Object *table);
// The table's own constraints and those of its columns, each with `key` naming its columns.
typedef struct {
  const Constraint **items;
  size_t n_items;
} Constraints;
Constraints constraints_of(Model *model, const Object *table, Constraint__Kind kind);

// It lists the table in the prediction.
OpenTable *open_target(Model *model, const Object *table);
// The same for a table that the statement makes or remakes, which starts without rows.
OpenTable *new_target(Model *model, const Object *table);
bool holds_row(Model *model, const Object *table, const Value *row);
// Either row may be NULL.
void replace_row(Model *model, const Object *table, const Value *old, const Value *new);

// ---- constraints.c ----

// A PRIMARY KEY, a UNIQUE constraint or index, or the rowid, which has no terms.
typedef struct {
  Ordering *const *terms;
  size_t n_terms;
  const Expr *where;
  Conflict conflict;
} Key;

// A row of the table that has the same values in a key as the row to be written.
typedef struct {
  Key key;
  const Value *row;
} Clash;

typedef struct {
  Clash *items;
  size_t n_items;
} Clashes;

bool breaks_strict_types(const Object *table, const Value *row);
// NOT NULL, CHECK and STRICT types. It may put defaults into `new`. False means to skip the row.
bool passes_own_constraints(Model *model, const Change *change, const Value *old, Value *new);
// The row that is in the way of `new`, other than `old`, or NULL.
const Value *row_in_the_way(Model *model, const Object *table, Key key, const Value *old,
                            const Value *new);
Clashes clashes_of(Model *model, const Object *table, const Value *old, const Value *new);
// False means to skip the row.
bool resolve_clashes(Model *model, const Change *change, Clashes clashes, const Value *old,
                     const Value *new);
// Whether an UPDATE changes the row's values in any key.
bool moves_in_a_key(Model *model, const Object *table, const Value *old, const Value *new);
// The clash that the upsert clause takes up, or NULL.
const Clash *clash_for_upsert(Model *model, const Object *table, const Upsert *upsert,
                              Clashes clashes);

// Whether a constraint or a key looks at that column, and may act on which of these values it has.
bool tests_column(Model *model, const Object *table, size_t column, Value value);

// ---- row_changes.c: one row, with all that follows from it ----

void insert_row(Model *model, const Change *change, Value *new);
void update_row(Model *model, const Change *change, const Value *old, Value *new);
void delete_row(Model *model, const Change *change, const Value *old, bool fires_triggers);

// ---- virtual_rows.c ----

// Either row may be NULL.
void change_virtual_row(Model *model, const Change *change, const Value *old, Value *new);
// Whether the INSERT names a full-text table's own column, and so gives it a command.
bool is_command(const Object *table, const Statement *write);

// ---- statements.c ----

// `conflict` is that of the statement which has fired it.
void perform_command(Model *model, const BodyStatement *command, Conflict conflict,
                     const Context *outer);
// A row that was selected may have been deleted or changed since, and is then NULL. SQLite may also
// take the row that now has its key for it.
const Value *current_version(Model *model, const Object *table, const Value *row);
// Returns the new row, and sets what the change assigns.
Value *assigned_row(Model *model, Change *change, Assignment *const *assignments, size_t count,
                    const Context *context);

// ---- triggers.c ----

typedef struct {
  const Object **items;
  size_t n_items;
} Triggers;

Triggers triggers_on(Model *model, const Object *table, TriggerDef__Event event);
const Bound *binding_of_trigger(Model *model, const Object *trigger);
// BEFORE stands for INSTEAD OF too. False means that RAISE(IGNORE) has given up the row.
bool fire_triggers(Model *model, const Change *change, TriggerDef__Time time, const Value *old,
                   const Value *new);

// ---- foreign_keys.c ----

// The writer with its links, of which there are none while foreign keys are off.
const Writer *with_links(Model *model);
// `new` is NULL for a DELETE.
void act_on_children(Model *model, const Object *table, const Value *old, const Value *new);
typedef enum { AT_END_OF_STATEMENT, AT_COMMIT } Checkpoint;
bool breaks_foreign_key(Model *model, Checkpoint checkpoint);
// Whether it can tell that no row breaks any.
bool all_foreign_keys_hold(Model *model);
bool is_parent_or_child(Model *model, const Object *table);

// ---- schema_changes.c ----

void predict_create(Model *model, const Statement *statement, const Bound *bound);
void predict_drop(Model *model, const Statement *statement);
void predict_alter(Model *model, const Statement *statement);

#endif
