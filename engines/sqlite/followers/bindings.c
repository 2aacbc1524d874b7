// What the shell's .parameter has set. The shell keeps that in a temporary table, so a value is
// computed once, belongs to one connection until that closes, and is undone by a rollback. The
// catalog takes the list through all of those.
#include "engines/sqlite/followers/hooks.h"
#include "grammar/base/text.h"
#include "grammar/syntax/lex.h"
#include "harness/subject/state.h"

// No list changes once it is made, since savepoints share it.
struct BoundValue {
  const BoundValue *older;
  const char *name;
  Value value;
};

static const BoundValue *find_binding(const State *state, const char *name) {
  const BoundValue *binding = state->catalog.bindings;
  while (binding && strcmp(binding->name, name) != 0)
    binding = binding->older;
  return binding;
}

const Value *bound_value(const Subject *subject, const char *name) {
  const BoundValue *binding = find_binding(subject->progress->state, name);
  return binding ? &binding->value : NULL;
}

static void add_binding(State *state, const char *name, Value value) {
  BoundValue binding = {state->catalog.bindings, name, value};
  state->catalog.bindings = arena_copy(state->arena, &binding, sizeof binding);
}

static void remove_binding(State *state, const char *name) {
  const BoundValue *removed = find_binding(state, name);
  if (!removed)
    return;
  const BoundValue *newer = state->catalog.bindings;
  for (state->catalog.bindings = removed->older; newer != removed; newer = newer->older)
    add_binding(state, newer->name, newer->value);
}

// The value may use other parameters, and last_insert_rowid(). The first column keeps a value with
// a comma in it from passing for one expression.
static Answer evaluate(State *state, Arena *scratch, const char *value) {
  struct {
    Value *items;
    size_t n_items;
  } used = {0};
  Text sql = {.arena = scratch};
  text_add(&sql, "VALUES (0, ");
  for (Token token = lex_token(value); token.kind != TOKEN_END;
       token = lex_token(token.text + token.length)) {
    if (token.kind != TOKEN_PARAMETER) {
      text_add_bytes(&sql, token.text, token.length);
      continue;
    }
    const BoundValue *other = find_binding(state, arena_text(scratch, token.text, token.length));
    PUSH(scratch, &used, items, other ? other->value : (Value){VALUE_NULL});
    text_add(&sql, "? ");
  }
  text_add(&sql, ")");
  return state_send(state, scratch, text_string(&sql),
                    &(RunOptions){used.items, used.n_items, .is_own = true});
}

// What does not compile is text, and what fails as it runs sets nothing.
static void set_binding(State *state, Arena *scratch, const ParameterCommand *command) {
  Answer answer = evaluate(state, scratch, command->value);
  bool is_text = did_not_compile(answer.status) || (answer.rows.count && answer.rows.width != 2);
  if (!is_text && !answer.rows.count)
    return;
  Value value = is_text ? value_of_text(command->value) : answer.rows.values[1];
  remove_binding(state, command->name);
  add_binding(state, arena_format(state->arena, "%s", command->name),
              *rows_copy(state->arena, (Rows){1, 1, &value}).values);
}

static void obey_commands(const Subject *subject) {
  State *state = subject->progress->state;
  const Statement *statement = subject->statement;
  FOR_EACH(command, statement->parameter_commands, statement->n_parameter_commands) {
    if (*(*command)->value)
      set_binding(state, subject->arena, *command);
    else if (*(*command)->name)
      remove_binding(state, (*command)->name);
    else
      state->catalog.bindings = NULL;
  }
}

const Follower BINDINGS_FOLLOWER = {.at[BEFORE_BINDING] = obey_commands};
