#include "cli/report/brief.h"

#include "cli/system/messages.h"
#include "grammar/base/text.h"

#include <sys/ioctl.h>
#include <unistd.h>

Screen screen_size(void) {
  enum { LOG_ROWS = 40, LOG_COLUMNS = 160, FEWEST_COLUMNS = 40 };
  struct winsize size = {0};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col < FEWEST_COLUMNS)
    return (Screen){LOG_ROWS, LOG_COLUMNS};
  return (Screen){size.ws_row, size.ws_col};
}

typedef struct {
  Text text;
  size_t rows;
  size_t columns;
  bool is_roomy;
} Listing;

// One line, cut short so that it wraps onto no more than `most_rows`.
static void add_line(Listing *listing, int indent, size_t most_rows, const char *text) {
  Arena *arena = listing->text.arena;
  char *line = arena_format(arena, "%*s%s", indent, "", printable(arena, text));
  for (char *gap = line; (gap = strpbrk(gap, "\n\t"));)
    *gap = ' ';
  size_t length = strlen(line), most = most_rows * listing->columns;
  bool is_cut = length > most;
  length = is_cut ? most - strlen("...") : length;
  while (is_cut && length && !is_valid_utf8(line, length))
    length--;
  text_format(&listing->text, "%.*s%s\n", (int)length, line, is_cut ? "..." : "");
  listing->rows += (length + listing->columns - 1) / listing->columns;
}

// The case ends with the statement that fails, so that is what a short listing keeps.
static void add_sql(Listing *listing, const Entry *entry) {
  enum { MOST_LINES = 12, INDENT = 8 };
  Arena *arena = listing->text.arena;
  Strings lines = split_lines(arena, arena_format(arena, "%s", entry->sql));
  size_t kept = listing->is_roomy ? MOST_LINES : 1;
  size_t joined = lines.n_items > kept ? lines.n_items - kept : 0;
  Text set_up = {.arena = arena};
  for (size_t i = 0; i < joined; i++)
    text_format(&set_up, "%s%s", i ? " " : "", lines.items[i]);
  if (joined)
    add_line(listing, INDENT, 1, text_string(&set_up));
  for (size_t i = joined; i < lines.n_items; i++)
    add_line(listing, INDENT, listing->is_roomy ? 3 : 2, lines.items[i]);
}

static void add_answers(Listing *listing, const Entry *entry) {
  Arena *arena = listing->text.arena;
  Text line = {.arena = arena};
  FOR_EACH(answer, entry->answers.items, entry->answers.n_items) {
    // A write shows in a later query, and an oracle's own query may be the one that goes wrong.
    if (answer == entry->answers.items && *answer->query && !strstr(entry->sql, answer->query))
      add_line(listing, 8, 1, arena_format(arena, "%s;", answer->query));
    const char *brief =
        arena_format(arena, "%s %s", answer_caption(answer), answer_in_brief(arena, answer));
    if (line.length && line.length + strlen(brief) + strlen("      ; ") > listing->columns) {
      add_line(listing, 6, 1, text_string(&line));
      line = (Text){.arena = arena};
    }
    text_format(&line, "%s%s", line.length ? "; " : "", brief);
  }
  if (line.length)
    add_line(listing, 6, 1, text_string(&line));
}

static void add_first_suspect(Listing *listing, const Diagnosis *diagnosis) {
  Arena *arena = listing->text.arena;
  const Suspect *first = diagnosis->suspects;
  if (diagnosis->n_suspects)
    add_line(listing, 6, 1,
             arena_format(arena, "suspect %s:%zu in %s: %s", first->file, first->line,
                          first->function, first->text));
  else if (diagnosis->why_none)
    add_line(listing, 6, 1, arena_format(arena, "no suspect: %s", diagnosis->why_none));
}

static void add_entry(Listing *listing, Findings findings, const Entry *entry) {
  enum { ROWS_FOR_ANY_PATH = 1000 };
  Arena *arena = listing->text.arena;
  add_line(listing, 2, 3, entry_headline(arena, entry));
  add_sql(listing, entry);
  add_answers(listing, entry);
  add_first_suspect(listing, &entry->diagnosis);
  add_line(listing, 6, ROWS_FOR_ANY_PATH,
           arena_format(arena, "%s/repro.sql (hits: %lld)", entry_folder(arena, &findings, entry),
                        entry->hits));
  if (entry->is_private)
    add_line(listing, 6, 2, PRIVATE_DATA_WARNING);
}

static Brief fill(Arena *arena, Findings findings, Screen room, bool is_roomy) {
  Listing listing = {{.arena = arena}, .columns = room.columns, .is_roomy = is_roomy};
  Brief brief = {0};
  size_t length = 0;
  for (; brief.n_shown < findings.n_entries; brief.n_shown++) {
    add_entry(&listing, findings, findings.entries[brief.n_shown]);
    if (listing.rows > room.rows && brief.n_shown)
      break;
    length = listing.text.length;
    brief.rows = listing.rows;
    brief.has_suspects |= findings.entries[brief.n_shown]->diagnosis.n_suspects > 0;
  }
  brief.text = arena_text(arena, text_string(&listing.text), length);
  return brief;
}

Brief brief_of(Arena *arena, Findings findings, Screen room) {
  Brief roomy = fill(arena, findings, room, true);
  return roomy.n_shown == findings.n_entries && roomy.rows <= room.rows
             ? roomy
             : fill(arena, findings, room, false);
}
