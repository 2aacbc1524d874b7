// repro.c: a program that shows a finding which the shell cannot, with only SQLite to link.
#include "engines/sqlite/findings/test_files.h"
#include "engines/sqlite/kind.h"
#include "grammar/dialects/sqlite/disk_options.h"
#include "grammar/syntax/print.h"
#include "grammar/tree/verbs.h"
#include "harness/driver/database.h"

// Two question marks could start a trigraph.
static const char *c_string(Arena *arena, const char *text) {
  Text out = {.arena = arena};
  text_add(&out, "\"");
  for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
    if (*c == '"' || *c == '\\' || (*c == '?' && out.bytes[out.length - 1] == '?'))
      text_format(&out, "\\%c", *c);
    else
      text_format(&out, *c < ' ' || *c > '~' ? "\\%03o" : "%c", *c);
  }
  text_add(&out, "\"");
  return text_string(&out);
}

static void write_call(Text *out, const char *function, const char *text) {
  text_format(out, "  %s(%s);\n", function, c_string(out->arena, text));
}

static void write_binding(Text *out, uint32_t number, const char *literal) {
  text_format(out, "  set_parameter(%u, %s);\n", number, c_string(out->arena, literal));
}

static void write_statement(Text *out, const Statement *statement) {
  if (statement->verb == VERB__OPEN)
    write_call(out, "open_database", name_to_open(out->arena, statement));
  else if (is_shell_command(statement->verb))
    text_format(out, "  %s_connection(%d);\n",
                statement->verb == VERB__USE_CONNECTION ? "use" : "close", statement->setting);
  else
    write_call(out, "run", print_statement(out->arena, statement));
}

static void write_set_up(Text *out, const Finding *finding) {
  const Case *script = finding->script;
  text_add(out, "static void set_up(void) {\n");
  for (size_t i = 0; i < script->n_statements; i++) {
    const Statement *statement = script->statements[i];
    FOR_EACH(parameter, statement->parameters, statement->n_parameters) {
      if ((*parameter)->value)
        write_binding(out, (*parameter)->number, print_expr(out->arena, (*parameter)->value));
    }
    if (i + 1 < script->n_statements &&
        !(finding->statuses && finding->statuses[i] == STATUS_OVER_BUDGET))
      write_statement(out, statement);
  }
  text_add(out, "}\n\n");
}

// The other engine is not at hand, so its rows are written out.
static void write_second_query(Text *out, const Finding *finding, const ReproLine *line) {
  const Rows *rows = &finding->mismatch.second.rows;
  write_call(out, "Lines second = ask",
             compares_engines(finding) ? rows_as_query(out->arena, rows) : line->sql);
}

// The line whose statement ends wrongly, or NULL if it is the rows that are wrong.
static const ReproLine *wrongly_ending_line(const Finding *finding) {
  if (needs_program(finding) || !(is_error(finding) || ends_wrongly(finding)))
    return NULL;
  FOR_EACH(line, finding->mismatch.lines, finding->mismatch.n_lines) {
    if (line->kind == REPRO_FIRST_QUERY)
      return line;
  }
  return NULL;
}

static void write_queries(Text *out, const Finding *finding) {
  const Mismatch *mismatch = &finding->mismatch;
  const ReproLine *ending = wrongly_ending_line(finding);
  bool has_kept = false;
  text_add(out, "  start(set_up);\n");
  FOR_EACH(line, mismatch->lines, mismatch->n_lines) {
    if (line == ending) {
      text_format(out, "  return expect_%s(%s);\n", is_error(finding) ? "success" : "failure",
                  c_string(out->arena, line->sql));
      return;
    }
    has_kept |= line->kind == REPRO_KEEP;
    if (line->kind == REPRO_KEEP)
      write_call(out, line->number == KEEP_AFTER_RUN ? "run_and_keep" : "stop_at_first_row",
                 line->sql);
    else if (line->kind == REPRO_LIMIT)
      text_format(out, "  lower_limit(%s, %u);\n", line->sql, (unsigned)line->number);
    else if (line->kind == REPRO_SWITCHES)
      text_format(out, "  turn_off_optimizations(0x%x);\n", (unsigned)line->number);
    else if (line->kind == REPRO_PARAMETER)
      write_binding(out, line->number, line->sql);
    else if (line->kind == REPRO_FIRST_QUERY)
      write_call(out, "Lines first = ask", line->sql);
    else if (line->kind == REPRO_SECOND_QUERY && has_kept)
      text_add(out, "  Lines second = resume_kept();\n");
    else if (line->kind == REPRO_SECOND_QUERY)
      write_second_query(out, finding, line);
    else
      write_call(out, "run", line->sql);
  }
  text_format(out, "  return compare(first, second, %s);\n", mismatch->ordered ? "true" : "false");
}

// The project's own headers stand in the same file.
static void write_resource(Text *out, const TestFacts *facts, const char *name) {
  char *rest = facts->read_resource(out->arena, name);
  for (const char *line = NULL; (line = strsep(&rest, "\n"));) {
    if (strncmp(line, "#include \"", strlen("#include \"")) != 0)
      text_format(out, "%s\n", line);
  }
}

const char *repro_program(Arena *arena, const TestFacts *facts, const Finding *finding) {
  static const char *const shared[] = {"disk.h",       "disk_parts.h", "disk_device.c",
                                       "disk_paths.c", "disk_maps.c",  "disk_faults.c",
                                       "disk.c",       "runtime.c"};
  if (!needs_program(finding) && !needs_simulated_disk(finding->script))
    return NULL;
  const Mismatch *mismatch = &finding->mismatch;
  Text out = {.arena = arena};
  text_format(&out,
              "// %s\n//\n//   cc -I. repro.c sqlite3.c -lm && ./a.out\n//\n"
              "// It ends with status 1 if that rule is broken, and touches no file.\n",
              mismatch->rule);
  write_resource(&out, facts, "repro/fault.h");
  write_resource(&out, facts, "repro/runtime.h");
  text_add(&out, "\n");
  write_set_up(&out, finding);
  text_add(&out, "int main(void) {\n");
  FOR_EACH(path, facts->extensions.items, facts->extensions.n_items) {
    const char *name = built_in_name(arena, *path);
    write_call(&out, "add_extension", name ? arena_format(arena, "./%s", name) : *path);
  }
  if (fault_phrase(finding))
    text_format(&out, "  return fail_each_call(FAULT%s, set_up, %s);\n",
                strchr(ENUM_NAME(variant, mismatch->check.variant), '_'),
                c_string(arena, mismatch->lines->sql));
  else
    write_queries(&out, finding);
  text_add(&out, "}\n\n// ---- The rest is the same for every finding ----\n\n");
  FOR_EACH(name, shared, COUNT_OF(shared)) {
    write_resource(&out, facts, arena_format(arena, "repro/%s", *name));
  }
  return text_string(&out);
}
