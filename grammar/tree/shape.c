#include "grammar/tree/shape.h"

#include "grammar/tree/functions.h"
#include "grammar/tree/layout.h"
#include "grammar/tree/nodes.h"
#include "grammar/tree/operators.h"

#include <string.h>

static size_t at_most(size_t count, size_t limit) {
  return count < limit ? count : limit;
}

static Expr *or_null_literal(Arena *arena, Expr *expr) {
  return expr ? expr : NODE(arena, expr);
}

static Select *or_empty_select(Arena *arena, Select *select) {
  return select ? select : NODE(arena, select);
}

// protobuf-c keeps unknown fields, and does not check enum values.
static void forget_unknown(ProtobufCMessage *node) {
  node->n_unknown_fields = 0;
  FOR_EACH_PLACE(place, layout_of(node)->enums) {
    int *value = field_at(node, place->offset);
    if (*value && !tree_enum_name(place->descriptor->descriptor, *value))
      *value = 0;
  }
}

// [-] digits [. digits] [e [sign] digits]
static bool is_number(const char *text) {
  static const char digits[] = "0123456789";
  text += *text == '-';
  size_t whole = strspn(text, digits);
  size_t fraction = text[whole] == '.' ? strspn(text + whole + 1, digits) : 0;
  if (!whole && !fraction)
    return false;
  text += whole + (text[whole] == '.') + fraction;
  if (*text != 'e' && *text != 'E')
    return !*text;
  text += text[1] == '+' || text[1] == '-' ? 2 : 1;
  return *text && !text[strspn(text, digits)];
}

static bool is_parameter(const char *text) {
  if (!*text || !strchr("?:@$", *text))
    return false;
  for (const char *c = text + 1; *c; c++) {
    bool letter = (*c | 0x20) >= 'a' && (*c | 0x20) <= 'z';
    bool word = letter || *c == '_' || (*c & 0x80);
    if (!(*c >= '0' && *c <= '9') && (*text == '?' || !word))
      return false;
  }
  return *text == '?' || text[1];
}

// Symbols that start no comment, or words in capitals.
static bool is_operator_name(const char *text) {
  bool is_words = *text != ' ' && !text[strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ ")];
  return *text && (is_words || (!text[strspn(text, "+-*/<>=~!@#%^&|`?")] && !strstr(text, "--") &&
                                !strstr(text, "/*")));
}

static ProtobufCBinaryData up_to_nul(ProtobufCBinaryData data) {
  const uint8_t *nul = data.len ? memchr(data.data, 0, data.len) : NULL;
  return (ProtobufCBinaryData){nul ? (size_t)(nul - data.data) : data.len, data.data};
}

static Call *call_in_shape(Call *call, size_t n_args) {
  if (call && !n_args) {
    call->distinct = false;
    call->n_order_by = 0;
  }
  if (call && call->over && *call->over->name) {
    char *name = call->over->name;
    window__init(call->over);
    call->over->name = name;
  }
  return call && (call->distinct || call->n_order_by || call->filter || call->over) ? call : NULL;
}

// Copies into `expr` the fields of `old` that its operator uses.
static void keep_own_fields(Arena *arena, Expr *expr, const Expr *old) {
  switch (old->op) {
  case OP__INTEGER: expr->integer = old->integer; break;
  case OP__REAL: expr->name = is_number(old->name) ? old->name : "0.0"; break;
  case OP__TEXT: expr->data = up_to_nul(old->data); break;
  case OP__BLOB: expr->data = old->data; break;
  case OP__PARAMETER: expr->name = is_parameter(old->name) ? old->name : "?"; break;
  case OP__COLUMN:
    expr->table = old->table;
    expr->name = old->name;
    expr->schema = *old->table ? old->schema : "";
    expr->may_be_string = old->may_be_string && !*old->table;
    break;
  case OP__ANY_SELECT:
  case OP__ALL_SELECT:
  case OP__IN_SELECT:
  case OP__EXISTS:
  case OP__SUBQUERY: expr->select = or_empty_select(arena, old->select); break;
  case OP__CAST: expr->name = old->name; break;
  case OP__COLLATE:
    expr->collation = old->collation ? old->collation : COLLATION__BINARY;
    expr->name = old->collation == COLLATION__UNLISTED_COLLATION ? old->name : "";
    break;
  case OP__CALL:
    expr->fn = dialect_kind_has_function(old->fn) ? old->fn : FN__abs;
    expr->name = function_has(old->fn, FN_IS_UNLISTED) ? old->name : "";
    expr->call = call_in_shape(old->call, old->n_args);
    break;
  case OP__RAISE:
    expr->conflict =
        old->conflict && old->conflict != CONFLICT__OR_REPLACE ? old->conflict : CONFLICT__OR_ABORT;
    if (expr->conflict != CONFLICT__OR_IGNORE)
      expr->data = up_to_nul(old->data);
    break;
  default: break;
  }
}

static void fix_expr(Arena *arena, Expr *expr) {
  expr->op = DIALECT_KIND->has_operator(expr->op) ? expr->op : OP__NULL;
  const Operator *syntax = operator_of(expr->op);
  Expr old = *expr;
  *expr = (Expr)EXPR__INIT;
  expr->op = old.op;
  expr->args = old.args;
  expr->n_args = at_most(old.n_args, syntax->max_args);
  while (expr->n_args < syntax->min_args)
    APPEND(arena, expr, args, NODE(arena, expr));
  expr->negated = old.negated && is_negatable(old.op);
  if (operator_has(old.op, OP_NAMES_OPERATOR))
    expr->name = is_operator_name(old.name) ? old.name : "=";
  keep_own_fields(arena, expr, &old);
}

static Expr *frame_offset(Arena *arena, Frame__Bound bound, Expr *offset) {
  if (bound != FRAME__BOUND__PRECEDING && bound != FRAME__BOUND__FOLLOWING)
    return NULL;
  return offset ? offset : expr_integer(arena, 1);
}

static void fix_frame(Arena *arena, Frame *frame) {
  if (frame->start == FRAME__BOUND__UNBOUNDED_FOLLOWING)
    frame->start = FRAME__BOUND__FOLLOWING;
  if (frame->end == FRAME__BOUND__UNBOUNDED_PRECEDING)
    frame->end = FRAME__BOUND__PRECEDING;
  if (frame->start == FRAME__BOUND__CURRENT_ROW && frame->end == FRAME__BOUND__PRECEDING)
    frame->end = FRAME__BOUND__CURRENT_ROW;
  if (frame->start == FRAME__BOUND__FOLLOWING && frame->end != FRAME__BOUND__UNBOUNDED_FOLLOWING)
    frame->end = FRAME__BOUND__FOLLOWING;
  frame->start_offset = frame_offset(arena, frame->start, frame->start_offset);
  frame->end_offset = frame_offset(arena, frame->end, frame->end_offset);
}

static void fix_first_source(Source *const *sources, size_t count) {
  if (!count)
    return;
  sources[0]->join = JOIN__COMMA;
  sources[0]->natural = false;
  sources[0]->on = NULL;
  sources[0]->n_using_columns = 0;
}

static void fix_source(Source *source) {
  if (source->select || source->n_nested == 1)
    source->n_nested = 0;
  fix_first_source(source->nested, source->n_nested);
  source->lateral = source->lateral && source->select;
  source->as_function = source->as_function && source->lateral;
  if (source->select || source->n_nested) {
    source->schema = source->name = "";
    source->n_arguments = source->n_columns = 0;
  }
  if (source->select || source->n_nested || source->n_arguments) {
    source->indexed_by = "";
    source->not_indexed = false;
  }
  source->not_indexed = source->not_indexed && !*source->indexed_by;
  source->natural = source->natural && source->join != JOIN__COMMA;
  if (source->natural)
    source->on = NULL;
  if (source->natural || source->on)
    source->n_using_columns = 0;
}

static void fix_core(Arena *arena, Core *core) {
  if (core->n_rows) {
    Core old = *core;
    core__init(core);
    core->compound = old.compound;
    core->rows = old.rows;
    core->n_rows = old.n_rows;
  } else if (!core->n_results) {
    core_add_result(arena, core, NODE(arena, expr), "");
  }
  core->distinct = core->distinct && !core->n_distinct_on;
  fix_first_source(core->from, core->n_from);
}

static With *with_in_shape(With *with) {
  return with && with->n_tables ? with : NULL;
}

static void fix_select(Arena *arena, Select *select) {
  select->with = with_in_shape(select->with);
  if (!select->n_cores)
    APPEND(arena, select, cores, NODE(arena, core));
  select->cores[0]->compound = COMPOUND__UNION_ALL;
  if (select->cores[select->n_cores - 1]->n_rows) {
    select->n_order_by = 0;
    select->limit = NULL;
  }
  if (!select->limit)
    select->offset = NULL;
}

// A foreign key's columns are bare names.
static void fix_foreign_key(Arena *arena, Constraint *constraint, ForeignKey *foreign) {
  constraint->foreign = foreign ? foreign : NODE(arena, foreign_key);
  for (size_t i = 0; i < constraint->n_key; i++) {
    const Expr *column = constraint->key[i]->expr;
    constraint->key[i] = ordering_of(arena, expr_column(arena, "", column ? column->name : ""));
  }
}

static void fix_constraint(Arena *arena, Constraint *constraint, bool on_table) {
  forget_unknown(&constraint->base);
  Constraint old = *constraint;
  constraint__init(constraint);
  Constraint__Kind kind =
      on_table && !constraint_traits(old.kind)->suits_table ? CONSTRAINT__KIND__UNIQUE : old.kind;
  constraint->kind = kind;
  constraint->name = old.name;
  if (on_table && kind != CONSTRAINT__KIND__CHECK) {
    constraint->key = old.key;
    constraint->n_key = old.n_key;
    if (!old.n_key)
      APPEND(arena, constraint, key, ordering_of(arena, expr_column(arena, "", "")));
  }
  if (constraint_traits(kind)->has_conflict_clause)
    constraint->conflict = old.conflict;
  else if (kind == CONSTRAINT__KIND__REFERENCES)
    fix_foreign_key(arena, constraint, old.foreign);
  else if (kind == CONSTRAINT__KIND__COLLATE)
    constraint->collation = old.collation ? old.collation : COLLATION__BINARY;
  else
    constraint->expr = or_null_literal(arena, old.expr);
  if (constraint->collation == COLLATION__UNLISTED_COLLATION)
    constraint->collation_name = old.collation_name;
  constraint->descending = old.descending && kind == CONSTRAINT__KIND__PRIMARY_KEY && !on_table;
  constraint->autoincrement = old.autoincrement && kind == CONSTRAINT__KIND__PRIMARY_KEY;
  constraint->stored = old.stored && kind == CONSTRAINT__KIND__GENERATED;
}

static void fix_bound(PartitionBound *bound) {
  bool is_range = !bound->n_values && bound->n_lower && bound->n_upper;
  if (!is_range)
    bound->n_lower = bound->n_upper = 0;
  bound->modulus = bound->n_values || is_range ? 0 : bound->modulus;
  bound->remainder = bound->modulus ? bound->remainder : 0;
}

static void fix_table(Arena *arena, TableDef *table) {
  if (table->partitioning && !table->partitioning->n_key)
    table->partitioning = NULL;
  if (table->bound) {
    fix_bound(table->bound);
    table->n_columns = table->n_constraints = 0;
  } else if (!table->n_columns)
    APPEND(arena, table, columns, NODE(arena, column_def));
  for (size_t i = 0; i < table->n_columns; i++) {
    for (size_t j = 0; j < table->columns[i]->n_constraints; j++)
      fix_constraint(arena, table->columns[i]->constraints[j], false);
  }
  for (size_t i = 0; i < table->n_constraints; i++)
    fix_constraint(arena, table->constraints[i], true);
}

// Makes the statement one that a trigger's body may hold.
static void fix_body_statement(Arena *arena, Statement *statement) {
  forget_unknown(&statement->base);
  if (!is_write(statement->verb))
    statement->verb = VERB__SELECT;
  if (statement->verb == VERB__INSERT)
    statement->select = or_empty_select(arena, statement->select);
  statement->schema = "";
  statement->pick = 0;
  statement->is_checked = false;
  statement->n_parameters = statement->n_parameter_commands = 0;
  if (statement->write) {
    statement->write->with = NULL;
    statement->write->alias = statement->write->indexed_by = "";
    statement->write->not_indexed = false;
    statement->write->n_returning = 0;
  }
}

static void fix_trigger(Arena *arena, TriggerDef *trigger) {
  if (!trigger->n_body)
    APPEND(arena, trigger, body, NODE(arena, statement));
  for (size_t i = 0; i < trigger->n_body; i++)
    fix_body_statement(arena, trigger->body[i]);
}

static void fix_upserts(Arena *arena, Write *write, Select *rows) {
  for (size_t i = 0; i < write->n_upserts; i++) {
    Upsert *upsert = write->upserts[i];
    if (!upsert->n_assignments)
      upsert->where = NULL;
    // Only the last clause may lack a target.
    if (!upsert->n_target) {
      upsert->target_where = NULL;
      write->n_upserts = i + 1;
    }
  }
  if (!write->n_upserts || !rows->n_cores || rows->n_order_by || rows->limit)
    return;
  // Otherwise ON CONFLICT would be read as the start of a join constraint.
  Core *last = rows->cores[rows->n_cores - 1];
  if (last->n_from && !last->where && !last->n_group_by)
    last->where = expr_boolean(arena, true);
}

static void fix_merge(Arena *arena, Write *write) {
  write->n_assignments = write->n_returning = 0;
  write->where = or_null_literal(arena, write->where);
  FOR_EACH(action, write->merge_actions, write->n_merge_actions) {
    (*action)->deletes =
        (*action)->deletes && !(*action)->is_unmatched && !(*action)->n_assignments;
  }
}

static void fix_write(Arena *arena, Statement *statement) {
  Write *write = statement->write;
  write->n_merge_actions =
      statement->verb == VERB__UPDATE && write->n_from ? write->n_merge_actions : 0;
  write->overrides = write->overrides && statement->select;
  write->with = with_in_shape(write->with);
  if (statement->verb == VERB__INSERT) {
    write->indexed_by = "";
    write->where = NULL;
  }
  write->not_indexed = write->not_indexed && !*write->indexed_by && statement->verb != VERB__INSERT;
  if (statement->verb != VERB__UPDATE)
    write->n_assignments = write->n_from = 0;
  else if (write->n_merge_actions)
    fix_merge(arena, write);
  else if (!write->n_assignments)
    APPEND(arena, write, assignments, NODE(arena, assignment));
  if (statement->verb == VERB__DELETE)
    write->conflict = CONFLICT__UNSTATED;
  fix_first_source(write->from, write->n_from);
  if (statement->select) {
    fix_select(arena, statement->select);
    fix_upserts(arena, write, statement->select);
  } else {
    write->n_upserts = 0;
  }
}

static void keep_shared_fields(Arena *arena, Statement *statement, const Statement *old) {
  unsigned uses = verb_traits(old->verb)->fields;
  statement->verb = old->verb;
  statement->pick = old->pick;
  statement->is_checked = old->is_checked;
  statement->parameters = old->parameters;
  statement->n_parameters = old->n_parameters;
  statement->parameter_commands = old->parameter_commands;
  statement->n_parameter_commands = old->n_parameter_commands;
  statement->name = uses & USES_NAME ? old->name : "";
  statement->schema = (uses & USES_SCHEMA) && *old->name ? old->schema : "";
  statement->new_name = uses & USES_NEW_NAME ? old->new_name : "";
  statement->temporary = (uses & USES_TEMPORARY) && old->temporary;
  statement->conditional = (uses & USES_CONDITIONAL) && old->conditional;
  statement->columns = old->columns;
  statement->n_columns = uses & USES_COLUMNS ? old->n_columns : 0;
  if (uses & USES_SELECT)
    statement->select =
        old->verb == VERB__INSERT ? old->select : or_empty_select(arena, old->select);
  if (uses & USES_TABLE)
    statement->table = old->table ? old->table : NODE(arena, table_def);
}

// Only a CHECK can be given a name by ALTER, and only NOT NULL a conflict action that counts.
static Constraint *constraint_of_kind(Arena *arena, const Constraint *old, Constraint__Kind kind) {
  Constraint *constraint = constraint_of(arena, kind);
  if (kind == CONSTRAINT__KIND__CHECK) {
    constraint->name = old ? old->name : "";
    constraint->expr = or_null_literal(arena, old ? old->expr : NULL);
  } else if (old && ENUM_NAME(conflict, old->conflict)) {
    constraint->conflict = old->conflict;
  }
  return constraint;
}

static void fix_statement(Arena *arena, Statement *statement) {
  statement->verb = DIALECT_KIND->has_verb(statement->verb) ? statement->verb : VERB__SELECT;
  Statement old = *statement;
  statement__init(statement);
  keep_shared_fields(arena, statement, &old);
  switch (old.verb) {
  case VERB__INSERT:
  case VERB__UPDATE:
  case VERB__DELETE:
    statement->write = old.write ? old.write : NODE(arena, write);
    DIALECT_KIND->drop_foreign_fields(statement->write);
    fix_write(arena, statement);
    break;
  case VERB__CREATE_INDEX:
    statement->index = old.index ? old.index : NODE(arena, index_def);
    if (!statement->index->n_key)
      APPEND(arena, statement->index, key, NODE(arena, ordering));
    break;
  case VERB__CREATE_TRIGGER:
    statement->trigger = old.trigger ? old.trigger : NODE(arena, trigger_def);
    if (statement->trigger->event != TRIGGER_DEF__EVENT__UPDATE)
      statement->n_columns = 0;
    break;
  case VERB__ADD_COLUMN:
    statement->table->n_columns = at_most(statement->table->n_columns, 1);
    statement->table->n_constraints = 0;
    statement->table->strict = statement->table->without_rowid = false;
    break;
  case VERB__ADD_CHECK:
    statement->constraint = constraint_of_kind(arena, old.constraint, CONSTRAINT__KIND__CHECK);
    break;
  case VERB__SET_NOT_NULL:
    statement->constraint = constraint_of_kind(arena, old.constraint, CONSTRAINT__KIND__NOT_NULL);
    // fallthrough
  case VERB__DROP_NOT_NULL:
  case VERB__RENAME_COLUMN:
  case VERB__DROP_COLUMN:
    APPEND(arena, statement, columns, "");
    statement->n_columns = 1;
    break;
  case VERB__RAW: statement->raw = old.raw; break;
  default: DIALECT_KIND->keep_own_fields(arena, statement, &old); break;
  }
}

static void fix_small_node(Arena *arena, void *node) {
  if (IS_NODE(node, result)) {
    Result *result = node;
    *(result->expr ? &result->star_of : &result->alias) = "";
  } else if (IS_NODE(node, ordering)) {
    Ordering *ordering = node;
    ordering->expr = or_null_literal(arena, ordering->expr);
  } else if (IS_NODE(node, row) && !((Row *)node)->n_values) {
    APPEND(arena, (Row *)node, values, NODE(arena, expr));
  } else if (IS_NODE(node, cte)) {
    Cte *cte = node;
    cte->select = or_empty_select(arena, cte->select);
  } else if (IS_NODE(node, assignment)) {
    Assignment *assignment = node;
    assignment->value = or_null_literal(arena, assignment->value);
    if (!assignment->n_columns)
      APPEND(arena, assignment, columns, "");
  }
}

static bool fix_node(void *node, void *arena) {
  forget_unknown(node);
  if (IS_NODE(node, expr)) {
    fix_expr(arena, node);
    return true;
  }
  DIALECT_KIND->drop_foreign_fields(node);
  if (IS_NODE(node, source))
    fix_source(node);
  else if (IS_NODE(node, core))
    fix_core(arena, node);
  else if (IS_NODE(node, select))
    fix_select(arena, node);
  else if (IS_NODE(node, statement))
    fix_statement(arena, node);
  else if (IS_NODE(node, table_def))
    fix_table(arena, node);
  else if (IS_NODE(node, trigger_def))
    fix_trigger(arena, node);
  else if (IS_NODE(node, frame))
    fix_frame(arena, node);
  else
    fix_small_node(arena, node);
  return true;
}

void shape_fix(Arena *arena, void *node) {
  tree_walk(node, fix_node, arena);
}
