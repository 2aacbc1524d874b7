#include "cli/campaign/reporting/change_brief.h"

#include "cli/change/account.h"
#include "cli/system/json_file.h"
#include "grammar/base/text.h"

#include <stdlib.h>

// How much is shown of a function.
typedef struct {
  // Otherwise only the ranges that count and were not checked.
  bool has_all_ranges;
  size_t ranges;
  size_t rows_of_source;
  size_t ways;
} Detail;

static const Detail IN_FULL = {true, SIZE_MAX, 3, SIZE_MAX};
static const Detail ALL_RANGES = {true, SIZE_MAX, 1, SIZE_MAX};
static const Detail ALL_GAPS = {false, SIZE_MAX, 1, SIZE_MAX};
static const Detail FIRST_GAPS = {false, 2, 1, 2};

typedef struct {
  Text text;
  size_t rows;
  size_t columns;
} Page;

static void add_row(Page *page, int indentation, const char *row, size_t length) {
  size_t room = page->columns - (size_t)indentation - strlen(" ...");
  while (length > room && (row[room] & 0xc0) == 0x80)
    room--;
  text_format(&page->text, "%*s%.*s%s\n", indentation, "", (int)(length > room ? room : length),
              row, length > room ? " ..." : "");
  page->rows++;
}

// It is not cut, so it may wrap.
static void add_sentence(Page *page, int indentation, const char *sentence) {
  text_format(&page->text, "%*s%s\n", indentation, "", sentence);
  page->rows += 1 + ((size_t)indentation + strlen(sentence)) / page->columns;
}

static void add_source(Page *page, const char *source, size_t most_rows) {
  size_t margin = strspn(source, " \t");
  for (; most_rows && *source; most_rows--) {
    size_t blanks = strspn(source, " \t"), length = strcspn(source, "\n");
    size_t skipped = blanks < margin ? blanks : margin;
    add_row(page, 10, source + skipped, length - skipped);
    source += length + (source[length] != '\0');
  }
}

static bool is_gap(const json_t *range) {
  return !member_count(range, "checked") && !*member_text(range, "left_out");
}

static bool is_wanted(const json_t *range, Detail detail) {
  return strcmp(member_text(range, "state"), "no-code") != 0 &&
         (detail.has_all_ranges || is_gap(range));
}

static void add_function(Page *page, const json_t *function, Detail detail) {
  Arena *arena = page->text.arena;
  const json_t *ranges = json_object_get(function, "ranges");
  const json_t *ways = json_object_get(function, "unnoticed");
  if (!detail.has_all_ranges && !member_count(function, "lines_counted") && !json_array_size(ways))
    return;
  add_sentence(page, 2,
               arena_format(arena, "%s: %s", member_text(function, "function"),
                            account_score_text(arena, function)));
  for (size_t i = 0; i < json_array_size(ranges) && detail.ranges; i++) {
    const json_t *range = json_array_get(ranges, i);
    if (!is_wanted(range, detail))
      continue;
    detail.ranges--;
    add_sentence(page, 4,
                 arena_format(arena, "%c %s: %s", *member_text(range, "in") == 'b' ? '-' : '+',
                              account_place_text(arena, function, range),
                              account_state_text(arena, range)));
    add_source(page, member_text(range, "text"), detail.rows_of_source);
  }
  for (size_t i = 0; i < json_array_size(ways) && i < detail.ways; i++) {
    const json_t *way = json_array_get(ways, i);
    add_sentence(page, 4,
                 arena_format(arena, "? %s: %s", account_place_text(arena, function, way),
                              account_way_text(arena, way)));
  }
}

// ---- Which functions ----

typedef struct {
  const json_t **items;
  size_t n_items;
} Functions;

static json_int_t shortfall(const json_t *function, const char *all, const char *tested) {
  return member_count(function, all) - member_count(function, tested);
}

static int least_tested_first(const void *left, const void *right) {
  const json_t *a = *(const json_t *const *)left, *b = *(const json_t *const *)right;
  const json_int_t differences[] = {
      shortfall(b, "lines_counted", "lines_checked") -
          shortfall(a, "lines_counted", "lines_checked"),
      shortfall(b, "ways", "ways_noticed") - shortfall(a, "ways", "ways_noticed"),
      member_count(b, "lines_counted") - member_count(a, "lines_counted")};
  FOR_EACH(difference, differences, COUNT_OF(differences)) {
    if (*difference)
      return *difference < 0 ? -1 : 1;
  }
  return strcmp(member_text(a, "function"), member_text(b, "function"));
}

static Functions functions_with_code(Arena *arena, const json_t *account) {
  const json_t *all = json_object_get(account, "functions");
  Functions functions = {0};
  for (size_t i = 0; i < json_array_size(all); i++) {
    const json_t *function = json_array_get(all, i), *ranges = json_object_get(function, "ranges");
    bool has_code = false;
    for (size_t j = 0; j < json_array_size(ranges); j++)
      has_code |= is_wanted(json_array_get(ranges, j), IN_FULL);
    if (has_code)
      PUSH(arena, &functions, items, function);
  }
  if (functions.n_items)
    qsort(functions.items, functions.n_items, sizeof(json_t *), least_tested_first);
  return functions;
}

// Returns how many fit.
static size_t add_functions(Page *page, Functions functions, Detail detail, size_t most_rows) {
  for (size_t i = 0; i < functions.n_items; i++) {
    Page more = {{.arena = page->text.arena}, .columns = page->columns};
    add_function(&more, functions.items[i], detail);
    if (page->rows + more.rows > most_rows)
      return i;
    text_add(&page->text, text_string(&more.text));
    page->rows += more.rows;
  }
  return functions.n_items;
}

// That of the function with the most checked lines, of those that fit. None is cut.
static Page sample_page(Arena *arena, Functions functions, Screen room) {
  Page best = {{.arena = arena}};
  json_int_t most_checked = -1;
  FOR_EACH(function, functions.items, functions.n_items) {
    Strings rows = split_lines(arena, arena_format(arena, "%s", member_text(*function, "sample")));
    Page page = {{.arena = arena}, .columns = room.columns};
    add_sentence(
        &page, 2,
        arena_format(arena, "This runs the change in %s:", member_text(*function, "function")));
    FOR_EACH(row, rows.items, rows.n_items) {
      add_sentence(&page, 6, *row);
    }
    if (rows.n_items && page.rows <= room.rows &&
        member_count(*function, "lines_checked") > most_checked) {
      most_checked = member_count(*function, "lines_checked");
      best = page;
    }
  }
  return best;
}

const char *change_brief(Arena *arena, const json_t *account, Screen room) {
  const Detail details[] = {IN_FULL, ALL_RANGES, ALL_GAPS, FIRST_GAPS};
  Functions functions = functions_with_code(arena, account);
  Page sample = sample_page(arena, functions, (Screen){room.rows / 3, room.columns}), page;
  size_t shown = 0;
  FOR_EACH(detail, details, COUNT_OF(details)) {
    page = (Page){{.arena = arena}, .columns = room.columns};
    if ((shown = add_functions(&page, functions, *detail, room.rows - sample.rows)) ==
        functions.n_items)
      break;
  }
  if (shown < functions.n_items)
    text_format(&page.text, "  The report has all %zu functions.\n", functions.n_items);
  const char *left_out = account_left_out_text(arena, account);
  return arena_format(arena,
                      "What was tested of the change:\n%s%s%s%s%s"
                      "  %lld statements were compiled differently by the base.\n%s\n",
                      text_string(&page.text), text_string(&sample.text), *left_out ? "  " : "",
                      left_out, *left_out ? "\n" : "", member_count(account, "programs_differing"),
                      member_text(account, "account"));
}
