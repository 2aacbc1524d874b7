#include "backend.h"

#include <executor/executor.h>
#include <miscadmin.h>
#include <nodes/nodeFuncs.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>
#include <utils/memutils.h>
#include <utils/rel.h>

enum { MILLISECONDS_IN_A_TICK = 100, TICKS_TO_OBEY = 50 };

static uint64 steps, step_limit, shape;
static unsigned avoidable;
static volatile sig_atomic_t ticks, tick_limit;

static void take_step(void) {
  if (++steps > step_limit)
    ereport(ERROR, errcode(ERRCODE_QUERY_CANCELED), errmsg("the statement takes too many steps"));
}

static TupleTableSlot *count_call(PlanState *node) {
  take_step();
  check_stack_depth();
  return node->ExecProcNodeReal(node);
}

static Datum count_test(ExprState *wrapper, ExprContext *context, bool *is_null) {
  take_step();
  return ExecEvalExpr(wrapper->evalfunc_private, context, is_null);
}

// A node may reject any number of rows within one call.
static void watch_filter(ExprState **filter) {
  if (!*filter)
    return;
  ExprState *wrapper = MemoryContextAlloc(GetMemoryChunkContext(*filter), sizeof *wrapper);
  *wrapper = **filter;
  wrapper->evalfunc = count_test;
  wrapper->evalfunc_private = *filter;
  *filter = wrapper;
}

static unsigned as_avoidable(const PlanState *node) {
  switch (nodeTag(node)) {
  case T_SeqScanState:
    return ((ScanState *)node)->ss_currentRelation->rd_rel->relhasindex ? NODE_SCAN_BESIDE_INDEX
                                                                        : 0;
  case T_IndexOnlyScanState: return NODE_INDEX_ONLY_SCAN;
  case T_BitmapHeapScanState: return NODE_BITMAP_SCAN;
  case T_AggState: return ((AggState *)node)->num_hashes ? NODE_HASHED_GROUPS : 0;
  case T_MaterialState: return NODE_MATERIAL;
  case T_MemoizeState: return NODE_MEMOIZE;
  case T_MergeJoinState: return NODE_MERGE_JOIN;
  case T_HashJoinState: return NODE_HASH_JOIN;
  default: return 0;
  }
}

// EXPLAIN ANALYZE has a wrapper of its own.
static bool watch_node(PlanState *node, void *unused) {
  shape = shape * 31 + nodeTag(node);
  avoidable |= as_avoidable(node);
  if (!node->instrument)
    node->ExecProcNode = count_call;
  watch_filter(&node->qual);
  if (IsA(node, HashJoinState) || IsA(node, MergeJoinState))
    watch_filter(&((JoinState *)node)->joinqual);
  return planstate_tree_walker(node, watch_node, NULL);
}

static void start_executor(QueryDesc *query, int flags) {
  standard_ExecutorStart(query, flags);
  watch_node(query->planstate, NULL);
}

static void on_tick(int number) {
  static const char complaint[] = "planfuzz: hang: the backend does not obey a cancel\n";
  if (!tick_limit || ++ticks < tick_limit)
    return;
  QueryCancelPending = InterruptPending = true;
  if (ticks > tick_limit + TICKS_TO_OBEY)
    _exit(write(STDERR_FILENO, complaint, sizeof complaint - 1) > 0);
}

void budget_install(void) {
  const struct timeval tick = {0, MILLISECONDS_IN_A_TICK * 1000L};
  ExecutorStart_hook = start_executor;
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
  budget_end();
}

void budget_begin(uint64 most_steps, uint64 most_milliseconds) {
  steps = shape = avoidable = 0;
  step_limit = most_steps;
  ticks = 0;
  tick_limit = (sig_atomic_t)(1 + most_milliseconds / MILLISECONDS_IN_A_TICK);
}

void budget_end(void) {
  tick_limit = 0;
  step_limit = PG_UINT64_MAX;
  QueryCancelPending = false;
}

uint64 steps_taken(void) {
  return steps;
}

uint64 plan_shape(void) {
  return shape;
}

unsigned avoidable_nodes(void) {
  return avoidable;
}
