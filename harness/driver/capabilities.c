#include "harness/driver/capabilities.h"

const char *capability_name(Capability capability) {
  switch (capability) {
  case CAN_READ_CATALOG: return "catalog queries";
  case CAN_SHOW_PLANS: return "plans";
  case CAN_COMPARE_PROGRAMS: return "compiled programs";
  case CAN_SWITCH: return "optimisation switches";
  case CAN_CHANGE_SETTINGS: return "planner settings";
  case CAN_FORGE_STATISTICS: return "statistics";
  case CAN_UNDO: return "transactions";
  case CAN_COUNT_CHANGES: return "counts of changed rows";
  case CAN_PROBE: return "probe functions";
  case CAN_COUNT_STEPS: return "step counts";
  case CAN_KEEP_STATEMENTS: return "prepared statements";
  case CAN_LOWER_LIMITS: return "adjustable limits";
  case CAN_WATCH_EFFECTS: return "reports of a statement's effects";
  case CAN_INJECT_FAULTS: return "injected faults";
  case CAN_LOCK: return "locks";
  case CAN_COUNT_EDGES: return "edge counters";
  case CAN_MAKE_TEMP_TABLES: return "temporary tables";
  case CAN_HINT_INDEXES: return "index hints";
  case CAN_BE_MODELLED: return "model";
  case EVERY_CAPABILITY: break;
  }
  return "capabilities";
}
