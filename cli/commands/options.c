#include "cli/commands/options.h"

#include "cli/system/changed_files.h"
#include "cli/system/checkout.h"
#include "cli/system/engine_choice.h"
#include "grammar/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// getopt_long's code for an option is this plus its index, clear of all characters.
enum { FIRST_CODE = 256 };

static void print_help(Arena *arena, const Usage *usage, const char *command) {
  printf("Usage: planfuzz %s %s\n\n%s\n\nOptions:\n", command, usage->synopsis, usage->about);
  for (const Option *option = usage->options; option->name; option++) {
    const char *value_name = option->value_name ? option->value_name : "";
    printf("  --%-22s%s\n", arena_format(arena, "%s %s", option->name, value_name), option->help);
  }
  printf("  --%-22s%s\n", "help", "show this help");
}

static struct option *getopt_table(Arena *arena, const Option *options) {
  int count = 0;
  while (options[count].name)
    count++;
  struct option *table = NEW_ARRAY(arena, struct option, (size_t)count + 2);
  for (int i = 0; i < count; i++)
    table[i] = (struct option){options[i].name, options[i].flag ? no_argument : required_argument,
                               NULL, FIRST_CODE + i};
  table[count] = (struct option){"help", no_argument, NULL, 'h'};
  return table;
}

static void store_engine(Arena *arena, const Option *option, const char *value) {
  static const char *named_by;
  if (named_by && named_by != option->name)
    fail("give --%s or --%s, not both", named_by, option->name);
  named_by = option->name;
  *option->value = engine_choose(arena, arena_format(arena, "%s%s", option->kind_prefix, value));
}

static void store(Arena *arena, const Option *option, const char *value) {
  if (option->flag)
    *option->flag = true;
  else if (!*value)
    fail("--%s needs a value", option->name);
  else if (option->kind_prefix)
    store_engine(arena, option, value);
  else if (option->values)
    PUSH(arena, option->values, items, value);
  else
    *option->value = value;
}

Strings options_parse(Arena *arena, const Usage *usage, int argc, char **argv) {
  const char *command = argv[0];
  const struct option *table = getopt_table(arena, usage->options);
  for (int code = 0; (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
    if (code == 'h') {
      print_help(arena, usage, command);
      exit(EXIT_CLEAN);
    }
    if (code == ':')
      fail("%s needs a value", argv[optind - 1]);
    if (code < FIRST_CODE && optopt > 0 && optopt < FIRST_CODE)
      fail("bad option -%c; see 'planfuzz %s --help'", optopt, command);
    if (code < FIRST_CODE)
      fail("bad option %s; see 'planfuzz %s --help'", argv[optind - 1], command);
    store(arena, &usage->options[code - FIRST_CODE], optarg);
  }
  Strings operands = {(const char **)argv + optind, (size_t)(argc - optind)};
  if (operands.n_items < usage->min_operands)
    fail("usage: planfuzz %s %s", command, usage->synopsis);
  if (operands.n_items > usage->max_operands)
    fail("unexpected '%s'; usage: planfuzz %s %s", operands.items[usage->max_operands], command,
         usage->synopsis);
  for (const Option *option = usage->options; option->name; option++)
    if (option->required && !*option->value)
      fail("%s needs --%s %s", command, option->name, option->value_name);
  // Only now is the kind known.
  for (const Option *option = usage->options; option->name; option++)
    if (option->names_base && *option->value)
      *option->value = source_of_base(arena, *option->value);
  return operands;
}

uint64_t option_number(const char *name, const char *text, uint64_t min, uint64_t max) {
  char *end = NULL;
  errno = 0;
  uint64_t number = strtoull(text, &end, 10);
  if (!isdigit((unsigned char)*text) || *end || errno || number < min || number > max)
    fail("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, min, max,
         text);
  return number;
}

double option_seconds(const char *name, const char *text) {
  static const struct {
    const char *suffix;
    double seconds;
  } units[] = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  char *suffix = NULL;
  double amount = strtod(text, &suffix);
  for (size_t i = 0; i < COUNT_OF(units); i++)
    if (isdigit((unsigned char)*text) && amount < 1e9 && strcmp(suffix, units[i].suffix) == 0)
      return amount * units[i].seconds;
  fail("--%s takes a time such as 60s, 10m or 8h, not '%s'", name, text);
}

bool option_is_second(const char *name, const char *text, const char *first, const char *second) {
  if (!text || strcmp(text, first) == 0)
    return false;
  if (strcmp(text, second) != 0)
    fail("--%s takes %s or %s, not '%s'", name, first, second, text);
  return true;
}

static const char *list_of_oracles(Arena *arena) {
  Text list = {.arena = arena};
  FOR_EACH_ORACLE_IN(oracle, every_oracle())
    text_format(&list, "%s%s", list.length ? ", " : "", oracle_name(oracle));
  return text_string(&list);
}

static double option_slowdown(const RigOptions *given) {
  if (!given->max_slowdown)
    return 0;
  char *end = NULL;
  double ratio = strtod(given->max_slowdown, &end);
  if (!isdigit((unsigned char)*given->max_slowdown) || *end || !(ratio > 1))
    fail("--max-slowdown takes a number above 1, such as 5, not '%s'", given->max_slowdown);
  return ratio;
}

OracleSet option_oracles(const RigOptions *given) {
  bool has_second = given->base || given->reference || engine_kind()->is_piped;
  OracleSet possible = has_second ? every_oracle() : single_engine_oracles();
  OracleSet set = possible;
  if (given->base && given->reference)
    fail("give --base or --reference, not both: --base compares the two engines' answers too");
  if (given->oracles && !oracle_set_parse(given->oracles, &set))
    fail("--oracle takes a list of %s, not '%s'", list_of_oracles(&(Arena){0}), given->oracles);
  if (set & ~possible)
    fail("the reference oracle needs --reference SRC or --base SRC");
  if (option_slowdown(given) && engine_kind()->is_piped)
    fail("--max-slowdown cannot work through a driver");
  if (option_slowdown(given) && !(set & ~single_engine_oracles()))
    fail("--max-slowdown needs --base SRC, and the reference oracle");
  return set;
}

void leave_out_unsupported(Arena *arena, Rig *rig) {
  const char *left_out = left_out_text(arena, rig->engine.oracle_support, rig->oracles);
  rig->oracles &= rig->engine.oracle_support->usable;
  if (!rig->oracles)
    fail("nothing would be checked after %s", left_out);
  if (left_out)
    notice("%s", left_out);
}

Rig rig_build(Arena *arena, const RigOptions *given, const char *library, Strings workers) {
  Rig rig = {.oracles = option_oracles(given), .second_is_base = given->base != NULL};
  rig.slowdown_ratio = option_slowdown(given);
  rig.slowdowns_fail = given->max_slowdown != NULL;
  // The base goes first, so that a misspelt revision shows before minutes go into compiling.
  const ChangedFiles *files = given->base && !engine_kind()->is_prebuilt
                                  ? changed_files_of(given->source, given->base)
                                  : NULL;
  if (given->base)
    rig.second = engine_kind()->is_piped
                     ? engine_build(arena, given->base, library, workers)
                     : base_build(arena, given->base, given->source, library, workers);
  if (given->reference)
    rig.second = reference_build(arena, given->reference, library);
  rig.engine = engine_build(arena, given->source, library, workers);
  take_judge_as_reference(arena, &rig);
  add_features_of_base(&rig);
  tell_of_driver(&rig);
  for (size_t i = 0; files && i < files->added_extensions.n_items; i++) {
    const char **list = &rig.engine.provenance.extensions;
    *list =
        arena_format(arena, "%s%s%s", *list, **list ? "\n" : "", files->added_extensions.items[i]);
  }
  leave_out_unsupported(arena, &rig);
  return rig;
}

void suggest_base(Arena *arena, const RigOptions *given) {
  if (!given->base && given->source && checkout_of(arena, given->source))
    notice("this is a checkout: --base HEAD would report only the bugs that your edits bring in");
}
