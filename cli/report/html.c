#include "cli/report/html.h"

#include "cli/system/json_file.h"
#include "cli/system/messages.h"

#include <string.h>

const char *html(Text *page, const char *text) {
  Text safe = {.arena = page->arena};
  for (const char *at = printable(page->arena, text); *at; at++)
    if (strchr("<>&\"'", *at))
      text_format(&safe, "&#%d;", *at);
    else
      text_add_bytes(&safe, at, 1);
  return text_string(&safe);
}

const char *html_member(Text *page, const json_t *object, const char *key) {
  return html(page, member_text(object, key));
}

const char *grouped(Text *page, json_int_t count) {
  if (count < 1000)
    return arena_format(page->arena, "%lld", count);
  return arena_format(page->arena, "%s,%03lld", grouped(page, count / 1000), count % 1000);
}

const char *count_member(Text *page, const json_t *object, const char *key) {
  return grouped(page, member_count(object, key));
}

const char *share(Text *page, const json_t *object, const char *part, const char *whole) {
  double total = member_number(object, whole);
  return total > 0 ? arena_format(page->arena, "%.1f%%", 100 * member_number(object, part) / total)
                   : "&ndash;";
}

const char *duration(Text *page, double seconds) {
  if (seconds < 120)
    return arena_format(page->arena, seconds < 10 ? "%.1f s" : "%.0f s", seconds);
  return seconds < 7200 ? arena_format(page->arena, "%.1f min", seconds / 60)
                        : arena_format(page->arena, "%.1f h", seconds / 3600);
}
