// SELECT and its clauses.
#include "grammar/syntax/print_parts.h"
#include "grammar/syntax/spelling.h"

// expr [DESC] [NULLS FIRST | NULLS LAST]
void write_ordering(Text *out, const Ordering *ordering) {
  write_expr(out, ordering->expr);
  if (ordering->descending)
    text_add(out, " DESC");
  if (ordering->nulls)
    write_words(out, ENUM_NAME(ordering__nulls, ordering->nulls));
}

static void write_bound(Text *out, Frame__Bound bound, const Expr *offset) {
  write_clause(out, " ", offset);
  write_words(out, ENUM_NAME(frame__bound, bound));
}

// unit BETWEEN bound AND bound [EXCLUDE rows]
static void write_frame(Text *out, const Frame *frame) {
  text_add(out, ENUM_NAME(frame__unit, frame->unit));
  text_add(out, " BETWEEN");
  write_bound(out, frame->start, frame->start_offset);
  text_add(out, " AND");
  write_bound(out, frame->end, frame->end_offset);
  if (frame->exclude)
    write_words(out, ENUM_NAME(frame__exclude, frame->exclude));
}

// ([base] [PARTITION BY terms] [ORDER BY terms] [frame])
void write_window(Text *out, const Window *window) {
  text_add(out, "(");
  size_t empty = out->length;
  if (*window->inherits)
    write_name(out, window->inherits);
  WRITE_LIST(out, out->length > empty ? " PARTITION BY " : "PARTITION BY ", window, partition_by,
             write_expr)
  WRITE_LIST(out, out->length > empty ? " ORDER BY " : "ORDER BY ", window, order_by,
             write_ordering)
  if (window->frame) {
    text_add(out, out->length > empty ? " " : "");
    write_frame(out, window->frame);
  }
  text_add(out, ")");
}

static void write_named_window(Text *out, const Window *window) {
  write_name(out, window->name);
  text_add(out, " AS ");
  write_window(out, window);
}

void write_alias_and_index(Text *out, const char *alias, const char *index, bool not_indexed) {
  if (*alias) {
    text_add(out, " AS ");
    write_name(out, alias);
  }
  if (*index) {
    text_add(out, " INDEXED BY ");
    write_name(out, index);
  } else if (not_indexed) {
    text_add(out, " NOT INDEXED");
  }
}

// expr [AS alias] | [table.]*
void write_result(Text *out, const Result *result) {
  if (result->expr) {
    write_expr(out, result->expr);
    write_alias_and_index(out, result->alias, "", false);
  } else if (*result->star_of) {
    write_name(out, result->star_of);
    text_add(out, ".*");
  } else {
    text_add(out, "*");
  }
}

// (select) | (sources) | name [(arguments)]
static void write_relation(Text *out, const Source *source) {
  bool enclosed = source->select || source->n_nested;
  if (!enclosed)
    write_qualified_name(out, source->schema, source->name);
  if (!enclosed && !source->n_arguments)
    return;
  text_add(out, "(");
  if (source->select)
    write_select(out, source->select);
  write_sources(out, source->nested, source->n_nested);
  WRITE_LIST(out, "", source, arguments, write_expr)
  text_add(out, ")");
}

static void write_join_operator(Text *out, const Source *source) {
  if (source->join == JOIN__COMMA) {
    text_add(out, ", ");
    return;
  }
  if (source->natural)
    text_add(out, " NATURAL");
  if (source->join != JOIN__INNER)
    write_words(out, ENUM_NAME(join, source->join));
  text_add(out, " JOIN ");
}

// relation (operator relation [ON test | USING (names)])...
void write_sources(Text *out, Source *const *sources, size_t count) {
  if (own_syntax()) {
    own_syntax()->write_sources(out, sources, count);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    const Source *source = sources[i];
    if (i)
      write_join_operator(out, source);
    write_relation(out, source);
    write_alias_and_index(out, source->alias, source->indexed_by, source->not_indexed);
    write_clause(out, " ON ", source->on);
    text_add(out, source->n_using_columns ? " USING " : "");
    write_names(out, source->using_columns, source->n_using_columns);
  }
}

static void write_row(Text *out, const Row *row) {
  WRITE_LIST(out, "(", row, values, write_expr)
  text_add(out, ")");
}

// VALUES rows | SELECT [DISTINCT] results [FROM] [WHERE] [GROUP BY] [HAVING] [WINDOW]
void write_core(Text *out, const Core *core) {
  if (core->n_rows) {
    WRITE_LIST(out, "VALUES ", core, rows, write_row)
    return;
  }
  WRITE_LIST(out, "SELECT DISTINCT ON (", core, distinct_on, write_expr)
  WRITE_LIST(out,
             core->n_distinct_on ? ") "
             : core->distinct    ? "SELECT DISTINCT "
                                 : "SELECT ",
             core, results, write_result)
  if (core->n_from)
    text_add(out, " FROM ");
  write_sources(out, core->from, core->n_from);
  write_clause(out, " WHERE ", core->where);
  WRITE_LIST(out, " GROUP BY ", core, group_by, write_expr)
  write_clause(out, " HAVING ", core->having);
  WRITE_LIST(out, " WINDOW ", core, windows, write_named_window)
}

// name [(columns)] AS [[NOT] MATERIALIZED] (select)
static void write_cte(Text *out, const Cte *cte) {
  write_name(out, cte->name);
  write_names(out, cte->columns, cte->n_columns);
  text_add(out, " AS");
  if (cte->hint)
    write_words(out, ENUM_NAME(cte__hint, cte->hint));
  text_add(out, " (");
  write_select(out, cte->select);
  text_add(out, ")");
}

void write_with(Text *out, const With *with) {
  if (!with)
    return;
  WRITE_LIST(out, with->recursive ? "WITH RECURSIVE " : "WITH ", with, tables, write_cte)
  text_add(out, " ");
}

// [WITH] core (compound core)... [ORDER BY] [LIMIT [OFFSET]]
void write_select(Text *out, const Select *select) {
  if (own_syntax()) {
    own_syntax()->write_select(out, select);
    return;
  }
  write_with(out, select->with);
  for (size_t i = 0; i < select->n_cores; i++) {
    if (i) {
      write_words(out, ENUM_NAME(compound, select->cores[i]->compound));
      text_add(out, " ");
    }
    write_core(out, select->cores[i]);
  }
  WRITE_LIST(out, " ORDER BY ", select, order_by, write_ordering)
  write_clause(out, " LIMIT ", select->limit);
  write_clause(out, " OFFSET ", select->offset);
}

const char *print_select(Arena *arena, const Select *select) {
  Text out = {.arena = arena};
  write_select(&out, select);
  return text_string(&out);
}
