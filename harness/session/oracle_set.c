#include "harness/session/oracle_set.h"

#include "harness/session/oracle.h"

#include <ctype.h>
#include <string.h>

static OracleSet oracles_without(unsigned needs) {
  OracleSet set = 0;
  for (const Oracle *const *oracle = ORACLES; *oracle; oracle++)
    set |= (*oracle)->needs & needs ? 0 : 1U << (*oracle)->id;
  return set;
}

OracleSet every_oracle(void) {
  return oracles_without(0);
}

OracleSet single_engine_oracles(void) {
  return oracles_without(NEEDS_REFERENCE);
}

bool oracle_set_has(OracleSet set, OracleId id) {
  return (unsigned)id < MAX_ORACLES && (set & 1U << id);
}

bool oracle_set_parse(const char *list, OracleSet *set) {
  *set = 0;
  for (;; list++) {
    size_t length = strcspn(list, ",");
    const Oracle *const *oracle = ORACLES;
    while (*oracle &&
           (strlen((*oracle)->name) != length || strncasecmp((*oracle)->name, list, length) != 0))
      oracle++;
    if (!*oracle)
      return false;
    *set |= 1U << (*oracle)->id;
    list += length;
    if (!*list)
      return true;
  }
}

const char *oracle_name(OracleId id) {
  const Oracle *const *oracle = ORACLES;
  while (*oracle && (*oracle)->id != id)
    oracle++;
  return *oracle ? (*oracle)->name : "unknown";
}

const char *variant_name(Arena *arena, Variant variant) {
  const char *whole = ENUM_NAME(variant, variant);
  char *name = arena_format(arena, "%s", whole ? strchr(whole, '_') + 1 : "unknown");
  for (char *c = name; *c; c++)
    *c = (char)(*c == '_' ? '-' : tolower(*c));
  return name;
}
