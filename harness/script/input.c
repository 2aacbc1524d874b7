#include "harness/script/input.h"

#include "grammar/base/text.h"
#include "grammar/tree/dialect_kind.h"
#include "harness/script/records.h"
#include "harness/script/sqltest.h"

#include <iconv.h>
#include <string.h>

const char *located(Arena *arena, const char *path, Note note) {
  return arena_format(arena, "%s:%zu:%zu: %s", path, note.at.line, note.at.column, note.text);
}

static bool starts_with(Bytes bytes, const char *prefix) {
  return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

// The tag of a case's first statement happens to be a line break. Within a few bytes of it come
// tags and lengths that no text has. A worker's death leaves only earlier cases, with another tag.
bool looks_like_saved_case(Bytes bytes) {
  enum { HEAD_BYTES = 64 };
  if (starts_with(bytes, "\x1a"))
    return true;
  for (size_t i = 0; starts_with(bytes, "\n") && i < bytes.size && i < HEAD_BYTES; i++) {
    if (bytes.data[i] < ' ' && (bytes.data[i] < '\t' || bytes.data[i] > '\r'))
      return true;
  }
  return false;
}

static bool convert_from_utf16(Arena *arena, Bytes *bytes) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  size_t room = 2 * bytes->size;
  uint8_t *converted = arena_alloc(arena, room);
  char *in = (char *)bytes->data;
  char *out = (char *)converted;
  bool whole = iconv(converter, &in, &bytes->size, &out, &room) != (size_t)-1;
  iconv_close(converter);
  *bytes = (Bytes){converted, (size_t)((uint8_t *)out - converted)};
  return whole;
}

// An engine's shell too reads CRLF as LF, even inside a string. Where lines end in CR alone, the
// first comment would otherwise swallow the script.
static Bytes with_plain_line_ends(Bytes bytes) {
  bool has_line_feed = memchr(bytes.data, '\n', bytes.size) != NULL;
  size_t size = 0;
  for (size_t i = 0; i < bytes.size; i++) {
    if (bytes.data[i] == '\r' && !has_line_feed)
      bytes.data[size++] = '\n';
    else if (bytes.data[i] != '\r' || i + 1 == bytes.size || bytes.data[i + 1] != '\n')
      bytes.data[size++] = bytes.data[i];
  }
  return (Bytes){bytes.data, size};
}

static void gather_notices(Arena *arena, InputFile *file) {
  const Script *script = file->script;
  Notes *notices = &file->notices;
  if (script->cut_at.line)
    PUSH(arena, notices, items, ((Note){script->cut_at, "the script ends here, as in the shell"}));
  FOR_EACH(warning, file->directives.warnings.items, file->directives.warnings.n_items) {
    PUSH(arena, notices, items,
         ((Note){warning->at, arena_format(arena, "warning: %s", warning->text)}));
  }
  FOR_EACH(statement, script->statements, script->n_statements) {
    if (is_valid_utf8(statement->text, strlen(statement->text)))
      continue;
    const char *warning = arena_format(arena,
                                       "warning: this statement is not UTF-8, and %s gets its "
                                       "bytes as they are; save the file as UTF-8",
                                       file->rules->engine_name);
    PUSH(arena, notices, items, ((Note){statement->start, warning}));
    break;
  }
}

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

// A comment or a shell command that swallows statements without its author seeing it.
static Note find_lost_text(const Script *script) {
  FOR_EACH(command, script->dot_commands, script->n_dot_commands) {
    if (hides_a_line(command->text))
      return (Note){command->at, MIXED_LINE_ENDS};
  }
  Note lost = {0};
  for (size_t i = 0; !lost.text && i < script->n_statements; i++)
    lost = find_in_comments(script->statements[i].comments, script->statements[i].n_comments);
  return lost.text ? lost : find_in_comments(script->last_comments, script->n_last_comments);
}

static void load_blocks(Arena *arena, InputFile *file, Blocks *blocks) {
  file->script = &blocks->script;
  file->tree = case_from_script(arena, file->script);
  file->directives = read_directives(arena, file->rules, &(Script){0});
  file->directives.expectations = blocks->expectations;
  file->places = blocks->places;
  file->sections = blocks->sections;
  file->directives.configurations = blocks->n_sections ? blocks->n_sections : 1;
  file->wanted_database = blocks->database;
  file->why_skipped = blocks->why_skipped;
}

static void load_own_test(Arena *arena, InputFile *file, const char *text) {
  load_blocks(arena, file, file->rules->read_own_test(arena, text));
  file->is_extracted = true;
}

typedef Note BlockReader(Arena *, const ScriptRules *, const char *text, Blocks *, Notes *notices);

// Each of the other load_ functions returns what is wrong, or NULL.
static const char *load_with(Arena *arena, InputFile *file, const char *text, BlockReader *read) {
  Blocks *blocks = NEW(arena, Blocks);
  Note error = read(arena, file->rules, text, blocks, &file->notices);
  if (error.text)
    return located(arena, file->path, error);
  load_blocks(arena, file, blocks);
  gather_notices(arena, file);
  return NULL;
}

static const char *load_sql(Arena *arena, InputFile *file, const char *text, size_t length) {
  const char *path = file->path;
  Script *script = file->script = parse_script(arena, text, length);
  if (script->refusal)
    return located(arena, path, (Note){script->refused_at, script->refusal});
  Note error = find_lost_text(script);
  if (!error.text)
    error = file->rules->obey_commands(arena, script);
  if (!error.text) {
    file->directives = read_directives(arena, file->rules, script);
    error = file->directives.error;
  }
  if (!error.text)
    error = file->rules->read_output_checks(arena, script, file->directives.expectations,
                                            &file->notices);
  if (error.text)
    return located(arena, path, error);
  file->tree = case_from_script(arena, script);
  file->tree->needs_sanitizers = file->directives.needs_sanitizers;
  gather_notices(arena, file);
  return NULL;
}

Bytes as_plain_text(Arena *arena, Bytes bytes) {
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  if ((starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff")) &&
      !convert_from_utf16(arena, &bytes))
    return (Bytes){0};
  size_t mark = starts_with(bytes, byte_order_mark) ? strlen(byte_order_mark) : 0;
  bytes = with_plain_line_ends((Bytes){bytes.data + mark, bytes.size - mark});
  return (Bytes){(uint8_t *)arena_text(arena, (const char *)bytes.data, bytes.size), bytes.size};
}

bool looks_like_test_file(Arena *arena, const ScriptRules *rules, Bytes bytes) {
  const char *text = (const char *)as_plain_text(arena, bytes).data;
  return text && (looks_like_records(text) || rules->is_own_test(text, true));
}

static const char *load_script(Arena *arena, InputFile *file, Bytes bytes) {
  const char *path = file->path;
  if (starts_with(bytes, file->rules->database_magic))
    return arena_format(arena, "%s: this is a database; name it with --db, or .dump it as SQL",
                        path);
  bytes = as_plain_text(arena, bytes);
  const char *text = (const char *)bytes.data;
  if (!text)
    return arena_format(arena, "%s: this is malformed UTF-16; save it as UTF-8", path);
  if (strlen(text) < bytes.size)
    return load_sql(arena, file, text, bytes.size);
  if (looks_like_sqltest(text))
    return load_with(arena, file, text, read_sqltest);
  if (file->rules->is_own_test(text, false)) {
    load_own_test(arena, file, text);
    return NULL;
  }
  return looks_like_records(text) ? load_with(arena, file, text, read_records)
                                  : load_sql(arena, file, text, bytes.size);
}

// Of the inputs before a worker's death, the last becomes the case.
static Case *with_statements(Case *saved) {
  if (!saved || saved->n_statements || !saved->n_earlier)
    return saved;
  Case *last = saved->earlier[saved->n_earlier - 1];
  last->earlier = saved->earlier;
  last->n_earlier = saved->n_earlier - 1;
  return last;
}

static const char *load_saved_case(Arena *arena, InputFile *file, Bytes bytes) {
  file->tree = with_statements(case_unpack(arena, bytes.data, bytes.size));
  file->directives = read_directives(arena, file->rules, &(Script){0});
  const DialectKind *kind = file->tree ? dialect_kind_of(file->tree->dialect) : NULL;
  if (kind == DIALECT_KIND)
    return NULL;
  if (kind)
    return arena_format(arena, "%s: this saved case is in another dialect; give --engine %s",
                        file->path, kind->name);
  return arena_format(arena, "%s: this saved case is damaged, or nests more than %d levels deep",
                      file->path, MAX_TREE_DEPTH);
}

InputFile *input_from_bytes(Arena *arena, const ScriptRules *rules, const char *path, Bytes bytes,
                            const char **error) {
  InputFile *file = NEW(arena, InputFile);
  file->path = path;
  file->rules = rules;
  bool is_saved = looks_like_saved_case(bytes);
  if (is_saved)
    *error = load_saved_case(arena, file, bytes);
  if (!is_saved || (*error && has_suffix(path, ".sql")))
    *error = load_script(arena, file, bytes);
  return *error ? NULL : file;
}

const ScriptStatement *configured_setting(const InputFile *file, size_t configuration,
                                          size_t setting) {
  const ConfigSetting *settings = file->directives.settings;
  for (size_t later = setting + 1; later < file->directives.n_settings; later++)
    configuration /= settings[later].n_choices;
  return &settings[setting].choices[configuration % settings[setting].n_choices];
}

size_t first_configured(const InputFile *file, size_t configuration) {
  if (!file->sections)
    return 0;
  return configuration < file->directives.configurations ? file->sections[configuration]
                                                         : file->tree->n_statements;
}

Case *configured_case(Arena *arena, const InputFile *file, size_t configuration) {
  Case *configured = tree_shallow(arena, file->tree);
  configured->n_statements = 0;
  for (size_t i = 0; i < file->directives.n_settings; i++)
    PUSH(arena, configured, statements, configured_setting(file, configuration, i)->tree);
  size_t end =
      file->sections ? first_configured(file, configuration + 1) : file->tree->n_statements;
  for (size_t i = first_configured(file, configuration); i < end; i++)
    PUSH(arena, configured, statements, file->tree->statements[i]);
  return configured;
}

bool lacks_database(const InputFile *file) {
  return file->wanted_database && !file->database_file && !file->why_skipped;
}

const char *version_exclusion(Arena *arena, const InputFile *file, int version) {
  const char *engine = file->rules->engine_name;
  if (file->why_skipped)
    return file->why_skipped;
  if (lacks_database(file))
    return arena_format(arena, "its tests read the database %s; give that to --db",
                        file->wanted_database);
  if (version < file->directives.min_version)
    return arena_format(arena, "this %s is older than its min-version", engine);
  if (version > file->directives.max_version)
    return arena_format(arena, "this %s is newer than its max-version", engine);
  return NULL;
}
