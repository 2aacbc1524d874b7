// Window functions.
#include "grammar/dialects/sqlite/generate/productions.h"

static Expr *generate_distance(Generator *g, Frame__Unit unit) {
  return unit == FRAME__UNIT__RANGE && chance(g, FRACTIONAL_DISTANCE)
             ? expr_real(g->arena, arena_format(g->arena, "%zu.5", below(g, 2)))
             : expr_integer(g->arena, (int64_t)below(g, 3));
}

static Frame *generate_frame(Generator *g) {
  Frame *frame = NODE(g->arena, frame);
  frame->unit = (Frame__Unit)choose_value(g, WHICH_FRAME_UNIT);
  frame->start = (Frame__Bound)choose_value(g, WHICH_FRAME_START);
  frame->end = (Frame__Bound)choose_value(g, WHICH_FRAME_END);
  frame->start_offset = generate_distance(g, frame->unit);
  frame->end_offset = generate_distance(g, frame->unit);
  frame->exclude = (Frame__Exclude)choose_value(g, WHICH_EXCLUSION);
  return frame;
}

// Leaves no ties, as far as the sources allow, so that the function has only one right answer.
static void complete_order(Generator *g, const Sight *sight, Window *window) {
  for (size_t i = 0; sight->is_grouped && i < sight->keys.n_items; i++)
    APPEND(g->arena, window, order_by, ordering_of(g->arena, reused(g, sight->keys.items[i])));
  FOR_EACH(source, sight->sources, sight->is_grouped ? 0 : sight->n_sources) {
    bool has_rowid = source->table && source->table->has_rowid;
    for (size_t i = 0; i < (has_rowid ? 1 : source->columns.n_items) && i < 3; i++)
      APPEND(
          g->arena, window, order_by,
          ordering_of(g->arena, expr_column(g->arena, source->qualifier,
                                            has_rowid ? "rowid" : source->columns.items[i].name)));
  }
}

static Window *generate_window(Generator *g, const Sight *sight, Fn fn) {
  Window *window = NODE(g->arena, window);
  while (window->n_partition_by < 2 && chance(g, ANOTHER_PARTITION_TERM))
    APPEND(g->arena, window, partition_by,
           generate_expr(g, sight, chance(g, COMPUTED_PARTITION_TERM)));
  if (chance(g, WINDOW_HAS_FRAME))
    window->frame = generate_frame(g);
  bool by_distance = window->frame && window->frame->unit == FRAME__UNIT__RANGE;
  if (by_distance || chance(g, WINDOW_HAS_ORDER))
    APPEND(g->arena, window, order_by,
           generate_ordering(g, generate_expr(g, sight, chance(g, COMPUTED_WINDOW_ORDER))));
  bool counts_rows =
      (window->frame && window->frame->unit == FRAME__UNIT__ROWS) ||
      (function_of(fn)->family == FAMILY_WINDOW && function_has(fn, FN_HEEDS_ROW_ORDER)) ||
      fn == FN__group_concat;
  if (counts_rows && !by_distance)
    complete_order(g, sight, window);
  return window;
}

// Calls share one pass over the rows if their windows are the same, or seem to be.
static Window *similar_window(Generator *g, const Window *window) {
  Window *similar = tree_clone(g->arena, window);
  similar->name = "";
  Frame *other = generate_frame(g);
  Alternative change = choose(g, WHICH_CHANGE_OF_WINDOW);
  if (change == WINDOW_REVERSED && similar->n_order_by)
    similar->order_by[0]->descending = !similar->order_by[0]->descending;
  else if (change == WINDOW_WITH_OTHER_EXCLUSION && similar->frame)
    similar->frame->exclude = other->exclude;
  else if (change == WINDOW_WITH_OTHER_OFFSET && similar->frame)
    similar->frame->end_offset = other->end_offset;
  else if (change == WINDOW_WITH_OTHER_FRAME)
    similar->frame = other;
  return similar;
}

// Moves the window, or all but its frame, into the WINDOW clause.
static Window *named(Generator *g, Core *core, Window *window) {
  Window *use = NODE(g->arena, window);
  window->name = arena_numbered(g->arena, "w", core->n_windows);
  APPEND(g->arena, core, windows, window);
  if (!window->frame || chance(g, NAMED_WINDOW_KEEPS_FRAME)) {
    use->name = window->name;
    return use;
  }
  use->inherits = window->name;
  use->frame = window->frame;
  window->frame = NULL;
  return use;
}

static Expr *generate_builtin(Generator *g, const Sight *sight) {
  Fn fn = some_function_of(g, FAMILY_WINDOW);
  const Function *function = function_of(fn);
  Expr *call = expr_call(g->arena, fn, NULL);
  for (size_t i = 0, count = random_between(&g->random, function->min_args, function->max_args);
       i < count; i++) {
    bool is_count = argument_role(fn, i) == ROLE_SMALL_INTEGER && !chance(g, OFFSET_FROM_THE_ROW);
    PUSH(g->arena, call, args,
         is_count ? expr_integer(g->arena, 1 + (int64_t)below(g, 3)) : generate_expr(g, sight, 0));
  }
  call->call = NODE(g->arena, call);
  return call;
}

static Expr *generate_function_to_window(Generator *g, const Sight *sight) {
  if (!sight->is_grouped)
    return chance(g, BUILTIN_WINDOW_FUNCTION) ? generate_builtin(g, sight)
                                              : generate_aggregate(g, sight);
  if (!chance(g, WINDOW_OVER_GROUPS))
    return generate_builtin(g, sight);
  Expr *call =
      expr_call(g->arena, (Fn)choose_value(g, WHICH_LONE_AGGREGATE), generate_operand(g, sight));
  call->call = NODE(g->arena, call);
  return call;
}

Expr *generate_window_call(Generator *g, const Sight *sight, Core *core) {
  Expr *call = generate_function_to_window(g, sight);
  call->call->distinct = false;
  call->call->n_order_by = 0;
  const Window *earlier = sight->seen->window;
  Window *window = earlier && chance(g, WINDOW_LIKE_THE_LAST) ? similar_window(g, earlier)
                                                              : generate_window(g, sight, call->fn);
  sight->seen->window = window;
  call->call->over = core && chance(g, NAMED_WINDOW) ? named(g, core, window) : window;
  return call;
}
