#!/bin/bash
# A run under --base starts from the files that differ: it passes at once if none is the engine's,
# names those that it has not built, and builds the extensions that have changed.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

stock=$(release_source 3.54.1)
fuzz() { "$PLANFUZZ" run --sqlite checkout --base HEAD --cold --jobs 1 --seed 1 --out out "$@"; }

# Has the shape of SQLite's own. Its configure notes each time that it is run.
make_checkout() {
  mkdir -p checkout/{src,test,ext/misc,ext/session}
  cp "$stock/sqlite3.c" checkout/src/main.c
  cp "$stock"/sqlite3*.h checkout/src
  touch checkout/{README.md,src/sqliteInt.h,src/shell.c.in,test/old.test}
  cat >checkout/configure <<'END'
#!/bin/sh
echo run >>"${CONFIGURE_LOG:-/dev/null}"
printf 'sqlite3.c:\n\tcp $(TOP)/src/sqlite3*.h .\n\tcp $(TOP)/src/main.c $@\n' >Makefile
END
  chmod +x checkout/configure
  cp "$root"/tests/e2e/misc_extensions/*.c.in checkout/ext/misc
  local file
  for file in checkout/ext/misc/*.in; do mv "$file" "${file%.in}"; done
  git init -q checkout
  git -C checkout add .
  git -C checkout -c user.name=test -c user.email=test@example.org commit -qm 'Add SQLite'
}

test_edits_outside_the_engine_pass_at_once() {
  make_checkout
  echo 'More.' >>checkout/README.md
  echo 'int shell;' >>checkout/src/shell.c.in
  echo 'int session;' >checkout/ext/session/sqlite3session.c
  echo '# A test.' >checkout/test/new.test
  expect_status 0 fuzz --time 1h
  expect_output '^Nothing to test: no source .* only README.md, ext/session/sqlite3session.c, src/shell.c.in, test/new.test\.$'
  expect_json out/summary.json '.verdict == "passed" and .cases == 0 and .builds == [] and
    .not_built == ["ext/session/sqlite3session.c", "src/shell.c.in"]'

  sed -i 's/Return the source-id for this library/Give the source ID/' checkout/src/main.c
  expect_status 0 fuzz --time 1h
  expect_output '^Nothing to test: only comments or white space changed in src/main.c'
}

test_an_empty_commit_passes_at_once() {
  make_checkout
  git -C checkout -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m Release
  expect_status 0 "$PLANFUZZ" run --sqlite checkout --base HEAD~1 --time 1h --out out
  expect_output '^Nothing to test: the commits since the base change no file'
}

test_what_a_build_has_left_is_no_change() {
  make_checkout
  cp -r checkout base
  mkdir checkout/{bld,planfuzz-out}
  touch checkout/{Makefile,bld/sqlite3.c,planfuzz-out/summary.json,src/.main.c.swp,src/main.c~}
  expect_status 0 "$home/engine.sh" --changes checkout base
  [[ $(wc -l <"$scratch/output") == 1 ]] || die "it lists a change"
}

test_a_checkout_is_configured_once() {
  make_checkout
  export XDG_CACHE_HOME=$PWD/cache CONFIGURE_LOG=$PWD/configured
  expect_status 0 "$home/engine.sh" checkout unit
  echo 'int edited;' >>checkout/src/main.c
  grep -q '^int edited;' "$("$home/engine.sh" checkout unit)" || die "the edit was lost"
  [[ $(wc -l <configured) == 1 ]] || die "an edit has configured it again"
  echo '# Another option.' >>checkout/configure
  expect_status 0 "$home/engine.sh" checkout unit
  [[ $(wc -l <configured) == 2 ]] || die "a new configure was not run"
}

test_changed_extensions_are_built_and_fuzzed() {
  make_checkout
  sed -i 's/ && counter->value < least;/ \&\& argc \&\& counter->value <= least;/' checkout/ext/misc/series.c
  sed -i 's/number < 0 ? -1/number <= 0 ? -1/' checkout/ext/misc/signum.c
  sed -i 's/"w"/"a"/' checkout/ext/misc/touch.c
  echo 'SELECT signum(0);' >signum.sql
  expect_status 1 fuzz --sanitizer none --runs 200 --from signum.sql
  expect_output 'not built: ext/misc/touch.c \(it calls f(open|close), which planfuzz cannot confine\)'
  jq -s . out/findings/*/finding.json >all.json
  expect_json all.json 'any(.sql | test("signum\\("))'
  expect_json all.json 'any((.sql | test("generate_series")) and
    any(.suspects[]?; .file == "ext/misc/series.c"))'
  expect_json out/summary.json '[.change.lines[] | select(.state == "checked").file] | unique ==
    ["ext/misc/series.c", "ext/misc/signum.c"]'
  grep -q 'load_static_extension db .\?signum' out/findings/*/regression.test || die "it is not loaded"
}

run_tests
