#include "harness/script/lost_text.h"

#include <string.h>

// An editor shows what follows a lone CR as a new line, and an engine does not.
static bool hides_a_line(const char *line) {
  const char *rest = strchr(line, '\r');
  return rest && rest[strspn(rest, "\r \t")];
}

static const char MIXED_LINE_ENDS[] =
    "this line ends in CR where others end in LF, so it swallows those that follow; "
    "save the file with one kind of line end";

static Note find_in_comments(const Comment *comments, size_t count) {
  FOR_EACH(comment, comments, count) {
    if (comment->is_left_open)
      return (Note){comment->at, "this comment is never closed, and hides the rest of the file"};
    if (!comment->is_block && hides_a_line(comment->text))
      return (Note){comment->at, MIXED_LINE_ENDS};
  }
  return (Note){0};
}

Note find_lost_text(const Script *script) {
  FOR_EACH(command, script->dot_commands, script->n_dot_commands) {
    if (hides_a_line(command->text))
      return (Note){command->at, MIXED_LINE_ENDS};
  }
  Note lost = {0};
  for (size_t i = 0; !lost.text && i < script->n_statements; i++)
    lost = find_in_comments(script->statements[i].comments, script->statements[i].n_comments);
  return lost.text ? lost : find_in_comments(script->last_comments, script->n_last_comments);
}
