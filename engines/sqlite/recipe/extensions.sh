# shellcheck shell=bash disable=SC2154 # It shares its variables with scripts/engine.sh.
# Appends a checkout's extensions to its amalgamation, where they are instrumented, compared and
# searched for suspects like any other part. engines/sqlite/functions/extensions.c starts them.
set -euo pipefail

# The stock shell has it, so every build of a checkout does.
series=ext/misc/series.c

# All that an extension may call. SQLite's own functions reach only the disk in memory, but for
# those that find or add a VFS, load a library or outlast a connection.
harmless_calls='sqlite3_\w+|(mem|str|ato|is)[a-z]+|to(lower|upper)|v?sn?printf|qsort'
harmless_calls+='|bsearch|l*abs|fabs|ceil|floor|l*round|trunc|fmod|pow|sqrt|exp|log(2|10)?|ldexp'
harmless_calls+='|frexp|malloc|calloc|realloc|free|abort|__(assert|ctype|errno|stack_chk)_\w+'
harmful_calls='sqlite3_(vfs_\w+|open\w*|config|db_config|\w+_extension)'

# Prints why the extension whose symbols are in the file "symbols" must be left out, if it must.
why_unfit() {
  local call
  call=$(sed -nE "s/^ +U //; T; /^($harmful_calls)\$/p; /^($harmless_calls)\$/!p" symbols | sed q)
  if ! grep -q ' T sqlite3_\w*_init$' symbols; then
    echo "it has no entry point"
  elif [[ $call ]]; then
    echo "it calls $call, which planfuzz cannot confine"
  fi
}

# Prints the file as the amalgamation would have it.
print_part() {
  printf '/************** Begin file %s ***/\n' "${1##*/}"
  # shellcheck disable=SC1003,SC2016 # The last command ends an unfinished line.
  LC_ALL=C sed -E -e '1s/^\xef\xbb\xbf//' -e 's@^\s*#\s*include\s*["<]sqlite3(ext)?\.h[">].*@@' \
    -e '$a\' "$1"
  printf '/************** End of %s ***/\n' "${1##*/}"
}

# append_extension CHECKOUT PATH: adds it to made/sqlite3.c and "table", or prints why not.
append_extension() {
  local file=$1/$2 why entry flags=(-w -Imade "${engine_flags[@]}" "${extra_flags[@]}")
  [[ -f $file ]] || { echo "it is gone" && return; }
  if ! "$clang" "${flags[@]}" -DSQLITE_CORE -c "$file" -o part.o 2>/dev/null; then
    echo "it does not compile"
    return
  fi
  nm part.o >symbols
  why=$(why_unfit)
  [[ -z $why ]] || { echo "$why" && return; }
  entry=$(sed -nE 's/.* T (sqlite3_\w*_init)$/\1/p' symbols | tail -n1)
  print_part "$file" | cat made/sqlite3.c - >longer.c
  # The check takes a second, which the series is spared unless it has a rival.
  if { [[ $2 != "$series" ]] || grep -qw "$entry" made/sqlite3.c; } &&
    ! "$clang" "${flags[@]}" -fsyntax-only longer.c 2>/dev/null; then
    echo "it does not compile as a part of sqlite3.c"
    return
  fi
  mv longer.c made/sqlite3.c
  printf '{"%s", %s},\n' "$2" "$entry" >>table
}

# add_extensions AMALGAMATION CHECKOUT PATH...: made/extensions.tsv lists those that were asked for
# and that the engine would not have had anyway, each with the reason if it was left out.
add_extensions() {
  local path why
  need nm binutils
  mkdir made
  cp "$1"/*.[ch] made
  touch table made/extensions.tsv
  for path in "${@:3}"; do
    ! grep -qF "* Begin file ${path##*/} *" made/sqlite3.c || continue
    why=$(append_extension "$2" "$path")
    [[ $path == "$series" && -z $why ]] || printf '%s\t%s\n' "$path" "$why" >>made/extensions.tsv
  done
  {
    echo 'const struct {'
    echo '  const char *path;'
    echo '  int (*start)(sqlite3 *, char **, const sqlite3_api_routines *);'
    echo '} planfuzz_extensions[] = {'
    cat table
    echo '{0, 0}};'
  } >table.c
  [[ ! -s table ]] || cat table.c >>made/sqlite3.c
}

# extend_source CHECKOUT: replaces $source, its amalgamation, with one that also has the series and
# the extensions that PLANFUZZ_BUILT_IN lists, one to a line.
extend_source() {
  local paths plain=$source
  mapfile -t paths < <(printf '%s\n' "$series" "${PLANFUZZ_BUILT_IN-}" |
    grep -xE 'ext/misc/[[:alnum:]_-]+\.c' | sort -u)
  source+=-$({ echo "${paths[*]}" && cat "$recipe/extensions.sh"; } | digest)
  cached "$source" add_extensions "$plain" "$1" "${paths[@]}"
}
