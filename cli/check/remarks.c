#include "cli/check/remarks.h"

#include "engines/engine_kind.h"
#include "grammar/syntax/print.h"
#include "harness/triage/explain.h"

static void add_parameters(Arena *arena, Record *record, const Statement *statement,
                           const Outcome *outcome) {
  const Statement *valued = with_parameter_values(arena, statement, outcome);
  for (size_t i = 0; i < valued->n_parameters; i++) {
    const Parameter *parameter = valued->parameters[i];
    BoundParameter *bound = NODE(arena, bound_parameter);
    bound->name = parameter->name;
    bound->literal = (char *)(parameter->value ? print_expr(arena, parameter->value) : "NULL");
    bound->is_drawn = outcome->are_drawn[i];
    PUSH(arena, record, parameters, bound);
  }
}

static const char *how_it_changed(Arena *arena, const Outcome *outcome) {
  const Comparison *both = outcome->comparison;
  if (answers_match(arena, &both->on_engine, &both->on_reference, false))
    return "the same rows come in another order";
  if (both->on_engine.status != both->on_reference.status)
    return "it ends differently";
  FOR_EACH(check, outcome->checks, outcome->n_checks) {
    if (check->oracle == ORACLE_ID__REFERENCE && check->verdict == VERDICT_MISMATCH)
      return "the answer has been corrected";
    if (check->oracle == ORACLE_ID__REFERENCE && check->reason)
      return arena_format(arena, "the answer differs, as SQL may allow (%s)",
                          reason_name(check->reason));
  }
  return "the answer differs, as SQL allows";
}

static const char *describe_change(Arena *arena, const Outcome *outcome) {
  const Comparison *both = outcome->comparison;
  Text out = {.arena = arena};
  text_add(&out, how_it_changed(arena, outcome));
  text_add(&out, outcome->ends_comparing ? ", so the rest of the file is not compared\n" : "\n");
  if (both->sql != outcome->sql)
    text_format(&out, "%s;\n", both->sql);
  write_difference(&out, "Before", &both->on_reference, "Now", &both->on_engine);
  return text_string(&out);
}

static const char *describe_slowdown(Arena *arena, Session *session, const Comparison *both) {
  Text out = {.arena = arena};
  text_format(&out, "%s\nThe plan before:\n",
              slowdown_text(arena, &both->on_engine, &both->on_reference));
  write_plan(&out, session_reference_plan(session, arena, both->sql));
  text_add(&out, "The plan now:\n");
  write_plan(&out, session_query_plan(session, arena, both->sql));
  return text_string(&out);
}

void add_remarks(Arena *arena, Record *record, Session *session, const Statement *statement,
                 const Outcome *outcome) {
  const Comparison *both = record->n_failures ? NULL : outcome->comparison;
  if (statement->n_parameters)
    add_parameters(arena, record, statement, outcome);
  if (outcome->answer.legacy_string)
    record->notice = arena_format(arena, "no column is called %s, so %s takes it for a string",
                                  outcome->answer.legacy_string, engine_kind()->name);
  if (both &&
      !answers_match(arena, &both->on_engine, &both->on_reference, both->sql == outcome->sql))
    record->changed = (char *)describe_change(arena, outcome);
  if (both && both->sql == outcome->sql &&
      is_slower(&both->on_engine, &both->on_reference, USUAL_SLOWDOWN_RATIO))
    record->slower = (char *)describe_slowdown(arena, session, both);
}
