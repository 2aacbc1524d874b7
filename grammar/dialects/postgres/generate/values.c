// The values of each type.
#include "grammar/dialects/postgres/generate/productions.h"
#include "grammar/tree/operators.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 7 };

typedef struct {
  const char *values[MOST_VALUES + 1];
  // For each value, or NULL. Those of text are equal to it only under a loose collation.
  const char *twins[MOST_VALUES];
  // Other types of its kind.
  const char *widths[2];
} Domain;

static const Domain DOMAINS[DATA_TYPE_COUNT] = {
    [DATA_BOOLEAN] = {{"false", "true"}},
    [DATA_INTEGER] = {{"-1", "0", "1", "2", "3", "5", "9"}, .widths = {"smallint", "bigint"}},
    [DATA_NUMERIC] = {{"-1.0", "0.0", "1.0", "1.5", "2.0", "NaN"},
                      {"-1.00", "0.000", "1.00", "1.50", "2.00"},
                      {"numeric(5,2)", "numeric(3,0)"}},
    [DATA_FLOAT] = {{"-Infinity", "0", "0.1", "1", "2", "Infinity", "NaN"},
                    {NULL, "-0"},
                    {"float4", "float4"}},
    [DATA_TEXT] = {{"", "a", "ab", "b", "e"},
                   {" ", "A", "aB", "B", "é"},
                   {"varchar", "varchar(3)"}},
    [DATA_DATE] = {{"-infinity", "2020-01-01", "2020-01-02", "2020-02-29", "infinity"}},
    [DATA_TIMESTAMP] = {{"-infinity", "2020-01-01", "2020-01-01 12:00", "2020-01-02", "infinity"},
                        .widths = {"timestamptz", "timestamptz"}},
    [DATA_ARRAY] = {{"{}", "{1}", "{1,2}", "{1,NULL}", "{2,1}", "{NULL}"}},
};

DataType pg_some_type(Generator *g) {
  return data_type_named(choose_text(g, PG_WHICH_TYPE));
}

const char *pg_declared_type(Generator *g, DataType type) {
  const char *const *widths = DOMAINS[type].widths;
  return *widths && chance(g, PG_OTHER_WIDTH) ? widths[below(g, 2)] : name_of_data_type(type);
}

size_t pg_count_of_values(DataType type) {
  size_t count = 0;
  while (DOMAINS[type].values[count])
    count++;
  return count;
}

static Expr *literal_of(Generator *g, DataType type, const char *text) {
  if (type == DATA_BOOLEAN)
    return expr_boolean(g->arena, *text == 't');
  if (type == DATA_INTEGER)
    return expr_integer(g->arena, strtol(text, NULL, 10));
  return type == DATA_NUMERIC && *text != 'N' ? expr_real(g->arena, text)
                                              : expr_text(g->arena, text);
}

Expr *pg_value_at(Generator *g, DataType type, size_t index) {
  return literal_of(g, type, DOMAINS[type].values[index]);
}

Expr *pg_value_near(Generator *g, DataType type, size_t index) {
  const char *twin = DOMAINS[type].twins[index];
  return twin && chance(g, PG_TWIN_VALUE) ? literal_of(g, type, twin) : pg_value_at(g, type, index);
}

Expr *pg_typed(Generator *g, Expr *literal, DataType type) {
  bool has_no_type = literal->op == OP__NULL || (literal->op == OP__TEXT && type != DATA_TEXT);
  return has_no_type ? expr_cast(g->arena, literal, name_of_data_type(type)) : literal;
}

static Expr *bare_constant(Generator *g, DataType type) {
  if (type == DATA_INTEGER && has_constants(g) && chance(g, PG_TWIN_VALUE))
    return hinted_integer(g);
  return chance(g, PG_NULL_CONSTANT) ? expr_of(g->arena, OP__NULL)
                                     : pg_value_near(g, type, below(g, pg_count_of_values(type)));
}

Expr *pg_constant(Generator *g, DataType type) {
  type = type ? type : pg_some_type(g);
  return pg_typed(g, bare_constant(g, type), type);
}

Expr *pg_array_of(Generator *g, DataType type) {
  enum { MOST_ELEMENTS = 3 };
  Expr *array = expr_of(g->arena, OP__ARRAY);
  for (size_t left = below(g, MOST_ELEMENTS + 1); left; left--)
    PUSH(g->arena, array, args, pg_constant(g, type));
  if (array->n_args)
    return array;
  return expr_cast(g->arena,
                   chance(g, PG_NULL_CONSTANT) ? expr_of(g->arena, OP__NULL)
                                               : expr_text(g->arena, "{}"),
                   arena_format(g->arena, "%s[]", name_of_data_type(type)));
}

Expr *pg_lookalike(Generator *g, const Expr *literal) {
  if (literal->op == OP__INTEGER && llabs(literal->integer / 2) < INT32_MAX)
    return expr_integer(g->arena, literal->integer + (below(g, 2) ? 1 : -1));
  const char *text = literal->op == OP__REAL
                         ? literal->name
                         : arena_text(g->arena, (char *)literal->data.data, literal->data.len);
  for (DataType type = DATA_NUMERIC; is_literal(literal->op) && type < DATA_TYPE_COUNT; type++) {
    for (size_t i = 0, count = pg_count_of_values(type); i < count; i++) {
      if (strcmp(DOMAINS[type].values[i], text) == 0)
        return pg_value_near(g, type, DOMAINS[type].twins[i] ? i : (i + 1) % count);
    }
  }
  return tree_clone(g->arena, literal);
}

bool pg_has_collation(const Generator *g) {
  return g->script->n_statements && g->script->statements[0]->verb == VERB__CREATE_COLLATION;
}
