#include "harness/script/input.h"

#include "grammar/base/text.h"
#include "harness/script/lost_text.h"
#include "harness/script/records.h"

#include <iconv.h>
#include <regex.h>
#include <string.h>

const char *located(Arena *arena, const char *path, Note note) {
  return arena_format(arena, "%s:%zu:%zu: %s", path, note.at.line, note.at.column, note.text);
}

static bool starts_with(Bytes bytes, const char *prefix) {
  return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

// The tag of a case's first statement happens to be a line break. Within a few bytes of it come
// tags and lengths that no text has.
bool looks_like_saved_case(Bytes bytes) {
  enum { HEAD_BYTES = 64 };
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

// The sqlite3 shell too reads CRLF as LF, even inside a string. Where lines end in CR alone, the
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

// .dump writes a virtual table straight into the schema table, where SQLite sees it only once the
// database is opened again. RESET does that for a script that goes on, and is otherwise OFF.
static void reload_schema_after_dump(Script *script) {
  bool wrote_schema = false;
  for (size_t i = 0; i < script->n_statements; i++) {
    ScriptStatement *statement = &script->statements[i];
    const Statement *tree = statement->tree;
    wrote_schema |=
        tree->verb == VERB__INSERT && strstr(statement->text, "'CREATE VIRTUAL TABLE") &&
        (same_name(tree->name, "sqlite_schema") || same_name(tree->name, "sqlite_master"));
    if (wrote_schema && same_name(tree->raw, "PRAGMA writable_schema=OFF"))
      statement->text = statement->tree->raw = "PRAGMA writable_schema=RESET";
  }
}

static void gather_notices(Arena *arena, InputFile *file) {
  const Script *script = file->script;
  for (size_t i = 0; i < script->n_dot_commands; i++) {
    const DotCommand *command = &script->dot_commands[i];
    Note note = {command->at, arena_format(arena, "skipped the shell command %.*s",
                                           (int)strcspn(command->text, " \t"), command->text)};
    PUSH(arena, file, notices, note);
  }
  for (size_t i = 0; i < file->directives.n_warnings; i++) {
    Note note = file->directives.warnings[i];
    note.text = arena_format(arena, "warning: %s", note.text);
    PUSH(arena, file, notices, note);
  }
  for (size_t i = 0; i < script->n_statements; i++) {
    const ScriptStatement *statement = &script->statements[i];
    if (!is_valid_utf8(statement->text, strlen(statement->text))) {
      Note note = {statement->start, "warning: this statement is not UTF-8, and SQLite gets its "
                                     "bytes as they are; save the file as UTF-8"};
      PUSH(arena, file, notices, note);
      break;
    }
  }
}

// SQL can hold such a line in a string, so this is asked only of a file that starts unlike SQL.
static const char *format_that_is_not_read(const char *text) {
  static const struct {
    const char *name;
    const char *pattern;
  } formats[] = {
      {"one of SQLite's Tcl tests", "^ *(set testdir |source .*tester\\.tcl|do_[a-z_]*test )"},
      {"a .sqltest file", "^(@database |(test|setup) [^ ]+ \\{)"},
  };
  for (size_t i = 0; i < COUNT_OF(formats); i++) {
    regex_t regex;
    regcomp(&regex, formats[i].pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB);
    bool matches = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    if (matches)
      return formats[i].name;
  }
  return NULL;
}

// These three return what is wrong, or NULL.
static const char *load_sql(Arena *arena, InputFile *file, const char *text, size_t length) {
  const char *path = file->path;
  Script *script = file->script = parse_script(arena, text, length);
  const char *format = script->n_statements && script->statements[0].unreadable
                           ? format_that_is_not_read(text)
                           : NULL;
  if (format)
    return arena_format(arena,
                        "%s: this is %s, which planfuzz does not read; put its SQL in a "
                        "file of its own",
                        path, format);
  if (script->refusal)
    return located(arena, path, (Note){script->refused_at, script->refusal});
  Note lost = find_lost_text(arena, script);
  if (lost.text)
    return located(arena, path, lost);
  file->directives = read_directives(arena, script);
  if (file->directives.error.text)
    return located(arena, path, file->directives.error);
  reload_schema_after_dump(script);
  file->tree = case_from_script(arena, script);
  file->tree->needs_sanitizers = file->directives.needs_sanitizers;
  gather_notices(arena, file);
  return NULL;
}

static const char *load_script(Arena *arena, InputFile *file, Bytes bytes) {
  const char *path = file->path;
  if (starts_with(bytes, "SQLite format 3"))
    return arena_format(arena, "%s: this is a database; sqlite3's .dump turns it into SQL", path);
  if ((starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff")) &&
      !convert_from_utf16(arena, &bytes))
    return arena_format(arena, "%s: this is malformed UTF-16; save it as UTF-8", path);
  bytes = with_plain_line_ends(bytes);
  const char *text = arena_text(arena, (const char *)bytes.data, bytes.size);
  if (strlen(text) < bytes.size || !looks_like_records(text))
    return load_sql(arena, file, text, bytes.size);
  Records records = read_records(arena, text);
  const char *error = records.error.text ? located(arena, path, records.error)
                                         : load_sql(arena, file, records.sql, strlen(records.sql));
  if (!error)
    expect_records(&records, file->script, file->directives.expectations);
  return error;
}

static const char *load_saved_case(Arena *arena, InputFile *file, Bytes bytes) {
  file->tree = case_unpack(arena, bytes.data, bytes.size);
  file->directives = read_directives(arena, &(Script){0});
  if (file->tree)
    return NULL;
  return arena_format(arena, "%s: this saved case is damaged, or nests more than %d levels deep",
                      file->path, MAX_TREE_DEPTH);
}

InputFile *input_from_bytes(Arena *arena, const char *path, Bytes bytes, const char **error) {
  InputFile *file = NEW(arena, InputFile);
  file->path = path;
  bool is_saved = looks_like_saved_case(bytes);
  if (is_saved)
    *error = load_saved_case(arena, file, bytes);
  if (!is_saved || (*error && has_suffix(path, ".sql")))
    *error = load_script(arena, file, bytes);
  return *error ? NULL : file;
}

const ScriptStatement *configured_pragma(const InputFile *file, size_t configuration,
                                         size_t setting) {
  const Setting *settings = file->directives.settings;
  for (size_t later = setting + 1; later < file->directives.n_settings; later++)
    configuration /= settings[later].n_choices;
  return &settings[setting].choices[configuration % settings[setting].n_choices];
}

Case *configured_case(Arena *arena, const InputFile *file, size_t configuration) {
  Case *configured = tree_shallow(arena, file->tree);
  configured->n_statements = 0;
  for (size_t i = 0; i < file->directives.n_settings; i++)
    PUSH(arena, configured, statements, configured_pragma(file, configuration, i)->tree);
  for (size_t i = 0; i < file->tree->n_statements; i++)
    PUSH(arena, configured, statements, file->tree->statements[i]);
  return configured;
}

const char *version_exclusion(const InputFile *file, int version) {
  if (version < file->directives.min_version)
    return "this SQLite is older than its min-version";
  return version > file->directives.max_version ? "this SQLite is newer than its max-version"
                                                : NULL;
}
