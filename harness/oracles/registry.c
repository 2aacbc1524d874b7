// The oracles of one engine: those that all engines share, and its driver's own.
#include "harness/driver/driver.h"
#include "harness/oracles/oracle.h"
#include "harness/oracles/selection.h"

#include <string.h>

extern const Oracle NOREC_ORACLE, TLP_ORACLE, PLAN_ORACLE, TWIN_ORACLE, STEPS_ORACLE,
    REWRITE_ORACLE, REWRITE_QUERY_VARIANTS, DML_ORACLE, ERROR_ORACLE, REFERENCE_ORACLE;

typedef struct {
  OracleId id;
  // As in --oracle, summary.json and reports.
  const char *name;
  // NULL if only a driver can supply it.
  const Oracle *common;
  // Further variants of it, from a second file, or NULL.
  const Oracle *more;
} Registered;

// In the order in which those of one phase see a statement: the ones whose findings are the
// shortest to read come first.
static const Registered REGISTRY[] = {
    {ORACLE_ID__DML, "dml", &DML_ORACLE},
    {ORACLE_ID__ERROR, "error", &ERROR_ORACLE},
    {ORACLE_ID__NOREC, "norec", &NOREC_ORACLE},
    {ORACLE_ID__PLAN, "plan", &PLAN_ORACLE},
    {ORACLE_ID__REWRITE, "rewrite", &REWRITE_ORACLE, &REWRITE_QUERY_VARIANTS},
    {ORACLE_ID__TLP, "tlp", &TLP_ORACLE},
    {ORACLE_ID__TWIN, "twin", &TWIN_ORACLE},
    {ORACLE_ID__STEPS, "steps", &STEPS_ORACLE},
    {ORACLE_ID__MODEL, "model"},
    {ORACLE_ID__REFERENCE, "reference", &REFERENCE_ORACLE},
    {ORACLE_ID__HISTORY, "history"},
    {ORACLE_ID__FAULT, "fault"},
};

// ---- By name ----

static OracleSet oracles_without(unsigned needs) {
  OracleSet set = 0;
  FOR_EACH(entry, REGISTRY, COUNT_OF(REGISTRY)) {
    set |= entry->common && entry->common->needs & needs ? 0 : 1U << entry->id;
  }
  return set;
}

OracleSet every_oracle(void) {
  return oracles_without(0);
}

OracleSet single_engine_oracles(void) {
  return oracles_without(NEEDS_REFERENCE);
}

const char *oracle_name(OracleId id) {
  FOR_EACH(entry, REGISTRY, COUNT_OF(REGISTRY)) {
    if (entry->id == id)
      return entry->name;
  }
  return "unknown";
}

// ---- Of an engine ----

// The first part gives the oracle all but its variants.
static void add_part(Arena *arena, Oracle *whole, const Oracle *part, const Driver *driver,
                     Capabilities available) {
  if (!part || part->id != whole->id)
    return;
  if (!whole->variants) {
    *whole = *part;
    whole->n_variants = 0;
  }
  OracleVariant *variants = NEW_ARRAY(arena, OracleVariant, whole->n_variants + part->n_variants);
  whole->variants = memcpy(variants, whole->variants, whole->n_variants * sizeof *variants);
  FOR_EACH(variant, part->variants, part->n_variants) {
    if (!(variant->capabilities & ~available) && (!driver->admits || driver->admits(variant->id)))
      variants[whole->n_variants++] = *variant;
  }
}

// With the variants that need no more than is available. It has none if nobody supplies it.
static Oracle assemble(Arena *arena, const Engine *engine, const Registered *entry,
                       Capabilities available) {
  Oracle whole = {entry->id};
  add_part(arena, &whole, entry->common, engine->driver, available);
  add_part(arena, &whole, entry->more, engine->driver, available);
  for (const Oracle *const *own = engine->driver->oracles; own && *own; own++)
    add_part(arena, &whole, *own, engine->driver, available);
  enum { ALL = 100 };
  unsigned percent = engine->driver->share_percent ? engine->driver->share_percent(whole.id) : ALL;
  whole.share = whole.share * percent / ALL;
  whole.share_if_empty = whole.share_if_empty * percent / ALL;
  return whole;
}

const Oracle *oracles_of(Engine *engine) {
  // An engine lasts as long as its process.
  static Arena arena;
  if (engine->oracles)
    return engine->oracles;
  Oracle *next = NEW_ARRAY(&arena, Oracle, COUNT_OF(REGISTRY) + 1);
  engine->oracles = next;
  FOR_EACH(entry, REGISTRY, COUNT_OF(REGISTRY)) {
    *next = assemble(&arena, engine, entry, engine->facts.capabilities);
    next += next->n_variants > 0;
  }
  return engine->oracles;
}

OracleSupport oracle_support(const Engine *engine) {
  Arena scratch = {0};
  OracleSupport support = {0};
  FOR_EACH(entry, REGISTRY, COUNT_OF(REGISTRY)) {
    Oracle whole = assemble(&scratch, engine, entry, EVERY_CAPABILITY);
    FOR_EACH(variant, whole.variants, whole.n_variants) {
      Capabilities missing = variant->capabilities & ~engine->facts.capabilities;
      if (!missing)
        support.usable |= 1U << entry->id;
      else if (support.n_left_out < COUNT_OF(support.left_out))
        support.left_out[support.n_left_out++] = (LeftOut){entry->id, variant->id, missing};
    }
  }
  arena_free(&scratch);
  return support;
}
