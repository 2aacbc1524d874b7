// How PostgreSQL's source is laid out. Its unit is never compiled: recipe/source.sh strings the
// counted files together, each after a line with its name.
#include "engines/postgres/postgres.h"
#include "harness/source/change_rules.h"

#define FILE_MARK "// planfuzz: "

static void trace_lines(Arena *arena, SourceMap *map) {
  const char *file = "";
  size_t number = 0;
  for (SourceLine *line = map->lines; line < map->lines + map->n_lines; line++) {
    if (strncmp(line->text, FILE_MARK, strlen(FILE_MARK)) == 0) {
      file = line->text + strlen(FILE_MARK);
      number = 0;
    }
    line->file = file;
    line->number = number++;
  }
}

static const char *no_grammar_rule(Arena *arena, const SourceLine *line) {
  return NULL;
}

static void mask_nothing(char *code) {
}

static const char *const NONE[] = {NULL};

// The rest of the server calls the counted code, so none of it is out of reach.
static const ChangeRules CHANGE_RULES = {
    .grammar_rule = no_grammar_rule,
    .mask_numbering = mask_nothing,
    .ignored = "^$",
    .public_mark = "#",
    .entry_points = NONE,
    .out_of_reach = NONE,
    .failure_statement = "^(elog|ereport)\\((ERROR|FATAL|PANIC)|^Assert\\(false",
    .failure_test = "PG_CATCH\\(\\)",
};

const SourceRules POSTGRES_SOURCE_RULES = {
    .unit = "GNUmakefile.in",
    .compiles_files_apart = true,
    .unit_line_key = "unit_line",
    .trace_lines = trace_lines,
    .stamp_pattern = "^" FILE_MARK,
    .checkout_mark = "src/backend/optimizer/plan/planner.c",
    .folders = (const char *const[]){"src/backend/optimizer", "src/backend/executor",
                                     "src/backend/rewrite", "src/backend/partitioning",
                                     "src/include/optimizer", "src/include/executor",
                                     "src/include/rewrite", "src/include/partitioning",
                                     "src/include/nodes", NULL},
    // Every statement comes through SPI, and a flip in a list or a cast says nothing of its user.
    .unflipped = (const char *const[]){"spi.c", "pg_list.h", "nodes.h", "tuptable.h", NULL},
    .changes = &CHANGE_RULES,
};
