#include "cli/report/report_change.h"

#include "cli/system/json_file.h"

static void add_line(Text *page, const json_t *line) {
  const char *state = html_member(page, line, "state");
  bool is_removed = strcmp(member_text(line, "in"), "base") == 0;
  text_format(page, "<tr class='%s'><td class=note>%s:%lld<td><code>%s %s</code>", state,
              html_member(page, line, "file"), member_count(line, "line"), is_removed ? "-" : "+",
              html_member(page, line, "text"));
  if (*member_text(line, "sample"))
    text_format(page, "<details><summary class=note>Sample</summary><pre>%s</pre></details>",
                html_member(page, line, "sample"));
  if (strcmp(state, "no-code") == 0)
    text_add(page, "<td class=note colspan=3>no code\n");
  else
    text_format(page, "<td>%s<td class=n>%s<td class=n>%s\n", state,
                count_member(page, line, "reached"), count_member(page, line, "checked"));
}

void add_change(Text *page, const json_t *change) {
  const json_t *lines = json_object_get(change, "lines");
  const json_t *counts = json_object_get(change, "counts");
  if (!json_array_size(lines))
    return;
  text_format(page,
              "<h2>What was tested of the change</h2>\n"
              "<p>Lines that can run: %s checked, %s only reached, %s never reached. The base "
              "compiled %s statements differently.</p>\n"
              "<p class=note>A line is checked when an oracle agreed with the rows of a statement "
              "that ran it. A line with a minus is the base's.</p>\n"
              "<table class=diff>\n<tr><th>Place<th>Line<th>State<th class=n>Reached"
              "<th class=n>Checked\n",
              count_member(page, counts, "checked"), count_member(page, counts, "reached"),
              count_member(page, counts, "never-reached"),
              count_member(page, change, "programs_differing"));
  for (size_t i = 0; i < json_array_size(lines); i++)
    add_line(page, json_array_get(lines, i));
  text_add(page, "</table>\n");
}
