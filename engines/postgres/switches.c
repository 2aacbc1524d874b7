// The settings that change how a query is planned. Each is "off" at the value that is not usual.
#include "engines/postgres/backend/protocol.h"
#include "engines/postgres/postgres.h"

#define DISABLES(name) "enable_" #name, "off"

// Any order of the joins will do, and the usual effort tries five times as many.
static const Switch QUICK_SEARCH = {"geqo_effort", "1"};

// Saved checks name these by number, so add only at the end. A release lacks some.
const Switch SWITCHES[] = {
    {DISABLES(seqscan), NODE_SCAN_BESIDE_INDEX},
    {DISABLES(indexscan)},
    {DISABLES(indexonlyscan), NODE_INDEX_ONLY_SCAN},
    {DISABLES(bitmapscan), NODE_BITMAP_SCAN},
    {DISABLES(sort)},
    {DISABLES(incremental_sort)},
    {DISABLES(hashagg), NODE_HASHED_GROUPS},
    {DISABLES(material), NODE_MATERIAL},
    {DISABLES(memoize), NODE_MEMOIZE},
    {DISABLES(nestloop)},
    {DISABLES(mergejoin), NODE_MERGE_JOIN},
    {DISABLES(hashjoin), NODE_HASH_JOIN},
    {DISABLES(partition_pruning)},
    {DISABLES(presorted_aggregate)},
    {DISABLES(group_by_reordering)},
    {DISABLES(distinct_reordering)},
    {DISABLES(self_join_elimination)},
    {"enable_partitionwise_join", "on"},
    {"enable_partitionwise_aggregate", "on"},
    {"constraint_exclusion", "off"},
    {"join_collapse_limit", "1"},
    {"from_collapse_limit", "1"},
    {"geqo_threshold", "2", .also = &QUICK_SEARCH},
    {"work_mem", "64"},
    {"hash_mem_multiplier", "1"},
    {"random_page_cost", "0.01"},
    {0},
};

SwitchSet switches_against(uint64_t nodes) {
  SwitchSet switches = 0;
  for (size_t i = 0; SWITCHES[i].setting; i++)
    switches |= (SwitchSet)((SWITCHES[i].avoids & nodes) != 0) << i;
  return switches;
}

const char *postgres_switches_command(Arena *arena, SwitchSet off) {
  Text command = {.arena = arena};
  for (size_t i = 0; SWITCHES[i].setting; i++) {
    for (const Switch *one = &SWITCHES[i]; one && off >> i & 1; one = one->also)
      text_format(&command, "%sSET %s = %s;", command.length ? " " : "", one->setting, one->value);
  }
  return off ? text_string(&command) : "RESET ALL;";
}
