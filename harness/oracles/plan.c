// One query gives one answer, whichever way it is planned.
#include "harness/oracles/plan.h"

#include "grammar/syntax/print.h"
#include "harness/oracles/prepared.h"
#include "harness/subject/derive.h"
#include "harness/subject/hooks.h"

#include <string.h>

enum { INDEX_WAYS = 4 };

static const char SAME_ANSWER[] = "A query gives the same answer under every plan.";

typedef struct {
  Side side;
  // NULL where the steps tell plans apart, or the engine does not show them.
  const char *plan;
} Planned;

// Goes straight after the query has run, while the planner is still set as it was for that.
static Planned with_plan(const Subject *subject, Side side) {
  bool has_steps = engine_can(subject->options->engine, CAN_COUNT_STEPS);
  return (Planned){side, has_steps ? NULL : plan_of_query(subject, side.sql)};
}

static Planned ask_usual(const Subject *subject) {
  return with_plan(subject, ask_first(subject, NULL));
}

// NULL is the statement as written.
static Planned ask_replanned(const Subject *subject, const Select *select) {
  Side side = select ? ask_second(subject, select)
                     : ask_sql(subject, REPRO_SECOND_QUERY, subject->sql, NULL);
  side.select = subject->statement->select;
  return with_plan(subject, side);
}

// A different number of steps, or different rows, prove that the programs differ, and cost nothing.
// To ask for each plan would take an eighth of all the time, so that is done only without steps.
static bool plans_differ(const Planned *first, const Planned *second) {
  const Answer *a = &first->side.answer, *b = &second->side.answer;
  return a->steps != b->steps || a->plan_shape != b->plan_shape ||
         !rows_same_sequence(&a->rows, &b->rows) ||
         (first->plan && second->plan && strcmp(first->plan, second->plan) != 0);
}

// Two runs of one plan are not a check.
static void judge_plans(const Subject *subject, const Planned *first, const Planned *second) {
  bool differ = plans_differ(first, second);
  Stats *stats = subject->options->stats;
  if (stats) {
    stats->plan_pairs++;
    stats->plan_pairs_differing += differ;
  }
  if (differ)
    judge(subject, &first->side, &second->side, SAME_ANSWER);
}

static void compare_rewritten(const Subject *subject, const Select *select) {
  Planned first = ask_usual(subject);
  Planned second = ask_replanned(subject, select);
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

// ---- Switches and settings ----

void compare_with_switches(const Subject *subject, SwitchSet off) {
  Planned first = ask_usual(subject);
  set_switches(subject, off);
  Planned second = ask_replanned(subject, NULL);
  set_switches(subject, 0);
  judge_plans(subject, &first, &second);
}

static void check_no_switches(const Subject *subject, Site site) {
  compare_with_switches(subject, engine_all_switches(subject->options->engine));
}

static bool is_a_switch(const Subject *subject, Site site) {
  return engine_all_switches(subject->options->engine) >> site.way & 1;
}

static void check_one_switch(const Subject *subject, Site site) {
  compare_with_switches(subject, (SwitchSet)1 << site.way);
}

static void compare_with_setting_flipped(const Subject *subject, Setting setting) {
  const SettingSql *sql = &subject->options->engine->driver->settings[setting];
  bool was_on = setting_is_on(subject, setting);
  Planned first = ask_usual(subject);
  run_in_repro(subject, was_on ? sql->turn_off : sql->turn_on);
  Planned second = ask_replanned(subject, NULL);
  run_in_repro(subject, was_on ? sql->turn_on : sql->turn_off);
  judge_plans(subject, &first, &second);
}

static bool may_index_automatically(const Subject *subject, Site site) {
  return has_setting(subject, SETTING_AUTOMATIC_INDEXES) &&
         (subject->bound->n_ranges > 1 || subject->bound->error.kind);
}

static bool can_reverse_scans(const Subject *subject, Site site) {
  return has_setting(subject, SETTING_REVERSE_SCANS) && reads_a_table(subject, site);
}

static void check_automatic_index(const Subject *subject, Site site) {
  compare_with_setting_flipped(subject, SETTING_AUTOMATIC_INDEXES);
}

static void check_scan_direction(const Subject *subject, Site site) {
  compare_with_setting_flipped(subject, SETTING_REVERSE_SCANS);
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
  return reads_a_table(subject, site) && engine_says(subject, MAY_UNDO_WRITES) &&
         !reads_reflective_table(subject->bound);
}

// Way 0 gathers true statistics, and way 1 forges them.
static void check_statistics(const Subject *subject, Site site) {
  const StatisticsSql *sql = &subject->options->engine->driver->statistics;
  Planned first = ask_usual(subject);
  bool begins = sql->needs_transaction && !in_transaction(subject);
  run_in_repro(subject, begins ? "BEGIN" : "SAVEPOINT statistics");
  if (sql->prepare)
    run_in_repro(subject, sql->prepare);
  run_in_repro(subject, sql->gather);
  if (site.way)
    run_in_repro(subject, sql->forge);
  if (site.way && sql->reload)
    run_in_repro(subject, sql->reload);
  Planned second = ask_replanned(subject, NULL);
  run_in_repro(subject, begins ? "ROLLBACK" : "ROLLBACK TO statistics");
  if (!begins)
    run_in_repro(subject, "RELEASE statistics");
  // The planner's copy of the statistics does not follow a rollback.
  if (sql->reload && catalog_relation(subject->catalog, sql->table))
    run_in_repro(subject, sql->reload);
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
  add_bindings_to_repro(subject, &options);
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
    {VARIANT__PLAN_NO_SWITCHES, 40, AT_STATEMENT, 1, always, check_no_switches, FROM_TEXT,
     .capabilities = CAN_SWITCH},
    {VARIANT__PLAN_NO_INDEXES, 8, AT_STATEMENT, 1, reads_an_indexed_table, check_no_indexes,
     .capabilities = CAN_HINT_INDEXES},
    {VARIANT__PLAN_FORCED_INDEX, 12, AT_RANGE, INDEX_WAYS, has_forcible_index, check_forced_index,
     .capabilities = CAN_HINT_INDEXES},
    {VARIANT__PLAN_AUTOMATIC_INDEX, 2, AT_STATEMENT, 1, may_index_automatically,
     check_automatic_index, FROM_TEXT, .capabilities = CAN_CHANGE_SETTINGS},
    {VARIANT__PLAN_SCAN_DIRECTION, 4, AT_STATEMENT, 1, can_reverse_scans, check_scan_direction,
     FROM_TEXT, .capabilities = CAN_CHANGE_SETTINGS},
    {VARIANT__PLAN_JOIN_ORDER, 10, AT_SCOPE, ORDER_WAYS, can_reorder, check_join_order},
    {VARIANT__PLAN_MATERIALIZATION, 8, AT_QUERY, 2, can_materialize, check_materialization},
    {VARIANT__PLAN_ONE_SWITCH, 2, AT_STATEMENT, MOST_SWITCHES, is_a_switch, check_one_switch,
     FROM_TEXT, .capabilities = CAN_SWITCH},
    {VARIANT__PLAN_STATISTICS, 2, AT_STATEMENT, 2, can_change_statistics, check_statistics,
     FROM_TEXT, .is_costly = true, .capabilities = CAN_FORGE_STATISTICS | CAN_UNDO},
    {VARIANT__PLAN_PARAMETERS, 3, AT_STATEMENT, 1, has_literal, check_parameters},
    {VARIANT__PLAN_SECOND_RUN, 1, AT_STATEMENT, 1, always, check_second_run, FROM_TEXT,
     .capabilities = CAN_KEEP_STATEMENTS},
};

const Oracle PLAN_ORACLE = {ORACLE_ID__PLAN, PHASE_AFTER_RUN,      NEEDS_ROWS,
                            .share = 100,    .share_if_empty = 45, VARIANTS_OF(VARIANTS)};
