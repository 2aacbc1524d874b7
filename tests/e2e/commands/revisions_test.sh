#!/bin/bash
# --base takes the revisions of git and of Fossil, and writes to neither.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh

stock=$(release_source 3.54.1)
mutant=$root/tests/mutants/union-limit-one-ignores-offset.sql
engine='my checkout/it'\''s sqlite'
export FOSSIL_HOME=$scratch USER=test
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.org

snapshot() { find "$@" -type f -printf '%p %s %T@\n' | sort; }
check() { "$PLANFUZZ" check "$mutant" --oracle reference --sqlite "$engine" "$@"; }
in_checkout() { (cd 'my checkout' && "$@"); }

# To see which revision is taken needs no engine. This source says so, and does not compile.
write_version() { mkdir -p "$engine" && echo "#error version $1" >"$engine/sqlite3.c"; }

# expect_version NAME REVISION
expect_version() {
  expect_status 2 check --base "$2"
  expect_output "error: version $1"
}

open_fossil() {
  fossil init sqlite.fossil >/dev/null
  in_checkout fossil open --force ../sqlite.fossil >/dev/null
  in_checkout fossil add . >/dev/null
}

# Prints the hash.
fossil_commit() {
  in_checkout fossil commit --no-warnings --hash "$@" | sed -n 's/^New_Version: //p'
}

test_fossils_revisions_are_taken() {
  local first
  write_version first
  open_fossil
  first=$(fossil_commit -m First --tag start)
  write_version second
  fossil_commit -m Second >/dev/null
  write_version edited
  snapshot . >"$scratch/before"
  expect_version second current
  expect_version second HEAD
  expect_version first prev
  expect_version first start
  expect_version first "${first:0:10}"
  expect_status 2 check --base HEAD~1
  expect_output 'no such revision.*current, prev'
  expect_status 2 "$PLANFUZZ" bisect "$mutant" --sqlite "$engine" --git start..current
  expect_output 'not a git checkout'
  snapshot . | diff "$scratch/before" - || die "the checkout or the repository was touched"
}

test_a_finding_names_fossils_check_ins() {
  local good
  mkdir -p "$engine"
  cp "$stock"/sqlite3*.[ch] "$engine"
  open_fossil
  good=$(fossil_commit -m Good)
  "$root/tests/apply_mutant.sh" "$mutant" "$stock" "$engine"
  snapshot 'my checkout' sqlite.fossil >before
  expect_status 1 "$PLANFUZZ" reduce "$mutant" --sqlite "$engine" --base current --out out
  expect_json out/findings/*/finding.json ".commit == \"$good\" and .edited and
    .base.commit == .commit and ([.suspects[].commit | values] | unique == [\"$good\"])"
  snapshot 'my checkout' sqlite.fossil | diff before - || die "they were touched"
}

make_mirror() {
  git init -q 'my checkout'
  write_version first
  in_checkout git add .
  in_checkout git commit -qm First -m "FossilOrigin-Name: $(printf 'c0ffee%058d' 1)"
  write_version second
  in_checkout git commit -qam Second -m "FossilOrigin-Name: $(printf 'c0ffaa%058d' 2)"
}

test_a_mirror_takes_fossils_hashes() {
  make_mirror
  expect_version first C0FFEE00
  expect_status 2 check --base c0ff
  expect_output 'fits several commits'
}

test_a_shallow_clone_gets_a_hint() {
  make_mirror
  mv 'my checkout' whole
  git clone -q --depth 1 "file://$PWD/whole" 'my checkout'
  expect_status 2 check --base HEAD~1
  expect_output 'shallow clone.*--unshallow'
}

test_a_hook_of_another_repository_misleads_nothing() {
  make_mirror
  git init -q other
  touch other/file
  git -C other add file
  snapshot other 'my checkout' >before
  (
    export GIT_DIR=$PWD/other/.git GIT_WORK_TREE=$PWD/other GIT_INDEX_FILE=$PWD/other/.git/index
    export GIT_OBJECT_DIRECTORY=$GIT_DIR/objects
    expect_version first HEAD~1
    expect_status 3 "$PLANFUZZ" bisect "$mutant" --sqlite "$engine" --git HEAD~1..HEAD
    expect_output 'Second: skipped, for it does not build'
  )
  snapshot other 'my checkout' | diff before - || die "a repository was touched"
}

# In a linked work tree, git tells its hooks where the repository is, and then takes the folder
# that a command runs in for the top.
test_it_runs_as_a_hook_before_a_commit() {
  make_mirror
  mv 'my checkout' main
  git -C main worktree add -q '../my checkout' HEAD~1
  printf '#!/bin/bash\n%q check %q --sqlite %q --base HEAD\n' \
    "$PLANFUZZ" "$mutant" "${engine#*/}" >main/.git/hooks/pre-commit
  chmod +x main/.git/hooks/pre-commit
  write_version edited
  expect_status 1 in_checkout git commit -am Again
  expect_output 'error: version first'
}

# SQLite's makefile reads these two, which only Fossil and its own mirror provide.
test_a_mirror_without_a_manifest_builds() {
  mkdir -p mirror/src
  touch mirror/src/sqliteInt.h
  cat >mirror/configure <<'END'
#!/bin/sh
printf 'sqlite3.c: %s/manifest %s/manifest.uuid\n\tcat $^ >$@\n' "${0%/*}" "${0%/*}" >Makefile
END
  chmod +x mirror/configure
  expect_status 0 "$home/engine.sh" mirror unit
  [[ $(ls mirror) == $'configure\nsrc' ]] || die "the mirror was written to"
}

run_tests
