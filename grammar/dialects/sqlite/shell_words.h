// A command of the sqlite3 shell as words, split as its newest release does.
#ifndef PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_SHELL_WORDS_H
#define PLANFUZZ_GRAMMAR_DIALECTS_SQLITE_SHELL_WORDS_H

#include "grammar/base/string_list.h"

// `line` starts with the dot, and ends at a line break or a NUL. The first word is the command's
// name, without the dot. There is always one, if only an empty one.
Strings shell_words(Arena *arena, const char *line);
// The shell takes the start of a command's name for the whole, from `fewest` letters on.
bool names_command(Strings words, const char *name, size_t fewest);

#endif
