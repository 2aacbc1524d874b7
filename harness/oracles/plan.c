// One query gives one answer, whichever way it is planned.
#include "grammar/syntax/print.h"
#include "harness/oracles/prepared.h"
#include "harness/session/derive.h"
#include "harness/subject/trust.h"

#include <string.h>

enum { SWITCH_BITS = 32, INDEX_WAYS = 4 };

static const char SAME_ANSWER[] = "A query gives the same answer under every plan.";

// NULL is the statement as written.
static Side ask_replanned(const Subject *subject, const Select *select) {
  Side side = select ? ask_second(subject, select)
                     : ask_sql(subject, REPRO_SECOND_QUERY, subject->sql, NULL);
  side.select = subject->statement->select;
  return side;
}

// Two runs of one program are not a check. A different number of steps, or different rows, prove
// that the programs differ, and cost nothing; comparing EXPLAIN took an eighth of all the time.
static void judge_plans(const Subject *subject, const Side *first, const Side *second) {
  bool differ = first->answer.steps != second->answer.steps ||
                !rows_same_sequence(&first->answer.rows, &second->answer.rows);
  Stats *stats = subject->options->stats;
  if (stats) {
    stats->plan_pairs++;
    stats->plan_pairs_differing += differ;
  }
  if (differ)
    judge(subject, first, second, SAME_ANSWER);
}

static void compare_rewritten(const Subject *subject, const Select *select) {
  Side first = ask_first(subject, NULL);
  Side second = ask_replanned(subject, select);
  judge_plans(subject, &first, &second);
}

static bool always(const Subject *subject, Site site) {
  return true;
}

static bool reads_a_table(const Subject *subject, Site site) {
  for (size_t i = 0; i < subject->bound->n_ranges; i++) {
    if (subject->bound->ranges[i]->table)
      return true;
  }
  return subject->bound->error.kind;
}

// ---- Switches and pragmas ----

static void compare_with_switches(const Subject *subject, uint32_t mask) {
  Side first = ask_first(subject, NULL);
  set_switches(subject, mask);
  Side second = ask_replanned(subject, NULL);
  set_switches(subject, 0);
  judge_plans(subject, &first, &second);
}

static void check_no_switches(const Subject *subject, Site site) {
  uint32_t all = 0;
  for (const EngineSwitch *option = engine_switches(subject->options->engine); option->name;
       option++)
    all |= option->mask;
  compare_with_switches(subject, all);
}

static bool is_a_switch(const Subject *subject, Site site) {
  const EngineSwitch *option = engine_switches(subject->options->engine);
  while (option->name && option->mask != 1U << site.way)
    option++;
  return option->name != NULL;
}

static void check_one_switch(const Subject *subject, Site site) {
  compare_with_switches(subject, 1U << site.way);
}

static void compare_with_pragma_flipped(const Subject *subject, PragmaId pragma) {
  bool was_on = pragma_is_on(subject, pragma);
  Side first = ask_first(subject, NULL);
  set_pragma(subject, pragma, !was_on);
  Side second = ask_replanned(subject, NULL);
  set_pragma(subject, pragma, was_on);
  judge_plans(subject, &first, &second);
}

static bool has_several_sources(const Subject *subject, Site site) {
  return subject->bound->n_ranges > 1 || subject->bound->error.kind;
}

static void check_automatic_index(const Subject *subject, Site site) {
  compare_with_pragma_flipped(subject, PRAGMA_ID__automatic_index);
}

static void check_scan_direction(const Subject *subject, Site site) {
  compare_with_pragma_flipped(subject, PRAGMA_ID__reverse_unordered_selects);
}

// ---- Indexes ----

static bool is_stored_table(const Range *range) {
  return range->table && range->table->kind == OBJECT_TABLE;
}

static bool reads_an_indexed_table(const Subject *subject, Site site) {
  for (size_t i = 0; i < subject->bound->n_ranges; i++) {
    const Range *range = subject->bound->ranges[i];
    if (is_stored_table(range) && has_indexes(subject->catalog, range->table))
      return true;
  }
  return false;
}

static void *forbid_indexes(const void *node, void *context) {
  const Subject *subject = context;
  const Range *range = range_of_source(subject->bound, node);
  if (!range || !is_stored_table(range))
    return NULL;
  Source *source = tree_shallow(subject->arena, node);
  source->not_indexed = true;
  source->on = tree_rewrite(subject->arena, source->on, forbid_indexes, context);
  return source;
}

static void check_no_indexes(const Subject *subject, Site site) {
  compare_rewritten(subject, rewritten_statement(subject->arena, subject->bound, forbid_indexes,
                                                 (void *)subject));
}

// A partial index is left out: most queries cannot be made to use one.
static const Object *forcible_index(const Subject *subject, Site site) {
  unsigned skipped = 0;
  FOR_EACH_OBJECT(object, subject->catalog) {
    if (is_stored_table(site.range) && belongs_to(object, OBJECT_INDEX, site.range->table) &&
        !object->definition->index->where && skipped++ == site.way)
      return object;
  }
  return NULL;
}

static bool has_forcible_index(const Subject *subject, Site site) {
  return forcible_index(subject, site) != NULL;
}

static void check_forced_index(const Subject *subject, Site site) {
  Source *source = tree_shallow(subject->arena, site.range->source);
  source->indexed_by = forcible_index(subject, site)->name;
  compare_rewritten(subject,
                    statement_with(subject->arena, subject->bound, site.range->source, source));
}

// ---- Join order ----

enum { AS_WRITTEN, REVERSED, ROTATED, ORDER_WAYS };

static bool can_reorder(const Subject *subject, Site site) {
  const Core *arm = site.scope->core;
  bool has_inner_join = false;
  bool all_free = !site.scope->n_using_terms && !subject->bound->has_table_arguments;
  for (size_t i = 0; i < arm->n_from; i++) {
    has_inner_join |= i > 0 && join_traits(arm->from[i]->join)->can_be_reordered;
    all_free = all_free && !is_outer_join(arm->from[i]->join) && !arm->from[i]->n_arguments;
  }
  if (site.way == AS_WRITTEN)
    return has_inner_join;
  return all_free && arm->n_from > site.way;
}

// CROSS JOIN fixes the order of the loops.
static void check_join_order(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Core *arm = site.scope->core;
  Core *reordered = tree_shallow(arena, arm);
  reordered->n_from = 0;
  for (size_t i = 0; i < arm->n_from; i++) {
    size_t taken = site.way == AS_WRITTEN ? i
                   : site.way == REVERSED ? arm->n_from - 1 - i
                                          : (i + 1) % arm->n_from;
    Source *source = tree_shallow(arena, arm->from[taken]);
    if (!is_outer_join(source->join))
      source->join = i ? JOIN__CROSS : JOIN__COMMA;
    if (site.way != AS_WRITTEN) {
      reordered->where = expr_joined(arena, OP__AND, source->on, reordered->where);
      source->on = NULL;
    }
    PUSH(arena, reordered, from, source);
  }
  compare_rewritten(subject, statement_with(arena, subject->bound, arm, reordered));
}

// ---- Statistics ----

static bool can_change_statistics(const Subject *subject, Site site) {
  for (size_t i = 0; i < subject->bound->n_ranges; i++) {
    const Object *table = subject->bound->ranges[i]->table;
    if (table && table->kind == OBJECT_STATISTICS)
      return false;
  }
  return reads_a_table(subject, site) && can_undo(subject) &&
         !reads_reflective_table(subject->bound);
}

// Way 0 gathers true statistics. Way 1 makes every table look large, and every index selective
// in all but its first column, which invites skip-scans and Bloom filters.
static void check_statistics(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  run_step(subject, "SAVEPOINT statistics");
  run_step(subject, "ANALYZE main");
  if (site.way) {
    run_step(subject, "UPDATE sqlite_stat1 SET stat = '100000 5000 10 2 1'");
    run_step(subject, "ANALYZE sqlite_master");
  }
  Side second = ask_replanned(subject, NULL);
  run_step(subject, "ROLLBACK TO statistics");
  run_step(subject, "RELEASE statistics");
  // The planner's copy of the statistics does not follow a rollback.
  if (catalog_relation(subject->catalog, "sqlite_stat1"))
    run_step(subject, "ANALYZE sqlite_master");
  judge_plans(subject, &first, &second);
}

// ---- Materialisation ----

static const Cte *cte_of(const Subject *subject, const Query *query) {
  const With *with = subject->bound->with;
  for (size_t i = 0; with && i < with->n_tables; i++) {
    if (with->tables[i]->select == query->select)
      return with->tables[i];
  }
  return NULL;
}

static bool can_materialize(const Subject *subject, Site site) {
  if (site.query->use != USE_SOURCE || site.query->is_recursive)
    return false;
  if (cte_of(subject, site.query))
    return dialect_has(&subject->dialect, FEATURE_CTE_HINTS);
  const Select *select = site.query->select;
  return site.way == 0 && !select->limit && !select->cores[select->n_cores - 1]->n_rows;
}

// A CTE gets each hint. A subquery gets an OFFSET, which keeps it from being merged.
static void check_materialization(const Subject *subject, Site site) {
  Arena *arena = subject->arena;
  const Cte *cte = cte_of(subject, site.query);
  if (cte) {
    Cte *hinted = tree_shallow(arena, cte);
    hinted->hint = site.way ? CTE__HINT__NOT_MATERIALIZED : CTE__HINT__MATERIALIZED;
    compare_rewritten(subject, statement_with(arena, subject->bound, cte, hinted));
    return;
  }
  Select *fenced = tree_shallow(arena, site.query->select);
  fenced->limit = expr_integer(arena, -1);
  fenced->offset = expr_integer(arena, 0);
  compare_rewritten(subject, statement_with(arena, subject->bound, site.query->select, fenced));
}

// ---- Prepared statements ----

static void check_parameters(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  RunOptions options = {0};
  const Select *select = with_parameters_for_literals(subject, &options);
  add_binding_steps(subject, &options);
  Side second =
      ask_sql(subject, REPRO_SECOND_QUERY, print_select(subject->arena, select), &options);
  second.select = select;
  judge(subject, &first, &second, "A bound parameter acts as the literal that it stands for.");
}

static void check_second_run(const Subject *subject, Site site) {
  Side first = ask_first(subject, NULL);
  keep_prepared(subject, subject->sql, (RunOptions){.keeping = KEEP_AFTER_RUN});
  Side second = resume_kept(subject, subject->sql, first.select, (RunOptions){0});
  judge(subject, &first, &second,
        "A prepared statement gives the same answer when it is reset and run again.");
}

static const OracleVariant VARIANTS[] = {
    {VARIANT__PLAN_NO_SWITCHES, 40, AT_STATEMENT, 1, always, check_no_switches, FROM_TEXT},
    {VARIANT__PLAN_NO_INDEXES, 8, AT_STATEMENT, 1, reads_an_indexed_table, check_no_indexes},
    {VARIANT__PLAN_FORCED_INDEX, 12, AT_RANGE, INDEX_WAYS, has_forcible_index, check_forced_index},
    {VARIANT__PLAN_AUTOMATIC_INDEX, 2, AT_STATEMENT, 1, has_several_sources, check_automatic_index,
     FROM_TEXT},
    {VARIANT__PLAN_SCAN_DIRECTION, 4, AT_STATEMENT, 1, reads_a_table, check_scan_direction,
     FROM_TEXT},
    {VARIANT__PLAN_JOIN_ORDER, 10, AT_SCOPE, ORDER_WAYS, can_reorder, check_join_order},
    {VARIANT__PLAN_MATERIALIZATION, 8, AT_QUERY, 2, can_materialize, check_materialization},
    {VARIANT__PLAN_ONE_SWITCH, 2, AT_STATEMENT, SWITCH_BITS, is_a_switch, check_one_switch,
     FROM_TEXT},
    {VARIANT__PLAN_STATISTICS, 2, AT_STATEMENT, 2, can_change_statistics, check_statistics,
     FROM_TEXT, .is_costly = true},
    {VARIANT__PLAN_PARAMETERS, 3, AT_STATEMENT, 1, has_literal, check_parameters},
    {VARIANT__PLAN_SECOND_RUN, 1, AT_STATEMENT, 1, always, check_second_run, FROM_TEXT},
};

const Oracle PLAN_ORACLE = {ORACLE_ID__PLAN,      "plan",       PHASE_AFTER_RUN,
                            NEEDS_ROWS,           .share = 100, .share_if_empty = 45,
                            VARIANTS_OF(VARIANTS)};
