#!/bin/bash
# The front door: installs what is missing, then builds, runs, tests or packages planfuzz.
set -euo pipefail

usage() {
  cat <<'END'
Usage: ./build.sh [COMMAND]

  (none)          build build/planfuzz
  run [ARG]...    build, then: planfuzz run ARG...
  test [ARG]...   build, then run every test (ARGs go to ctest, such as -R parse)
  test-newest [ARG]...
                  the same with the newest clang that the distribution has
  lint            check the layout, and all code with clang-format, clang-tidy, shellcheck,
                  eslint and tsc
  package         leave a .deb in build/
  bench           build what bench/run.sh needs

If CC names a clang, such as clang-19, that one is used, and builds in build/clang-19/.
END
}

root=$(dirname "$(readlink -f "$0")")
build=$root/build
[[ ${CC-} == *clang* ]] || CC=clang
[[ $CC == clang ]] || build+=/${CC##*/}
export CC

BUILD_PACKAGES=(clang llvm llvm-dev cmake ninja-build make protobuf-c-compiler
  libprotobuf-c-dev libjansson-dev libmd-dev libpcre2-dev libsqlite3-dev dpkg-dev tcl)
POSTGRES_PACKAGES=(bison flex git libicu-dev pkgconf)
TEST_PACKAGES=(libcmocka-dev afl++ sqlite3 jq zip unzip file fossil procps tcl-dev
  "${POSTGRES_PACKAGES[@]}")
LINT_PACKAGES=(clang-format clang-tidy shellcheck eslint node-typescript libcmocka-dev)

stop() {
  printf 'build.sh: %s\n' "$*" >&2
  exit 2
}

require() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    echo "build.sh: not a Debian system, so assuming the equivalents of: $*" >&2
    return
  fi
  for package; do
    # npm often comes with Node.js from outside the distribution.
    [[ $package == npm ]] && command -v npm >/dev/null && continue
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "build.sh: installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  # An unreachable third-party repository fails the update, but not the installation.
  "${as_root[@]}" apt-get -qq update >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >&2 ||
    stop "cannot install packages. As root, run: apt-get install ${missing[*]}"
}

# Which runtimes a compiler needs is known only once it is there. AFL++'s may be of another LLVM.
require_for_building() {
  require "${BUILD_PACKAGES[@]}" "$@"
  command -v dpkg-query >/dev/null || return 0
  # A compiler from outside the distribution brings its own.
  ! dpkg-query -S "$(realpath "$(command -v "$CC")")" >/dev/null 2>&1 ||
    require "$("$root/scripts/runtime_package.sh" "$CC")"
  [[ " $* " != *' afl++ '* ]] || require "$("$root/scripts/runtime_package.sh" afl-clang-fast)"
}

test_with_newest_clang() {
  local version
  require "${BUILD_PACKAGES[@]}"
  version=$(apt-cache pkgnames clang- | sed -nE 's/^clang-([0-9]+)$/\1/p' | sort -n | tail -n1)
  require "clang-$version" "llvm-$version" "llvm-$version-dev"
  CC=clang-$version exec "$root/build.sh" test "$@"
}

# compile TESTS [TARGET]: TESTS is ON or OFF.
compile() {
  local output
  output=$(cmake -S "$root" -B "$build" -G Ninja -DBUILD_TESTING="$1" -DPLANFUZZ_WERROR="$1" 2>&1) ||
    stop "$output"
  cmake --build "$build" --target "${2:-all}" >&2 || stop "the build failed"
}

run_campaign() {
  local packages=() status=0
  # Pinned releases come through npm, which is large, so it waits until one is named.
  [[ " $* " =~ [\ =]3\.[0-9]+\.[0-9]+\  ]] && packages+=(npm)
  [[ " $* " =~ [\ =]turso[\ :] ]] && packages+=(npm)
  [[ " $* " =~ [\ =]postgres[\ :] ]] && packages+=("${POSTGRES_PACKAGES[@]}")
  [[ " $* " =~ [\ =]afl\  ]] && packages+=(afl++)
  require_for_building "${packages[@]}"
  compile OFF
  (($# == 0)) || exec "$build/planfuzz" run "$@"
  # The distribution's SQLite has real bugs, and finding one is no failure of a first try.
  "$build/planfuzz" run || status=$?
  ((status <= 1)) || exit "$status"
}

run_tests() {
  local status=0 results=$build/test-results.xml
  require_for_building "${TEST_PACKAGES[@]}" npm
  compile ON
  # One more than the cores, since some tests mostly wait.
  ctest --test-dir "$build" -j"$(($(nproc) + 1))" --output-on-failure --no-tests=error \
    --output-junit "$results" "$@" || status=$?
  awk '/<testcase / { if (/status="run"/) passed++; else failed++ }
       END { printf "%d passed, %d failed\n", passed, failed }' "$results"
  return "$status"
}

lint() {
  require_for_building "${LINT_PACKAGES[@]}"
  compile ON generated
  cd "$root"
  local backend=engines/postgres/backend headers
  local folders=(grammar harness engines fuzz cli oss-fuzz scripts tests bench)
  scripts/check_layout.sh
  find "${folders[@]}" -name '*.[ch]' -exec clang-format --dry-run --Werror {} +
  find build.sh .ci .clusterfuzzlite "${folders[@]}" \
    \( -name '*.sh' -o -path .ci/run \) -exec shellcheck -x {} +
  # A Node.js from outside the distribution does not look there by itself.
  NODE_PATH=/usr/share/nodejs eslint --format unix cli/report engines/turso
  tsc --project engines/turso
  tsc --noEmit --allowJs --checkJs --strict --target es2019 cli/report/report.js
  find "${folders[@]}" -path "$backend" -prune -o -name '*.c' -print0 | xargs -0 -n4 -P"$(nproc)" \
    clang-tidy -p "$build" --quiet --extra-arg=-fno-caret-diagnostics
  headers=$("$build/lib/planfuzz/recipes/postgres/engine.sh" --kind postgres 18.6 headers)
  clang-tidy --quiet "$backend"/*.c -- -fno-caret-diagnostics -D_GNU_SOURCE -Wall -Werror \
    -isystem "$headers" -isystem "${headers%/include/*}/include" -idirafter "$backend"
}

case ${1-} in
  '')
    require_for_building
    compile OFF
    ;;
  run) run_campaign "${@:2}" ;;
  test) run_tests "${@:2}" ;;
  test-newest) test_with_newest_clang "${@:2}" ;;
  lint) lint ;;
  bench)
    require_for_building "${TEST_PACKAGES[@]}" npm time
    compile ON
    ;;
  package)
    require_for_building file
    compile OFF package
    ;;
  -h | --help | help) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
