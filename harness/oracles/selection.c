#include "harness/oracles/selection.h"

#include "grammar/base/text.h"

#include <ctype.h>
#include <string.h>

bool oracle_set_parse(const char *list, OracleSet *set) {
  *set = 0;
  for (;; list++) {
    size_t length = strcspn(list, ",");
    OracleSet named = 0;
    FOR_EACH_ORACLE_IN(id, every_oracle()) {
      if (strlen(oracle_name(id)) == length && strncasecmp(oracle_name(id), list, length) == 0)
        named = 1U << id;
    }
    if (!named)
      return false;
    *set |= named;
    list += length;
    if (!*list)
      return true;
  }
}

const char *variant_name(Arena *arena, Variant variant) {
  const char *whole = ENUM_NAME(variant, variant);
  char *name = arena_format(arena, "%s", whole ? strchr(whole, '_') + 1 : "unknown");
  for (char *c = name; *c; c++)
    *c = (char)(*c == '_' ? '-' : tolower(*c));
  return name;
}

// What an engine without it lacks, to follow "it has no".
static const char *capability_name(Capability capability) {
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

// As "plan (no-switches, one-switch)", or only "plan" if it has no variant left. Returns what the
// engine lacks.
static Capabilities write_left_out(Text *out, const OracleSupport *support, OracleId id) {
  bool names_variants = oracle_set_has(support->usable, id);
  Capabilities missing = 0;
  Text variants = {.arena = out->arena};
  FOR_EACH(item, support->left_out, support->n_left_out) {
    if (item->oracle != id)
      continue;
    text_format(&variants, "%s%s", missing ? ", " : "", variant_name(out->arena, item->variant));
    missing |= item->missing;
  }
  if (missing || !names_variants)
    text_format(out, "%s%s", out->length ? ", " : "", oracle_name(id));
  if (missing && names_variants)
    text_format(out, " (%s)", text_string(&variants));
  return missing;
}

const char *left_out_text(Arena *arena, const OracleSupport *support, OracleSet chosen) {
  Text what = {.arena = arena};
  Text why = {.arena = arena};
  Capabilities missing = 0;
  FOR_EACH_ORACLE_IN(id, chosen) {
    Capabilities lacked = write_left_out(&what, support, id);
    if (!lacked && !oracle_set_has(support->usable, id))
      text_format(&why, "%sno %s oracle", why.length ? ", " : "", oracle_name(id));
    missing |= lacked;
  }
  for (Capabilities bit = 1; bit <= missing; bit <<= 1) {
    if (missing & bit)
      text_format(&why, "%sno %s", why.length ? ", " : "", capability_name(bit));
  }
  return what.length ? arena_format(arena, "leaving out %s: this engine has %s", text_string(&what),
                                    text_string(&why))
                     : NULL;
}
