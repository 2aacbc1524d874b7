// The values of a statement's parameters.
//
// One that the script does not set is drawn from the data, since NULL would make most filters keep
// nothing. It gets a value of the column that it is compared with or stored in: the least for `>`,
// the greatest for `<`, a new one for a key, and otherwise the first row's, so that several tests
// of one table hold together. LIMIT gets 100, OFFSET 0 and any other 1.
#include "grammar/syntax/print.h"
#include "grammar/tree/operators.h"
#include "harness/session/session_parts.h"
#include "harness/subject/state.h"

enum { DRAWN_LIMIT = 100, HIGHEST_NUMBER = 250000 };

typedef enum { DRAW_FIRST, DRAW_LEAST, DRAW_GREATEST, DRAW_NEW } Draw;

// What a parameter's value is drawn from: an expression over one source.
typedef struct {
  const Expr *expr;
  const Source *source;
  Affinity affinity;
  Draw draw;
} Origin;

typedef struct {
  uint32_t number;
  bool found;
} Search;

static bool find_parameter(void *node, void *context) {
  Search *search = context;
  const Expr *expr = node;
  if (!IS_NODE(node, expr))
    return false;
  search->found |= expr->op == OP__PARAMETER && parameter_number(expr) == search->number;
  return true;
}

// As in `x = ?`, `x = lower(?)` or `x LIKE ? || '%'`.
static bool stands_for(const Expr *expr, uint32_t number) {
  Search search = {number, false};
  tree_walk(expr, find_parameter, &search);
  return search.found && !typed(expr)->reads;
}

// ---- Finding the origin ----

static bool find_range(void *node, void *range) {
  if (IS_NODE(node, expr) && typed(node)->range)
    *(const Range **)range = typed(node)->range;
  return true;
}

static Origin origin_of_operand(Arena *arena, const Expr *operand, Draw draw) {
  const Range *range = NULL;
  tree_walk(operand, find_range, &range);
  if (!range || typed(operand)->has_aggregate || typed(operand)->has_window)
    return (Origin){0};
  Source *source = range->source ? tree_shallow(arena, range->source)
                                 : source_named(arena, range->table->name, range->alias);
  source->join = JOIN__COMMA;
  source->on = NULL;
  source->n_using_columns = 0;
  // The first row must be the same one for each column.
  source->not_indexed = range->table && range->table->kind == OBJECT_TABLE;
  return (Origin){operand, source, typed(operand)->type.affinity, draw};
}

static const Expr *field_at(const Expr *value, size_t index) {
  return value->op == OP__ROW && index < value->n_args ? value->args[index] : value;
}

static Draw draw_for(Op op, bool is_on_right) {
  if (!operator_has(op, OP_COMPARES_ORDER) || op == OP__BETWEEN)
    return DRAW_FIRST;
  return (op == OP__GT || op == OP__GE) == is_on_right ? DRAW_LEAST : DRAW_GREATEST;
}

static Origin origin_of_test(Arena *arena, const Expr *test, uint32_t number) {
  if (!operator_has(test->op, OP_COMPARES_OPERANDS | OP_MATCHES_PATTERN))
    return (Origin){0};
  for (size_t i = 0; test->n_args > 1 && i < test->n_args; i++) {
    for (size_t field = 0; field < typed(test->args[i])->width; field++) {
      if (stands_for(field_at(test->args[i], field), number))
        return origin_of_operand(arena, field_at(test->args[i == 0], field), draw_for(test->op, i));
    }
  }
  return (Origin){0};
}

static bool leads_key(Ordering *const *key, const Column *column) {
  return same_name(without_collate(key[0]->expr)->name, column->name);
}

static bool starts_unique_key(const Catalog *catalog, const Object *table, const Column *column) {
  const TableDef *definition = table->kind == OBJECT_TABLE ? table->definition->table : NULL;
  if (!definition)
    return false;
  const ColumnDef *declared = definition->columns[column - table->columns.items];
  bool found = column_constraint(declared, CONSTRAINT__KIND__PRIMARY_KEY) ||
               column_constraint(declared, CONSTRAINT__KIND__UNIQUE);
  FOR_EACH(key, definition->constraints, definition->n_constraints) {
    found |= constraint_traits((*key)->kind)->is_key && leads_key((*key)->key, column);
  }
  FOR_EACH_OBJECT(index, catalog) {
    found |= belongs_to(index, OBJECT_INDEX, table) && index->definition->index->unique &&
             leads_key(index->definition->index->key, column);
  }
  return found;
}

static Origin origin_of_column(const Subject *subject, const char *name) {
  const Object *table = subject->bound->target->ranges[0]->table;
  const Column *column = find_column(table->columns, name);
  bool is_key = !column || starts_unique_key(subject->catalog, table, column);
  return (Origin){expr_column(subject->arena, "", name),
                  source_of_table(subject->arena, subject->catalog, table),
                  column ? column->type.affinity : AFFINITY_INTEGER,
                  is_key ? DRAW_NEW : DRAW_FIRST};
}

static Origin origin_of_write(const Subject *subject, uint32_t number) {
  const Statement *write = subject->bound->statement;
  const Core *rows = write->select ? write->select->cores[0] : NULL;
  for (size_t i = 0; rows && i < write->n_columns; i++) {
    for (size_t row = 0; row < rows->n_rows || row == 0; row++) {
      if (stands_for(rows->n_rows ? rows->rows[row]->values[i] : rows->results[i]->expr, number))
        return origin_of_column(subject, write->columns[i]);
    }
  }
  FOR_EACH(assignment, write->write->assignments, write->write->n_assignments) {
    for (size_t i = 0; i < (*assignment)->n_columns; i++) {
      if (stands_for(field_at((*assignment)->value, i), number))
        return origin_of_column(subject, (*assignment)->columns[i]);
    }
  }
  return (Origin){0};
}

static Origin find_origin(const Subject *subject, uint32_t number) {
  const Bound *bound = subject->bound;
  Origin origin = {0};
  for (size_t i = 0; !origin.expr && i < bound->n_exprs; i++)
    origin = origin_of_test(subject->arena, &bound->exprs[i]->expr, number);
  return !origin.expr && bound->target ? origin_of_write(subject, number) : origin;
}

// ---- Drawing from it ----

// No row if the query fails or finds none.
static Rows first_row(const Subject *subject, const Core *core) {
  Select *select = with_ctes(subject->arena, subject->bound, select_of(subject->arena, core));
  select->limit = expr_integer(subject->arena, 1);
  return run_select_aside(subject, select).rows;
}

static Rows draw_from(const Subject *subject, Origin origin) {
  Arena *arena = subject->arena;
  Core *core = core_from(arena, origin.source);
  core->where = expr_unary(arena, OP__NOTNULL, origin.expr);
  const Expr *value =
      origin.draw == DRAW_FIRST
          ? origin.expr
          : expr_call(arena, origin.draw == DRAW_LEAST ? FN__min : FN__max, origin.expr);
  core_add_result(arena, core, value, "");
  return first_row(subject, core);
}

// Each parameter's number keeps two new keys of one statement apart.
static Value next_after(Arena *arena, Value value, uint32_t number) {
  if (value.type == VALUE_INTEGER && value.integer < INT64_MAX - number) {
    value.integer += number;
  } else if (value.type == VALUE_REAL) {
    value.real += number;
  } else if (value.type == VALUE_TEXT || value.type == VALUE_BLOB) {
    value.bytes = arena_format(arena, "%s%u", value.bytes, number);
    value.length = strlen(value.bytes);
  }
  return value;
}

static Value drawn_value(const Subject *subject, uint32_t number) {
  FOR_EACH(query, subject->bound->queries, subject->bound->n_queries) {
    const Select *select = (*query)->select;
    if (select->offset && stands_for(select->offset, number))
      return (Value){VALUE_INTEGER, .integer = 0};
    if (select->limit && stands_for(select->limit, number))
      return (Value){VALUE_INTEGER, .integer = DRAWN_LIMIT};
  }
  Origin origin = find_origin(subject, number);
  Rows rows = origin.expr ? draw_from(subject, origin) : (Rows){0};
  Value value =
      origin.affinity == AFFINITY_TEXT ? value_of_text("a") : (Value){VALUE_INTEGER, .integer = 1};
  value = rows.count && rows.values[0].type != VALUE_NULL ? rows.values[0] : value;
  return origin.draw == DRAW_NEW ? next_after(subject->arena, value, number) : value;
}

static Value given_value(const Subject *subject, const Expr *expr) {
  Core *core = NODE(subject->arena, core);
  core_add_result(subject->arena, core, expr, "");
  Rows rows = first_row(subject, core);
  return rows.count ? rows.values[0] : (Value){VALUE_NULL};
}

static const Value *looked_up(const Subject *subject, const Parameter *parameter) {
  const SessionHooks *hooks = hooks_of(subject);
  return parameter->is_looked_up && hooks->bound_value
             ? hooks->bound_value(subject, parameter->name)
             : NULL;
}

// One that the script has set, but that has gone with its connection or its transaction, is NULL.
static Value value_of(const Subject *subject, const Parameter *parameter) {
  if (looked_up(subject, parameter))
    return *looked_up(subject, parameter);
  if (!parameter->value)
    return drawn_value(subject, parameter->number);
  return parameter->is_looked_up ? (Value){VALUE_NULL} : given_value(subject, parameter->value);
}

static void trace_parameters(const Subject *subject, const Rows *row) {
  const SessionOptions *options = subject->options;
  for (uint32_t i = 0; options->trace && i < row->width; i++) {
    const char *literal =
        print_expr(subject->arena, value_to_expr(subject->arena, &row->values[i]));
    options->trace(print_parameter_command(subject->arena, i + 1, literal), options->trace_context);
  }
}

void bind_parameters(const Subject *subject) {
  const Statement *statement = subject->statement;
  Progress *progress = subject->progress;
  Rows row = {.count = 1};
  FOR_EACH(parameter, statement->parameters, statement->n_parameters) {
    if ((*parameter)->number > row.width && (*parameter)->number <= HIGHEST_NUMBER)
      row.width = (*parameter)->number;
  }
  row.values = NEW_ARRAY(subject->arena, Value, row.width);
  bool *are_drawn = NEW_ARRAY(progress->arena, bool, statement->n_parameters);
  for (size_t i = 0; i < statement->n_parameters; i++) {
    const Parameter *parameter = statement->parameters[i];
    are_drawn[i] = !parameter->value && !looked_up(subject, parameter);
    if (parameter->number && parameter->number <= row.width)
      row.values[parameter->number - 1] = value_of(subject, parameter);
  }
  progress->outcome.parameters = rows_copy(progress->arena, row);
  progress->outcome.are_drawn = are_drawn;
  trace_parameters(subject, &row);
}
