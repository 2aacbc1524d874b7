// The generator's state, its draws, and the case that it builds.
#include "grammar/bind/repair.h"
#include "grammar/generate/generator.h"
#include "grammar/tree/shape.h"

// Several times what a large ordinary statement takes.
enum { MOST_DRAWS = 2000, MOST_REUSED_NODES = 300 };

void begin_statement(Generator *g) {
  g->taken = (AlternativeSet){0};
  g->draws_left = MOST_DRAWS;
}

static void draw_profile(Generator *g, uint64_t seed) {
  Profile drawn = profile_from_seed(seed);
  g->profile = arena_copy(g->arena, &drawn, sizeof drawn);
}

Generator generator_start(MutationOptions options, const Case *parent) {
  Generator g = {.arena = options.arena,
                 .random = random_stream(options.seed, STREAM_OF_DRAWS),
                 .dialect = options.dialect,
                 .make = DIALECT_KIND->productions,
                 .profile = options.profile ? options.profile : &DEFAULT_PROFILE,
                 .hints = options.hints,
                 .trail = options.trail};
  if (g.trail)
    *g.trail = (Trail){0};
  begin_statement(&g);
  g.script = tree_new(g.arena, &case__descriptor);
  g.script->dialect = DIALECT_KIND->id;
  bool inherits = parent && parent->profile_seed && chance(&g, INHERIT_THE_PROFILE);
  g.script->profile_seed =
      seed_in_area(inherits ? parent->profile_seed : options.seed, options.focus);
  if (!options.profile)
    draw_profile(&g, g.script->profile_seed);
  return g;
}

// A profile may make a loop or a recursion certain to go on. The default one does not.
static const uint16_t *weights_in_force(Generator *g) {
  if (g->draws_left <= 0)
    return DEFAULT_PROFILE.weights;
  g->draws_left--;
  return g->profile->weights;
}

static Alternative take(Generator *g, Alternative alternative) {
  g->taken.words[alternative / 64] |= UINT64_C(1) << alternative % 64;
  return alternative;
}

bool chance(Generator *g, Alternative yes) {
  const uint16_t *weights = weights_in_force(g);
  Alternative no = opposite_of(yes);
  return take(g, below(g, (size_t)weights[yes] + weights[no]) < weights[yes] ? yes : no) == yes;
}

Alternative choose(Generator *g, Choice choice) {
  const uint16_t *weights = weights_in_force(g);
  const ChoiceRow *row = &CHOICES[choice];
  size_t total = 0;
  for (size_t i = 0; i < row->count; i++)
    total += weights[row->first + i];
  Alternative chosen = row->first;
  for (size_t ticket = below(g, total); total && ticket >= weights[chosen]; chosen++)
    ticket -= weights[chosen];
  return take(g, chosen);
}

int choose_value(Generator *g, Choice choice) {
  return ALTERNATIVES[choose(g, choice)].value;
}

size_t choose_count(Generator *g, Choice choice) {
  return (size_t)choose_value(g, choice);
}

const char *choose_text(Generator *g, Choice choice) {
  return ALTERNATIVES[choose(g, choice)].text;
}

const Expr *affordable(Generator *g, const Expr *expr) {
  size_t size = expr->n_args || expr->select || expr->call ? tree_size(expr) : 0;
  if (size > MOST_REUSED_NODES)
    return expr_of(g->arena, OP__NULL);
  g->draws_left -= (int)size;
  return expr;
}

Expr *reused(Generator *g, const Expr *expr) {
  return tree_clone(g->arena, affordable(g, expr));
}

char *fresh_name(Generator *g, const char *prefix) {
  for (unsigned number = 0;; number++) {
    char *name = arena_numbered(g->arena, prefix, number);
    if (!catalog_relation(&g->catalog, name) && !catalog_find(&g->catalog, OBJECT_INDEX, name) &&
        !catalog_find(&g->catalog, OBJECT_TRIGGER, name))
      return name;
  }
}

// Tables, views and subqueries share these names, which gives USING and NATURAL something to do.
char *column_name_at(Generator *g, size_t index) {
  static char *const common[] = {"a", "b", "c", "d", "e"};
  return index < COUNT_OF(common) ? common[index] : arena_numbered(g->arena, "c", index);
}

const Object *some_object(Generator *g, ObjectKind kind) {
  const Object *chosen = NULL;
  size_t seen = 0;
  FOR_EACH_OBJECT(object, &g->catalog) {
    if (object->kind == kind && !below(g, ++seen))
      chosen = object;
  }
  return chosen;
}

const Object *some_object_that(Generator *g, bool (*suits)(const Object *object)) {
  const Object *chosen = NULL;
  size_t seen = 0;
  FOR_EACH_OBJECT(object, &g->catalog) {
    if (suits(object) && !below(g, ++seen))
      chosen = object;
  }
  return chosen;
}

const Object *some_table(Generator *g) {
  return some_object_that(g, is_table);
}

Statement *statement_on(Generator *g, Verb verb, const Object *object) {
  Statement *statement = statement_of(g->arena, verb, object->name);
  statement->schema = needed_schema(&g->catalog, object);
  return statement;
}

void emit(Generator *g, Statement *statement) {
  forget_results(g);
  if (statement && settle_statement(g->arena, &g->catalog, g->dialect, statement)) {
    PUSH(g->arena, g->script, statements, statement);
    if (g->trail)
      PUSH(g->arena, g->trail, items, g->taken);
    if (statement->verb == VERB__INSERT)
      remember_values(g, statement);
  }
  begin_statement(g);
}

void set_checked(Generator *g, Statement *statement, bool is_checked) {
  statement->is_checked = is_checked;
  statement->pick = is_checked ? (uint32_t)random_next(&g->random) : 0;
}

void emit_as_checked(Generator *g, Statement *statement) {
  if (statement)
    set_checked(g, statement, true);
  emit(g, statement);
}

Checkpoint generator_checkpoint(Generator *g) {
  forget_results(g);
  return (Checkpoint){g->script->n_statements, g->n_samples, g->catalog};
}

void generator_roll_back(Generator *g, Checkpoint checkpoint) {
  g->script->n_statements = checkpoint.n_statements;
  g->n_samples = checkpoint.n_samples;
  g->catalog = checkpoint.catalog;
  if (g->trail)
    g->trail->n_items = checkpoint.n_statements;
}

typedef struct {
  const Range *range;
  bool fits;
} Indexable;

static bool check_indexable(void *node, void *context) {
  Indexable *test = context;
  const Typed *expr = node;
  if (IS_NODE(node, expr) && expr->expr.op == OP__COLUMN)
    test->fits &= expr->range == test->range && expr->column && !expr->column->hidden;
  return true;
}

bool is_indexable(const Typed *node, const Range *range) {
  Indexable test = {range, !node->has_aggregate && !node->has_window && !node->has_subquery &&
                               node->width == 1 && node->reads == scope_bit(range->scope)};
  if (test.fits)
    tree_walk(node, check_indexable, &test);
  return test.fits;
}

char *schema_for_part(Generator *g, const Object *table) {
  bool is_attached = table->schema && !is_in_schema(table, "main") && !is_in_schema(table, "temp");
  return is_attached ? table->schema : needed_schema(&g->catalog, table);
}

Sight sight_within(Generator *g, const Sight *outer) {
  Sight sight = {.outer = outer, .seen = NEW(g->arena, Seen)};
  for (size_t i = 0; outer && i < outer->n_ctes; i++)
    PUSH(g->arena, &sight, ctes, outer->ctes[i]);
  return sight;
}

// Every small number of rows divides the bound, so each row is as likely as the next.
size_t some_pivot(Generator *g) {
  return below(g, 840);
}

void add_visible(Generator *g, Sight *sight, const char *qualifier, const Object *table,
                 Columns columns) {
  if (columns.n_items)
    PUSH(g->arena, sight, sources, ((Visible){qualifier, table, columns, some_pivot(g)}));
}

Case *generator_finish(Generator *g, size_t max_size) {
  // What the fields of the Case itself take.
  enum { MARK_BYTES = 11, DIALECT_BYTES = 2 };
  size_t own = MARK_BYTES + (g->script->dialect ? DIALECT_BYTES : 0);
  size_t room = max_size < MAX_FUZZ_INPUT_BYTES ? max_size : MAX_FUZZ_INPUT_BYTES;
  g->script->n_statements = case_statements_that_fit(g->script, room > own ? room - own : 0);
  g->script->is_generated = g->script->n_statements > 0;
  g->script->profile_seed = g->script->n_statements ? g->script->profile_seed : 0;
  if (g->trail)
    g->trail->n_items = g->script->n_statements;
  return g->script;
}

Case *generate_case(MutationOptions options) {
  Generator g = generator_start(options, NULL);
  g.make->whole_case(&g);
  return generator_finish(&g, options.max_size);
}
