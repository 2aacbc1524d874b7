// Writes to SQLite's own virtual tables: rtree.html, fts3.html and fts5.html.
#include "grammar/dialects/sqlite/model/writes/writer.h"
#include "grammar/dialects/sqlite/modules.h"

#include <float.h>
#include <math.h>

bool is_command(const Object *table, const Statement *write) {
  bool found = false;
  FOR_EACH(name, write->columns, write->n_columns) {
    size_t place = place_of(table, *name);
    found |= place != place_of_rowid(table) && table->columns.items[place].hidden;
  }
  return found;
}

static bool fits_exactly(Model *model, ModuleKind kind, Value given) {
  double real = as_real(model, given);
  return is_number(given) && real >= INT32_MIN && real <= INT32_MAX &&
         real == (kind == REAL_RTREE ? (float)real : (double)(int32_t)real);
}

// A coordinate that does not fit is rounded outward, by an amount that no page gives. A few units
// in the last place of a float are allowed for that.
static Value coordinate(Model *model, ModuleKind kind, Value given) {
  double real = as_real(model, given);
  bool fits = fits_exactly(model, kind, given);
  note_reason(model, fits ? REASON_NONE : REASON_UNDOCUMENTED);
  if (fits || !model->exploration)
    return kind == REAL_RTREE ? real_value(real) : integer_value(as_integer(model, given));
  double error = kind == REAL_RTREE ? fabs(real) * 0x1p-20 + FLT_MIN : 1;
  if (kind == REAL_RTREE && fabs(real) < FLT_MAX / 2)
    return number_between(model->arena, real_value(real - error), real_value(real + error));
  if (kind == INTEGER_RTREE && is_number(given) && fabs(real) < INT32_MAX)
    return number_between(model->arena, integer_value((int64_t)(real - error)),
                          integer_value((int64_t)(real + error)));
  return any_number();
}

// Returns whether each minimum is at most its maximum.
static bool complete_box(Model *model, const Object *table, Value *row) {
  ModuleOptions options = module_options(table);
  bool is_in_order = true;
  double minimum = 0;
  row[0] = is_null(row[0]) ? row[0] : integer_value(as_integer(model, row[0]));
  for (size_t i = 1; i < table->columns.n_items && !(options.unindexed >> i & 1); i++) {
    Value given = settled(model, row[i]);
    double real =
        options.kind == REAL_RTREE ? as_real(model, given) : (double)as_integer(model, given);
    row[i] = coordinate(model, options.kind, given);
    bool is_unsure = i % 2 == 0 && (is_open(row[i - 1]) || is_open(row[i])) &&
                     (options.kind == INTEGER_RTREE || minimum > real);
    is_in_order &= i % 2 || (minimum <= real) != (is_unsure && make_choice(model, REASON_NONE, 2));
    minimum = real;
  }
  return is_in_order;
}

// Returns false, for IGNORE.
static bool refuse(Model *model, const Change *change, const char *why) {
  model->writer->may_show_order = true;
  if (change->conflict != CONFLICT__OR_IGNORE)
    fail_statement(model,
                   change->conflict && change->conflict != CONFLICT__OR_REPLACE
                       ? change->conflict
                       : CONFLICT__OR_ABORT,
                   why);
  return false;
}

// Modules differ on a rowid that only converts to an integer, or that an UPDATE takes away.
static void settle_rowid(Model *model, const Object *table, const Value *old, Value *row) {
  Value given = row[place_of_rowid(table)];
  Value rowid = with_affinity(model, given, AFFINITY_INTEGER);
  if (rowid.type != given.type || given.type == VALUE_REAL || (old && is_null(given)))
    leave_open(model, REASON_UNDOCUMENTED);
  rowid = is_null(rowid) ? next_rowid(model, table) : rowid;
  if (rowid.type != VALUE_INTEGER)
    fail_statement(model, CONFLICT__OR_ABORT, "a rowid is not an integer");
  row[place_of_rowid(table)] = row[table->columns.n_items] = rowid;
  model->writer->may_show_order |= old && old[table->columns.n_items].integer != rowid.integer;
}

static bool admit(Model *model, const Change *change, const Value *old, Value *new) {
  const Object *table = change->table;
  ModuleKind kind = module_options(table).kind;
  new[place_of_rowid(table)] = settled(model, new[place_of_rowid(table)]);
  if ((kind == REAL_RTREE || kind == INTEGER_RTREE) && !complete_box(model, table, new))
    return refuse(model, change, "a minimum is above its maximum");
  settle_rowid(model, table, old, new);
  const Value *other = row_in_the_way(model, table, (Key){0}, old, new);
  if (other && change->conflict != CONFLICT__OR_REPLACE)
    return refuse(model, change, "a rowid is taken");
  model->writer->may_show_order |= other != NULL;
  if (other)
    replace_row(model, table, other, NULL);
  return true;
}

void change_virtual_row(Model *model, const Change *change, const Value *old, Value *new) {
  if (!new || admit(model, change, old, new))
    replace_row(model, change->table, old, new);
}
