#include "cli/report/report_change.h"

#include "cli/change/account.h"
#include "cli/system/json_file.h"

static void add_range(Text *page, const json_t *function, const json_t *range) {
  const char *sign = *member_text(range, "use_of")                   ? ""
                     : strcmp(member_text(range, "in"), "base") == 0 ? "-"
                                                                     : "+";
  text_format(page, "<tr class='%s'><td class=note>%s %s<td><code>%s</code><td class=state>%s\n",
              *member_text(range, "left_out") ? "left-out" : html_member(page, range, "state"),
              sign, html(page, account_place_text(page->arena, function, range)),
              html_member(page, range, "text"), html(page, account_state_text(page->arena, range)));
}

static void add_way(Text *page, const json_t *function, const json_t *way) {
  text_format(page, "<li><span class=note>%s</span> %s\n",
              html(page, account_place_text(page->arena, function, way)),
              html(page, account_way_text(page->arena, way)));
}

// A large change opens only where lines were missed.
static void add_function(Text *page, const json_t *function, bool is_open) {
  const json_t *ranges = json_object_get(function, "ranges");
  const json_t *ways = json_object_get(function, "unnoticed");
  is_open |= member_count(function, "lines_checked") < member_count(function, "lines_counted");
  text_format(
      page,
      "<details class=function%s><summary><b>%s</b> <span class=note>%s</span> %s</summary>\n"
      "<table class=diff>\n",
      is_open ? " open" : "", html_member(page, function, "function"),
      html_member(page, function, "file"), html(page, account_score_text(page->arena, function)));
  for (size_t i = 0; i < json_array_size(ranges); i++)
    add_range(page, function, json_array_get(ranges, i));
  text_add(page, json_array_size(ways) ? "</table>\n<h5>Not noticed</h5>\n<ul>\n" : "</table>\n");
  for (size_t i = 0; i < json_array_size(ways); i++)
    add_way(page, function, json_array_get(ways, i));
  text_add(page, json_array_size(ways) ? "</ul>\n" : "");
  if (*member_text(function, "sample"))
    text_format(page, "<h5>Sample</h5>\n<pre>%s</pre>\n", html_member(page, function, "sample"));
  text_add(page, "</details>\n");
}

void add_change(Text *page, const json_t *change) {
  enum { MOST_OPEN_ANYWAY = 5 };
  const json_t *functions = json_object_get(change, "functions");
  if (!json_array_size(functions))
    return;
  text_format(
      page,
      "<h2>What was tested of the change</h2>\n<p class=verdict>%s</p>\n"
      "<p>%s The base compiled %s statements differently.</p>\n"
      "<p class=note>A line is checked when an oracle agreed with the answer to a statement "
      "that ran it. An inversion is noticed when forcing the condition changed such an "
      "answer. A line with a minus is the base's, and one without a sign uses something "
      "that was changed.</p>\n",
      html_member(page, change, "account"), html(page, account_left_out_text(page->arena, change)),
      count_member(page, change, "programs_differing"));
  for (size_t i = 0; i < json_array_size(functions); i++)
    add_function(page, json_array_get(functions, i),
                 json_array_size(functions) <= MOST_OPEN_ANYWAY);
}
