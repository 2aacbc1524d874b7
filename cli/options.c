#include "cli/options.h"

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
    printf("  --%-24s%s\n", arena_format(arena, "%s %s", option->name, value_name), option->help);
  }
  printf("  --%-24s%s\n", "help", "show this help");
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

static void store(Arena *arena, const Option *option, const char *value) {
  if (option->flag)
    *option->flag = true;
  else if (!*value)
    fail("--%s needs a value", option->name);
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

OracleSet option_oracles(const char *list, const char *reference) {
  const OracleSet needs_reference = 1U << ORACLE_ID__REFERENCE;
  if (!list)
    return reference ? ALL_ORACLES : ALL_ORACLES & ~needs_reference;
  OracleSet set = 0;
  if (!oracle_set_parse(list, &set) || !set)
    fail("--oracle takes a list of norec, tlp, plan, twin, steps, rewrite, dml, error and "
         "reference, not '%s'",
         list);
  if ((set & needs_reference) && !reference)
    fail("the reference oracle needs --reference SRC");
  return set;
}
