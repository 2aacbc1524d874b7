# shellcheck shell=bash disable=SC2034,SC2154 # It shares its variables with scripts/engine.sh.
# How SQLite's source is fetched and configured. scripts/engine.sh says what a recipe defines.
set -euo pipefail

engine_name=SQLite
unit=sqlite3.c
mapfile -t engine_flags < <(grep '^-' "$recipe/flags.txt")
assertion_flags=(-DSQLITE_DEBUG)
# Lookaside branches on where a block lies in memory, so edges would depend on earlier inputs.
afl_flags=(-DSQLITE_OMIT_LOOKASIDE)

# shellcheck source=engines/sqlite/recipe/extensions.sh
source "$recipe/extensions.sh"

remove_stamps() {
  LC_ALL=C sed -E '/^@define SQLITE_SCM_/d; s/"(fts5: )?[0-9-]{10} [0-9:]{8} [0-9a-z]{40,}//'
}

add_roles() {
  local path role
  while IFS= read -r path; do
    case $path in
      ext/misc/+([[:alnum:]_-]).c) role=extension ;;
      test/* | */test/*) role=other ;;
      ?(*/)shell.c?(.in) | src/@(test|tclsqlite)*.[ch] | ext/*@(test|tcl)*.[ch]) role=program ;;
      # The session and RBU extensions are not among these, since no SQL leads into them.
      src/* | ext/@(fts3|fts5|icu|rtree)/+([^/]).[chy]) role=engine ;;
      tool/@(lemon|lempar|mkkeywordhash).c | +([^/]).[ch]) role=engine ;;
      *.[ch] | *.cc | *.cpp) role=program ;;
      *) role=other ;;
    esac
    printf '%s\t%s\n' "$role" "$path"
  done
}

compile_extras() {
  "$recipe/switches.sh" "$source/$unit" >switches.c
  "$clang" -fPIC -c switches.c -o made/switches.o
}

# ---- Source ----

# Prints the shallowest path below the current folder that matches the pattern.
shallowest() { find . -path "$1" -printf '%d %p\n' | sort -n | sed -n '1s/^[0-9]* //p'; }

configure_checkout() {
  mkdir made
  explain_failure "cannot configure SQLite in $source_name" env -C made "$1/configure"
}

# A hash of all that configure reads.
configuration_key() {
  (cd "$1" && find . -regextype egrep -mindepth 1 \
    ! -regex '\./(autosetup(/.*)?|configure.*|[^/]*\.(in|def|sub|guess|sh)|VERSION)' -prune \
    -o -type f -print0 | sort -z | xargs -0 sha256sum
  type -P cc gcc tclsh | xargs -r realpath) | digest
}

# amalgamate CHECKOUT: builds out of tree, so that the checkout stays as it is.
amalgamate() {
  local configured tclsh
  need make make
  say "making the amalgamation"
  configured=$cache/configured/$(configuration_key "$1")
  cached "$configured" configure_checkout "$PWD/$1"
  cp -r "$configured" amalgamation
  tclsh=$(type -P tclsh || true)
  # Optimising the tools, or building a Tcl of SQLite's own, would take longer than all the rest.
  explain_failure "cannot make sqlite3.c (older checkouts need the package tcl)" \
    make -C amalgamation -o Makefile -o sqlite_cfg.h TOP="../$1" BCC="$clang -w" \
    ${tclsh:+"B.tclsh=$tclsh"} sqlite3.c
}

# Makes the amalgamation from whatever has been unpacked into the current folder.
collect_source() {
  local found
  found=$(shallowest '*/src/sqliteInt.h')
  if [[ $found ]]; then
    amalgamate "${found%/src/*}"
    found=amalgamation/sqlite3.c
  else
    found=$(shallowest '*/sqlite3.c')
  fi
  [[ $found ]] || fail "$source_name holds neither sqlite3.c nor a SQLite checkout"
  mkdir made
  find "$(dirname "$found")" -maxdepth 1 \( -name 'sqlite3*.[ch]' -o -name shell.c \) \
    -exec cp -t made {} +
}

fetch_distribution() {
  say "getting the distribution's SQLite source"
  explain_failure "cannot get the source package sqlite3; name a SQLite with --sqlite" \
    "$here/debian_source.sh" sqlite3 package
  rm -rf package/.pc
  collect_source
}

fetch_release() {
  local package=$1 expected=$2 inner actual
  need npm npm
  say "getting SQLite $source_name from the npm package $package"
  explain_failure "cannot download $package" npm pack --ignore-scripts "$package"
  tar -xf ./*.tgz package/deps
  for inner in package/deps/*.tar.gz; do tar -xf "$inner"; done
  collect_source
  actual=$(sha256sum <made/sqlite3.c | cut -d' ' -f1)
  [[ $actual == "$expected" ]] ||
    fail "the hash of sqlite3.c in $package does not match: expected $expected, got $actual"
}

unpack_archive() {
  local message="$source_name is not SQLite: expected a folder, an archive or a shared library"
  if [[ $1 == *.zip ]]; then
    need unzip unzip
    explain_failure "$message" unzip -q "$1"
  else
    explain_failure "$message" tar -xf "$1"
  fi
  collect_source
}

# Lists the files of a checkout that go into the amalgamation.
checkout_files() {
  (cd "$1" && find -L . -maxdepth 1 -type f \( -name 'configure*' -o -name '*.in' -o -name '*.mk' \
    -o -name 'manifest*' -o -name VERSION -o -name '*.def' -o -name '*.sub' -o -name '*.guess' \
    -o -name '*.sh' -o -name install-sh \) -print0 &&
    find -L . -regextype egrep -mindepth 1 ! -regex '\./(src|ext|tool|autosetup|autoconf)(/.*)?' \
      -prune -o -type f -print0) |
    sort -z
}

# SQLite's makefiles cannot take a path with spaces, so they work on a copy.
copy_checkout() {
  mkdir checkout
  checkout_files "$1" | tar -C "$1" --null -T - -chf - | tar -C checkout -xf -
  # Some git mirrors leave out Fossil's files, from which the makefile takes only the source ID.
  [[ -e checkout/manifest ]] || echo 'D 2000-01-01T00:00:00' >checkout/manifest
  [[ -e checkout/manifest.uuid ]] || printf '%064d\n' 0 >checkout/manifest.uuid
  collect_source
}

find_source() {
  local pinned path key
  pinned=$(version=$1 awk -F'\t' '$1 == ENVIRON["version"] "" { print $2, $3 }' "$recipe/releases.tsv")
  if [[ -z $1 ]]; then
    source=$cache/sources/distribution-$(digest </etc/os-release)
    cached "$source" fetch_distribution
  elif [[ $pinned ]]; then
    source=$cache/sources/$1-$(digest <<<"$pinned")
    cached "$source" fetch_release "${pinned% *}" "${pinned#* }"
  elif [[ ! -e $1 ]]; then
    fail "'$1' is neither a file, a folder nor a pinned release" \
      "($(grep -v '^#' "$recipe/releases.tsv" | cut -f1 | paste -sd' '))"
  else
    path=$(realpath -- "$1")
    if [[ -f $path/src/sqliteInt.h ]]; then
      # Even if it has a sqlite3.c, which may be older than the developer's last edit.
      key=$(checkout_files "$path" | (cd "$path" && xargs -0 sha256sum) | digest)
      source=$cache/sources/checkout-$key
      cached "$source" copy_checkout "$path"
      [[ ${PLANFUZZ_NOTHING_BUILT_IN-} ]] || extend_source "$path"
    elif [[ -f $path/sqlite3.c ]]; then
      source=$path
    elif [[ -d $path ]]; then
      fail "$1 holds neither sqlite3.c nor a SQLite checkout"
    elif [[ $path == */sqlite3.c ]]; then
      source=${path%/*}
    else
      source=$cache/sources/archive-$(digest <"$path")
      cached "$source" unpack_archive "$path"
    fi
  fi
}
