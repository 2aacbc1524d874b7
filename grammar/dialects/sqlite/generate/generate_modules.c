// FTS4, FTS5 without rows of its own, fts5vocab and Geopoly, whose arguments a Statement holds as
// text.
#include "grammar/dialects/sqlite/generate/productions.h"

static char SHAPE_COLUMN[] = "_shape";

static void set_module(Statement *create, char *name, const char *arguments) {
  create->module = MODULE__unlisted_module;
  create->module_name = name;
  create->raw = (char *)arguments;
}

static bool is_of_module(const Object *table, const char *name) {
  return table->definition && same_name(table->definition->module_name, name);
}

void generate_other_module(Generator *g, Statement *create) {
  Arena *arena = g->arena;
  Alternative module = choose(g, WHICH_OTHER_MODULE);
  APPEND(arena, create, columns, module == MODULE_GEOPOLY ? SHAPE_COLUMN : "a");
  APPEND(arena, create, columns, "b");
  if (module == MODULE_GEOPOLY) {
    set_module(create, "geopoly", "(b)");
    return;
  }
  APPEND(arena, create, columns, create->name);
  if (module == MODULE_CONTENTLESS && dialect_has(&g->dialect, FEATURE_CONTENTLESS_DELETE))
    set_module(create, "fts5", "(a, b, content='', contentless_delete=1)");
  else
    set_module(create, "fts4", arena_format(arena, "(a, b%s)", choose_text(g, WHICH_FTS4_OPTION)));
}

void emit_vocabulary(Generator *g, const Object *table) {
  const char *kind = choose_text(g, WHICH_VOCABULARY);
  Statement *create = statement_of(g->arena, VERB__CREATE_VIRTUAL_TABLE, fresh_name(g, "terms"));
  set_module(create, "fts5vocab", arena_format(g->arena, "(%s, %s)", table->name, kind));
  APPEND(g->arena, create, columns, "term");
  APPEND(g->arena, create, columns, "doc");
  emit(g, create);
  for (size_t left = 3; left; left--)
    remember_sample(
        g, (Sample){create->name, "term", expr_text(g->arena, choose_text(g, WHICH_WORD))});
}

// Later writes to either table make the two disagree, which must still not crash.
void emit_external_index(Generator *g, const Object *table) {
  if (!table->has_rowid || !find_column(table->columns, "a") || !find_column(table->columns, "b"))
    return;
  Statement *create = statement_of(g->arena, VERB__CREATE_VIRTUAL_TABLE, fresh_name(g, "words"));
  set_module(create, "fts5", arena_format(g->arena, "(a, b, content=%s)", table->name));
  create->schema = schema_for_part(g, table);
  APPEND(g->arena, create, columns, "a");
  APPEND(g->arena, create, columns, "b");
  APPEND(g->arena, create, columns, create->name);
  emit(g, create);
  if (same_name(g->catalog.newest->name, create->name))
    emit_rebuild(g, g->catalog.newest);
}

// ---- FTS4 ----

bool is_fts4(const Object *table) {
  return is_of_module(table, "fts4");
}

bool is_searched(const Object *table) {
  return table->kind == OBJECT_FTS5 || is_fts4(table) || is_of_module(table, "fts5");
}

static void write_term(Generator *g, Text *out) {
  text_add(out, choose_text(g, WHICH_WORD));
  text_add(out, chance(g, PREFIX_SEARCH) ? "*" : "");
}

void write_fts4_search(Generator *g, Text *out) {
  const char *link = choose_text(g, WHICH_FTS4_SEARCH);
  bool is_phrase = *link && chance(g, LONGER_PHRASE);
  text_add(out, is_phrase ? "\"" : chance(g, INITIAL_SEARCH) ? "^" : "");
  write_term(g, out);
  if (!*link)
    return;
  text_add(out, is_phrase ? " " : link);
  write_term(g, out);
  text_add(out, is_phrase ? "\"" : "");
}

// ---- Geopoly ----

bool holds_polygons(const Column *column) {
  return same_name(column->name, SHAPE_COLUMN);
}

// On a small grid, so that edges and corners often meet.
Expr *generate_polygon(Generator *g) {
  size_t left = below(g, 4);
  size_t bottom = below(g, 4);
  size_t right = left + 1 + below(g, 4);
  size_t top = bottom + 1 + below(g, 4);
  size_t apex = left + below(g, right - left + 1);
  return expr_text(g->arena, arena_format(g->arena, "[[%zu,%zu],[%zu,%zu],[%zu,%zu],[%zu,%zu]]",
                                          left, bottom, right, bottom, apex, top, left, bottom));
}

Expr *test_polygon(Generator *g, const Visible *source) {
  Expr *call = expr_call(g->arena, FN__unlisted_function,
                         expr_column(g->arena, source->qualifier, SHAPE_COLUMN));
  call->name = chance(g, POLYGON_WITHIN) ? "geopoly_within" : "geopoly_overlap";
  APPEND(g->arena, call, args, generate_polygon(g));
  return call;
}
