#include "harness/subject/table_use.h"

#include "harness/subject/derive.h"
#include "harness/subject/state.h"

static Strings every_table(const Subject *subject, Arena *arena) {
  Strings names = {0};
  FOR_EACH_OBJECT(object, subject->catalog) {
    if (catalog_relation(subject->catalog, object->name))
      add_name(arena, &names, object->name);
  }
  return names;
}

// Of an engine that does not report effects. Foreign keys may take a write to any table.
static Effects assumed_effects(const Subject *subject) {
  Verb verb = subject->statement->verb;
  Strings all =
      is_write(verb) || verb == VERB__RAW ? every_table(subject, subject->arena) : (Strings){0};
  return (Effects){.used = all, .written = all};
}

void assume_unreported_effects(const Subject *subject) {
  Progress *progress = subject->progress;
  const Engine *engine = subject->options->engine;
  const Answer *answer = &progress->outcome.answer;
  bool may_do_anything = subject->statement->verb == VERB__RAW && !answer->is_read_only &&
                         !did_not_compile(answer->status);
  if (!engine_can(engine, CAN_COUNT_CHANGES))
    progress->has_written = is_write(subject->statement->verb) || may_do_anything;
  if (engine_can(engine, CAN_WATCH_EFFECTS) ? progress->effects.touches_all : may_do_anything)
    progress->effects.touched = every_table(subject, progress->arena);
}

static Effects effects_of_compiling(const Subject *subject, const char *sql) {
  if (!engine_can(subject->options->engine, CAN_WATCH_EFFECTS))
    return assumed_effects(subject);
  Effects effects = {0};
  if (!is_shell_command(subject->statement->verb) || sql != subject->sql)
    state_send(subject->progress->state, subject->arena, sql,
               &(RunOptions){.effects = &effects, .only_compiles = true});
  return effects;
}

typedef struct {
  const Subject *subject;
  Strings names;
} Naming;

// The engine may not report a table that is only joined by USING, or fails to connect.
static bool add_named_table(void *node, void *context) {
  Naming *naming = context;
  const char *name = IS_NODE(node, source)      ? ((const Source *)node)->name
                     : IS_NODE(node, statement) ? ((const Statement *)node)->name
                     : IS_NODE(node, index_def) ? ((const IndexDef *)node)->table
                                                : "";
  if (*name)
    add_name(naming->subject->arena, &naming->names, name);
  return true;
}

Strings tables_used(const Subject *subject, const char *sql) {
  Naming naming = {subject, effects_of_compiling(subject, sql).used};
  tree_walk(subject->statement, add_named_table, &naming);
  bool may_fire_triggers = subject->statement->verb != VERB__SELECT;
  for (size_t i = 0; i < naming.names.n_items; i++) {
    FOR_EACH_OBJECT(object, subject->catalog) {
      const char *name = naming.names.items[i];
      if (object->kind == OBJECT_VIEW ? same_name(object->name, name)
                                      : object->kind == OBJECT_TRIGGER && may_fire_triggers &&
                                            same_name(object->owner, name))
        tree_walk(object->definition, add_named_table, &naming);
    }
  }
  return naming.names;
}

Strings tables_written(const Subject *subject) {
  const Statement *statement = subject->statement;
  Strings written = effects_of_compiling(subject, subject->sql).written;
  if (is_write(statement->verb) || verb_traits(statement->verb)->creates_table)
    add_name(subject->arena, &written, statement->name);
  return written;
}

typedef struct {
  const Catalog *catalog;
  bool found;
} Search;

// A function that the tree does not know may run SQL of its own.
static bool find_hidden_effect(void *node, void *context) {
  Search *search = context;
  if (IS_NODE(node, statement) && is_write(((const Statement *)node)->verb))
    search->found |= internal_table_owner(search->catalog, ((const Statement *)node)->name) != NULL;
  if (IS_NODE(node, expr) && ((const Expr *)node)->op == OP__CALL)
    search->found |= ((const Expr *)node)->fn == FN__unlisted_function;
  return true;
}

bool needs_watching(const Subject *subject) {
  const Bound *bound = subject->bound;
  Verb verb = subject->statement->verb;
  if (!is_query_or_write(verb))
    return verb == VERB__RAW;
  Search search = {subject->catalog, bound->error.kind || has_volatile_call(bound)};
  for (const Object *object = is_write(verb) ? subject->catalog->newest : NULL; object;
       object = object->older) {
    search.found |= object->kind == OBJECT_OPAQUE_PART;
    if (object->kind == OBJECT_TRIGGER)
      tree_walk(object->definition, find_hidden_effect, &search);
  }
  return search.found;
}
