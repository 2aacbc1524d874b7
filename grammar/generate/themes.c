#include "grammar/generate/themes.h"

#include "grammar/base/arena.h"

#include <string.h>

enum { MOST_LIKINGS = 20, HALF = 2, TWICE = 8, THRICE = 12, OFTEN = 20, MOSTLY = 40 };

typedef struct {
  const char *feature;
  unsigned quarters;
  // A position in the CHOOSE.
  size_t choice;
} Liking;

struct Theme {
  Liking likings[MOST_LIKINGS];
};

static const Theme COLLATIONS = {{
    {"type", OFTEN, 2},
    {"text in untyped columns", THRICE},
    {"column collation", TWICE},
    {"collated key", THRICE},
    {"collated order", THRICE},
    {"disguised operand", TWICE},
    {"twin constant", THRICE},
    {"echoed value", THRICE},
    {"echoed as a twin", TWICE},
    {"condition", THRICE, 1}, // row values
    {"condition", THRICE, 2}, // chains of equalities
}};

static const Theme AFFINITIES = {{
    {"type", THRICE, 4}, // REAL
    {"type", THRICE, 6}, // BLOB
    {"value", OFTEN, 2}, // of another type
    {"value", OFTEN, 4}, // twins
    {"twin constant", THRICE},
    {"echoed value", TWICE},
    {"echoed as a twin", TWICE},
    {"disguised operand", TWICE},
    {"disguise", THRICE, 1}, // CAST
    {"constant operand", TWICE},
    {"source", TWICE, 2},     // subqueries
    {"condition", THRICE, 2}, // chains of equalities
    {"using", TWICE},
}};

static const Theme PATTERNS = {{
    {"test", MOSTLY, 3}, // LIKE and GLOB
    {"value", OFTEN, 5}, // odd ones
    {"type", TWICE, 2},
    {"text in untyped columns", TWICE},
    {"column collation", TWICE},
    {"collated key", TWICE},
    {"test for an index", TWICE},
    {"setting", TWICE},
    {"pragma", OFTEN, 2}, // case_sensitive_like
    {"pragma", OFTEN, 5}, // the encodings
    {"pragma", OFTEN, 6},
}};

static const Theme OUTER_JOINS = {{
    {"sources", TWICE, 1},
    {"sources", OFTEN, 2},
    {"sources", MOSTLY, 3},
    {"inner sources", TWICE, 1},
    {"join", TWICE, 3},
    {"join", TWICE, 4},
    {"join", TWICE, 5},
    {"join condition", THRICE, 3}, // constants
    {"using", TWICE},
    {"not null", TWICE},
    {"repeated test", TWICE},
    {"empty table", TWICE},
    {"partial index", TWICE},
    {"test", TWICE, 4},  // for NULL
    {"test", THRICE, 5}, // a bare operand
    {"shape", HALF, 2},
    {"shape", HALF, 3},
}};

static const Theme SUBQUERIES = {{
    {"source", THRICE, 1}, // views
    {"source", THRICE, 2},
    {"views", THRICE, 1},
    {"sources", TWICE, 1},
    {"join", TWICE, 3}, // LEFT
    {"computed result", TWICE},
    {"constant operand", TWICE},
    {"expression", THRICE, 5}, // scalar subqueries
    {"test", TWICE, 7},        // IN
    {"condition", TWICE, 4},   // EXISTS
    {"with", TWICE},
}};

static const Theme KEYS = {{
    {"primary key", THRICE, 1},
    {"primary key", THRICE, 2},
    {"primary key", THRICE, 3},
    {"unique column", TWICE},
    {"unique key", THRICE},
    {"unique index", THRICE},
    {"descending key", TWICE},
    {"echoed value", TWICE},
    {"join on a key", THRICE},
    {"statistics", TWICE},
    {"shape", THRICE, 1}, // DISTINCT
    {"order", TWICE},
    {"row test", THRICE, 1}, // IN
    {"upkeep", TWICE},
}};

static const Theme COMPUTED_INDEXES = {{
    {"indexes", THRICE, 2},
    {"indexes", THRICE, 3},
    {"expression index", TWICE},
    {"partial index", TWICE},
    {"generated column", TWICE},
    {"indexed expression", TWICE},
    {"test for an index", TWICE},
    {"index for the query", TWICE},
    {"repeated expression", TWICE},
    {"shape", TWICE, 2}, // GROUP BY
    {"statistics", TWICE},
}};

const Theme *theme_pick(Random *random) {
  static const Theme *const themes[] = {NULL,
                                        NULL,
                                        NULL,
                                        &COLLATIONS,
                                        &COLLATIONS,
                                        &AFFINITIES,
                                        &PATTERNS,
                                        &OUTER_JOINS,
                                        &OUTER_JOINS,
                                        &SUBQUERIES,
                                        &KEYS,
                                        &KEYS,
                                        &COMPUTED_INDEXES};
  return themes[random_below(random, COUNT_OF(themes))];
}

unsigned theme_liking(const Theme *theme, const char *feature, size_t choice) {
  for (size_t i = 0; theme && i < MOST_LIKINGS && theme->likings[i].feature; i++) {
    const Liking *liking = &theme->likings[i];
    if (liking->choice == choice && *liking->feature == *feature &&
        strcmp(liking->feature, feature) == 0)
      return liking->quarters;
  }
  return 0;
}
