#include "cli/change/uses.h"

#include "cli/change/exemptions.h"
#include "harness/source/change_rules.h"

// What a definition of the engine is traced for.
typedef struct {
  const char *of;
  size_t number;
} Cause;

typedef struct {
  Arena *arena;
  const Outline *engine;
  // For each of the engine's definitions.
  Cause *causes;
  bool has_new_causes;
  Uses uses;
} Tracer;

static Cause new_cause(Tracer *tracer, const char *of) {
  return (Cause){of, tracer->uses.n_causes++};
}

static void add_use(Tracer *tracer, Version version, size_t line, Cause cause) {
  if (line != NO_LINE)
    PUSH(tracer->arena, &tracer->uses, items, ((Use){version, line, cause.of, cause.number}));
}

// A directive in between may mean that the line is not compiled.
static size_t first_that_runs(const Outline *outline, size_t line) {
  const Definition *function = outline->lines[line].function;
  for (; function && line < function->end && *outline->lines[line].code != '#'; line++) {
    if (outline->lines[line].can_run)
      return line;
  }
  return NO_LINE;
}

// The line itself if it can run, and otherwise one that runs when it would, or NO_LINE.
static size_t line_that_runs_for(const Outline *outline, size_t line) {
  if (outline->lines[line].can_run || is_label(&outline->lines[line]))
    return first_that_runs(outline, line);
  size_t start = statement_start(outline, line), found = first_that_runs(outline, start);
  return found != NO_LINE && statement_start(outline, found) == start ? found : NO_LINE;
}

// ---- Macros and tables ----

// NULL unless it is a table within a function.
static const Definition *scope_of(const Outline *outline, const Definition *definition) {
  return definition->kind == DEFINES_TABLE ? outline->lines[definition->first].function : NULL;
}

// Returns whether the row names any.
static bool trace_to_functions(Tracer *tracer, const char *row, Cause cause) {
  size_t count = tracer->uses.n_items;
  FOR_EACH_TOKEN(token, row) {
    Definitions named = definitions_named(tracer->engine, token);
    FOR_EACH(function, named.items, named.n_items) {
      if (function->kind == DEFINES_FUNCTION)
        add_use(tracer, IN_ENGINE, first_that_runs(tracer->engine, function->first), cause);
    }
  }
  return tracer->uses.n_items > count;
}

// The line is part of a macro or a table, in either version.
static void trace_definition(Tracer *tracer, const Outline *outline, size_t line, Cause cause) {
  const Definition *changed = outline->lines[line].definition, *scope = scope_of(outline, changed);
  if (is_ignored(outline, line) || (changed->kind == DEFINES_TABLE &&
                                    trace_to_functions(tracer, outline->lines[line].code, cause)))
    return;
  Definitions named = definitions_named(tracer->engine, token_at(changed->name));
  FOR_EACH(definition, named.items, named.n_items) {
    const Definition *own_scope = scope_of(tracer->engine, definition);
    Cause *known = &tracer->causes[definition - tracer->engine->definitions];
    if (known->of || definition->kind != changed->kind || !scope != !own_scope ||
        (scope && strcmp(scope->name, own_scope->name) != 0))
      continue;
    *known = cause;
    tracer->has_new_causes = true;
  }
}

static const Cause *cause_named_in(const Tracer *tracer, size_t index) {
  const Outline *engine = tracer->engine;
  const OutlineLine *line = &engine->lines[index];
  FOR_EACH_TOKEN(token, line->definition ? line->code : "") {
    Definitions named = definitions_named(engine, token);
    FOR_EACH(definition, named.items, named.n_items) {
      const Definition *scope = scope_of(engine, definition);
      const Cause *cause = &tracer->causes[definition - engine->definitions];
      if (cause->of && definition != line->definition && (!scope || scope == line->function))
        return cause;
    }
  }
  return NULL;
}

// A round may find further definitions, whose uses need another.
static void follow_causes(Tracer *tracer) {
  const Outline *engine = tracer->engine;
  bool *is_done = NEW_ARRAY(tracer->arena, bool, engine->map.n_lines);
  while (tracer->has_new_causes) {
    tracer->has_new_causes = false;
    for (size_t i = 0; i < engine->map.n_lines; i++) {
      const Cause *cause = is_done[i] ? NULL : cause_named_in(tracer, i);
      is_done[i] |= cause != NULL;
      if (cause && engine->lines[i].definition->kind == DEFINES_FUNCTION)
        add_use(tracer, IN_ENGINE, line_that_runs_for(engine, i), *cause);
      else if (cause)
        trace_definition(tracer, engine, i, *cause);
    }
  }
}

// ---- The diff ----

static void trace_statement(Tracer *tracer, const Outline *outline, Version version, size_t line) {
  const char *code = outline->lines[line].code;
  const char *rule =
      outline->map.rules->changes->grammar_rule(tracer->arena, &outline->map.lines[line]);
  if (*code != '#' && code[strspn(code, "{} ")])
    add_use(tracer, version, line_that_runs_for(outline, line),
            new_cause(tracer, rule ? rule : code));
}

static void trace_hunk(Tracer *tracer, const Diff *diff, const Hunk *hunk, Version version) {
  const Outline *outline = &diff->outlines[version];
  bool is_replaced = version == IN_BASE && hunk_has_code(diff, hunk, IN_ENGINE);
  for (size_t i = hunk->first[version]; i < hunk->first[version] + hunk->count[version]; i++) {
    const OutlineLine *line = &outline->lines[i];
    if (!*line->code || !line->definition || line->can_run)
      continue;
    if (line->definition->kind != DEFINES_FUNCTION)
      trace_definition(tracer, outline, i, new_cause(tracer, line->definition->name));
    else if (!is_replaced)
      trace_statement(tracer, outline, version, i);
  }
}

Uses trace_uses(Arena *arena, const Diff *diff) {
  const Outline *engine = &diff->outlines[IN_ENGINE];
  Tracer tracer = {arena, engine, .causes = NEW_ARRAY(arena, Cause, engine->n_definitions)};
  FOR_EACH(hunk, diff->hunks, diff->n_hunks) {
    trace_hunk(&tracer, diff, hunk, IN_ENGINE);
    trace_hunk(&tracer, diff, hunk, IN_BASE);
  }
  follow_causes(&tracer);
  return tracer.uses;
}
