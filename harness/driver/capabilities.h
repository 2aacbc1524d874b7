// What a driver may offer beyond its core (driver.h). An oracle's variant names the capabilities
// that it needs, and is left out for an engine that lacks one.
#ifndef PLANFUZZ_HARNESS_DRIVER_CAPABILITIES_H
#define PLANFUZZ_HARNESS_DRIVER_CAPABILITIES_H

// Each comment says what a driver must fill in or honour to claim the capability.
typedef enum {
  // Driver.learn_relation and learn_schema.
  CAN_READ_CATALOG = 1 << 0,
  // Driver.plan.
  CAN_SHOW_PLANS = 1 << 1,
  // Driver.compile_alike, and perhaps program_difference.
  CAN_COMPARE_PROGRAMS = 1 << 2,
  // EngineFacts.switches, and Driver.set_switches and switches_command.
  CAN_SWITCH = 1 << 3,
  // Driver.settings.
  CAN_CHANGE_SETTINGS = 1 << 4,
  // Driver.statistics.
  CAN_FORGE_STATISTICS = 1 << 5,
  // BEGIN, ROLLBACK and savepoints work, and Driver.in_transaction.
  CAN_UNDO = 1 << 6,
  // Driver.changes.
  CAN_COUNT_CHANGES = 1 << 7,
  // Driver.allow_probes. Without it, a difference that needs a probe is inconclusive.
  CAN_PROBE = 1 << 8,
  // Answer.steps and RunOptions.most_steps.
  CAN_COUNT_STEPS = 1 << 9,
  // RunOptions.keeping.
  CAN_KEEP_STATEMENTS = 1 << 10,
  // RunOptions.lowered.
  CAN_LOWER_LIMITS = 1 << 11,
  // RunOptions.effects and only_compiles.
  CAN_WATCH_EFFECTS = 1 << 12,
  // RunOptions.fault, and Driver.storage_events.
  CAN_INJECT_FAULTS = 1 << 13,
  // Scripts can have several connections. Driver.busy_message, and the hook for MUST_BE_BUSY.
  CAN_LOCK = 1 << 14,
  // Driver.edges.
  CAN_COUNT_EDGES = 1 << 15,
  // CREATE TEMP TABLE works.
  CAN_MAKE_TEMP_TABLES = 1 << 16,
  // INDEXED BY and NOT INDEXED work.
  CAN_HINT_INDEXES = 1 << 17,
  // SessionHooks.model.
  CAN_BE_MODELLED = 1 << 18,
  EVERY_CAPABILITY = (1 << 19) - 1,
} Capability;

// A set of Capability.
typedef unsigned Capabilities;

#endif
