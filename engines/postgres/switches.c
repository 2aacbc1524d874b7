// The settings that change how a query is planned. Each is "off" at the value that is not usual.
#include "engines/postgres/postgres.h"

#define DISABLES(name)                                                                             \
  { "enable_" #name, "off" }

// Saved checks name these by number, so add only at the end. A release lacks some.
const Switch SWITCHES[] = {
    DISABLES(seqscan),
    DISABLES(indexscan),
    DISABLES(indexonlyscan),
    DISABLES(bitmapscan),
    DISABLES(sort),
    DISABLES(incremental_sort),
    DISABLES(hashagg),
    DISABLES(material),
    DISABLES(memoize),
    DISABLES(nestloop),
    DISABLES(mergejoin),
    DISABLES(hashjoin),
    DISABLES(partition_pruning),
    DISABLES(presorted_aggregate),
    DISABLES(group_by_reordering),
    DISABLES(distinct_reordering),
    DISABLES(self_join_elimination),
    {"enable_partitionwise_join", "on"},
    {"enable_partitionwise_aggregate", "on"},
    {"constraint_exclusion", "off"},
    {"join_collapse_limit", "1"},
    {"from_collapse_limit", "1"},
    {"geqo_threshold", "2"},
    {"work_mem", "64"},
    {"hash_mem_multiplier", "1"},
    {"random_page_cost", "0.01"},
    {0},
};

const char *postgres_switches_command(Arena *arena, SwitchSet off) {
  Text command = {.arena = arena};
  for (size_t i = 0; SWITCHES[i].setting; i++) {
    if (off >> i & 1)
      text_format(&command, "%sSET %s = %s;", command.length ? " " : "", SWITCHES[i].setting,
                  SWITCHES[i].value);
  }
  return off ? text_string(&command) : "RESET ALL;";
}
