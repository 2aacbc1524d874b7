// An oracle is a list of variants. A variant says which places of a statement it applies to, and
// checks one of them by building trees, running them (harness/subject/subject.h) and asking for a
// judgement (judge.h). It leaves data, statistics and switches as it found them.
#ifndef PLANFUZZ_HARNESS_ORACLES_ORACLE_H
#define PLANFUZZ_HARNESS_ORACLES_ORACLE_H

#include "harness/oracles/judge.h"

// Which of Bound's lists a variant's places come from.
typedef enum { AT_STATEMENT, AT_EXPR, AT_SCOPE, AT_QUERY, AT_RANGE } Domain;

// Check.site is the place's index in its list, times the variant's number of ways, plus the way.
typedef struct {
  union {
    const Typed *expr;
    const Scope *scope;
    const Query *query;
    const Range *range;
  };
  unsigned way;
} Site;

// What a variant's SQL is made from. If a statement does not bind, or behaves differently once it
// is printed from its tree, it gets only the variants that go by its text. In the first case its
// Bound lists nothing.
typedef enum { FROM_TREE, FROM_TEXT } Derivation;

typedef struct {
  Variant id;
  // How often fuzzing picks it, among the variants of its oracle. With 0 it gets only the turns
  // that the others cannot use, which leaves what saved cases pick as it was.
  unsigned weight;
  Domain domain;
  unsigned ways;
  bool (*applies)(const Subject *subject, Site site);
  void (*check)(const Subject *subject, Site site);
  Derivation derivation;
  // It reads whole tables, however little the query does. Any check of a write is taken to.
  bool is_costly;
  // It has so many sites that it may take several of a statement's turns.
  bool may_repeat;
  // It is left out for an engine that lacks one of these.
  Capabilities capabilities;
  VariantTraits traits;
} OracleVariant;

typedef enum {
  // It sees the statement first, and may run it itself, through subject_answer.
  PHASE_BEFORE_RUN,
  PHASE_AFTER_RUN,
} Phase;

typedef enum {
  // A query that has succeeded, and can safely run again.
  NEEDS_ROWS = 1 << 0,
  NEEDS_NO_SET_UP = 1 << 1,
  NEEDS_REFERENCE = 1 << 2,
} Need;

// Its name and its place in the order are in registry.c.
typedef struct Oracle {
  OracleId id;
  Phase phase;
  // Of Need.
  unsigned needs;
  // How often in 100 fuzzing picks one of its variants, when the query's filter kept a row and when
  // it did not. An empty answer can hide only missing rows, so it earns fewer checks. With no
  // share, fuzzing tries each variant in turn, with its weight as the chance in 100.
  unsigned share;
  unsigned share_if_empty;
  const OracleVariant *variants;
  size_t n_variants;
} Oracle;

#define VARIANTS_OF(array) .variants = (array), .n_variants = COUNT_OF(array)

// The common oracles and the driver's own, in the order in which they see a statement. Each has
// only the variants that the engine has the capabilities for, and the list ends with one that has
// none.
const Oracle *oracles_of(Engine *engine);

#define FOR_EACH_ORACLE(oracle, engine)                                                            \
  for (const Oracle *(oracle) = oracles_of(engine); (oracle)->n_variants; (oracle)++)

#endif
