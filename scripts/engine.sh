#!/bin/bash
# Gets SQLite's source and builds from it, through a cache that concurrent runs can share.
#
#   engine.sh SRC PRODUCT...
#   engine.sh --export CHECKOUT REVISION
#
# SRC is empty (the distribution's source package), a pinned release or a path. The first form
# prints each PRODUCT on a line of its own. The second prints a SRC that holds a git revision of
# the folder CHECKOUT. On failure, both say why and exit with status 2.
#
# A PRODUCT is "source" (a folder with the amalgamation), "unit" (that file),
# "identity" (a hash that differs between
# any two engines), "code:FLAVOUR" (a hash of what that build compiles, which comments, skipped
# lines and the source ID do not change) or the path of a FLAVOUR:FORM.
#   Flavours: plain, fast, aimed, address, afl, afl-address, coverage, flip
#   Forms:    library (shared), worker (for campaigns), target (the bare fuzz target),
#             sites (of the flip build: see harness/source/flips.h)
# PLANFUZZ_ENGINE_CFLAGS adds to the flags that SQLite is compiled with, and PLANFUZZ_ENGINE_LIBS to
# those that it is linked with. CC is the compiler, if it names a clang. The product "tool:NAME" is
# the path of that compiler's llvm-cov or the like.
set -euo pipefail
shopt -s inherit_errexit nullglob extglob

here=$(dirname "$(readlink -f "$0")")
cache=$(realpath -m "${XDG_CACHE_HOME:-${HOME:?}/.cache}/planfuzz")
clang=clang
[[ ${CC-} != *clang* || $CC == *afl-* ]] || clang=$CC
export AFL_QUIET=1 AFL_DONT_OPTIMIZE=1
read -ra extra_libraries <<<"${PLANFUZZ_ENGINE_LIBS-}"

say() { printf 'planfuzz: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 2
}

need() { command -v "$1" >/dev/null || fail "$1 is missing: install the package $2"; }

digest() { sha256sum | cut -c1-16; }

# explain_failure MESSAGE COMMAND...: runs the command quietly, but shows its errors if it fails.
explain_failure() {
  local message=$1 output
  shift
  output=$("$@" 2>&1) && return
  { grep -m10 -iE 'error|undefined|^E: ' <<<"$output" || tail -n10 <<<"$output"; } >&2
  fail "$message"
}

# checksums PATH: of the files that are listed on standard input, by their names in PATH's folder.
checksums() { (cd "${1%/*}" && xargs -r -d'\n' cksum --) 2>/dev/null; }

# A crash, a full disk or a cache that was restored in part can leave a file cut short.
is_made() {
  [[ -s $1.sums ]] && cut -d' ' -f3- "$1.sums" | checksums "$1" | cmp -s - "$1.sums"
}

# cached PATH FUNCTION ARGUMENT...: makes sure of PATH. If it is missing or damaged, FUNCTION runs
# in an empty folder and leaves it there as "made".
cached() {
  local path=$1
  shift
  is_made "$path" && return
  { mkdir -p "${path%/*}" && touch "$path.lock"; } 2>/dev/null ||
    fail "cannot write to the cache $cache; set XDG_CACHE_HOME to another folder"
  (
    flock 9
    is_made "$path" && exit
    rm -rf "$path" "$path.draft"
    mkdir "$path.draft"
    trap 'rm -rf "$path.draft"' EXIT
    cd "$path.draft"
    "$@"
    mv made "$path"
    (cd "${path%/*}" && find "${path##*/}" -type f) | checksums "$path" >sums
    mv sums "$path.sums"
  ) 9>"$path.lock"
}

# ---- Source ----

# Prints the shallowest path below the current folder that matches the pattern.
shallowest() { find . -path "$1" -printf '%d %p\n' | sort -n | sed -n '1s/^[0-9]* //p'; }

# amalgamate CHECKOUT: builds out of tree, so that the checkout stays as it is.
amalgamate() {
  need make make
  say "making the amalgamation"
  mkdir amalgamation
  cd amalgamation
  explain_failure "cannot configure SQLite in $1" ../"$1"/configure
  explain_failure "cannot make sqlite3.c (older checkouts need the package tcl)" make sqlite3.c
  cd ..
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

# Sets $source to a folder with sqlite3.c.
find_source() {
  local pinned path key
  pinned=$(version=$1 awk -F'\t' '$1 == ENVIRON["version"] "" { print $2, $3 }' "$here/releases.tsv")
  if [[ -z $1 ]]; then
    source=$cache/sources/distribution-$(digest </etc/os-release)
    cached "$source" fetch_distribution
  elif [[ $pinned ]]; then
    source=$cache/sources/$1-$(digest <<<"$pinned")
    cached "$source" fetch_release "${pinned% *}" "${pinned#* }"
  elif [[ ! -e $1 ]]; then
    fail "'$1' is neither a file, a folder nor a pinned release" \
      "($(grep -v '^#' "$here/releases.tsv" | cut -f1 | paste -sd' '))"
  else
    path=$(realpath -- "$1")
    if [[ -f $path/src/sqliteInt.h ]]; then
      # Even if it has a sqlite3.c, which may be older than the developer's last edit.
      key=$(checkout_files "$path" | (cd "$path" && xargs -0 sha256sum) | digest)
      source=$cache/sources/checkout-$key
      cached "$source" copy_checkout "$path"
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

# A private index keeps the checkout's own as it is. git archive would obey export-ignore.
export_tree() {
  GIT_INDEX_FILE=$PWD/index git -C "$1" read-tree "$2"
  GIT_INDEX_FILE=$PWD/index git -C "$(git -C "$1" rev-parse --show-toplevel)" \
    checkout-index --all --ignore-skip-worktree-bits --prefix="$PWD/made/"
}

export_revision() {
  local tree
  tree=$(git -C "$1" rev-parse --quiet --verify --end-of-options "$2:./") ||
    fail "the revision $2 does not hold $1"
  cached "$cache/revisions/$tree" export_tree "$(realpath -- "$1")" "$tree"
  echo "$cache/revisions/$tree"
}

# ---- Builds ----

# Sets $compiler, $compile_flags and $link_flags.
choose_flavour() {
  local counters=-fsanitize-coverage=inline-8bit-counters,pc-table
  local optimised=(-O2 -fPIC -fno-semantic-interposition -gline-tables-only)
  local sanitizers=-fsanitize=address,undefined
  # Each of the last two lines cuts the time to compile to a third. UBSan loses only the checks
  # that it puts on every use of a pointer, where ASan is watching.
  local sanitized=(-O1 -gline-tables-only -fno-omit-frame-pointer -DSQLITE_DEBUG "$sanitizers"
    -fPIC -fno-semantic-interposition
    -fno-inline -mllvm -fast-isel -mllvm -optimize-regalloc=0
    '-fno-sanitize=null,alignment,object-size,pointer-overflow')
  # SQLite calls functions through pointers of other types, which clang 17 began to report in C.
  sanitized+=(-fno-sanitize=function)
  compiler=$clang link_flags=()
  case $1 in
    plain) compile_flags=(-O0 -fPIC) ;;
    fast) compile_flags=("${optimised[@]}" "$counters") ;;
    # To tell which lines have run, it takes the counters that a fuzzer can do without.
    aimed) compile_flags=("${optimised[@]}" "$counters,no-prune") ;;
    address) compile_flags=("${sanitized[@]}" "$counters") ;;
    # Lookaside branches on where a block lies in memory, so edges would depend on earlier inputs.
    afl) compile_flags=(-O1 -gline-tables-only -DSQLITE_OMIT_LOOKASIDE) ;;
    afl-address) compile_flags=("${sanitized[@]}") ;;
    coverage)
      compile_flags=(-O0 -fprofile-instr-generate -fcoverage-mapping)
      link_flags=(-fprofile-instr-generate)
      ;;
    flip) compile_flags=(-fPIC -gline-tables-only -Xclang -disable-llvm-passes) ;;
    *) fail "there is no engine flavour '$1'" ;;
  esac
  # Where vm.mmap_rnd_bits is 32, a position-independent executable is often loaded in the range that
  # an older ASan has set aside for its heap.
  [[ $1 != *address ]] || link_flags=("$sanitizers" -no-pie)
  need "$clang" "${clang##*/}"
  if [[ $1 == afl* ]]; then
    compiler=afl-clang-fast
    need afl-clang-fast afl++
  fi
  mapfile -t -O "${#compile_flags[@]}" compile_flags < <(grep '^-' "$here/sqlite-flags.txt")
  local extra_flags
  read -ra extra_flags <<<"${PLANFUZZ_ENGINE_CFLAGS-}"
  compile_flags+=("${extra_flags[@]}")
  # Its sites are the conditions as they were written, so it is never optimised.
  [[ $1 != flip ]] || mapfile -t compile_flags < <(printf '%s\n' "${compile_flags[@]}" | grep -v '^-O')
}

# The preprocessor's output stands for all that the compiler reads, wherever that lies.
hash_build() {
  local text
  text=$(cd "$source" && "$clang" "${compile_flags[@]}" -w -E sqlite3.c 2>/dev/null | digest) ||
    explain_failure "$source_name does not compile" \
      env -C "$source" "$clang" "${compile_flags[@]}" -w -fsyntax-only sqlite3.c
  digest <<<"$text ${compile_flags[*]} $("$clang" -dumpversion)"
}

save_build_hash() { hash_build >made; }

# Source in the cache never changes, and bisect would otherwise read every release each time. A
# user's flags may bring in files that do change.
build_key() {
  if [[ $source == "$cache"/sources/* && ${PLANFUZZ_ENGINE_CFLAGS-} != *@(-I|-i|@)* ]]; then
    local saved
    saved=$source/keys/$(digest <<<"${compile_flags[*]} $("$clang" -dumpversion)")
    cached "$saved" save_build_hash
    cat "$saved"
  else
    hash_build
  fi
}

compile_flip_tool() {
  local config flags
  config=$(llvm_tool llvm-config)
  read -ra flags <<<"$("$config" --cflags --ldflags --libs | paste -sd' ')"
  explain_failure "suspects need LLVM's C API: install the package llvm-$("$config" --version | cut -d. -f1)-dev" \
    "$clang" -O1 -w "$here/add_flips.c" -o made "${flags[@]}" "-Wl,-rpath,$("$config" --libdir)"
}

# compile OUTPUT FLAG...
compile() {
  explain_failure "$source_name does not compile" \
    env -C "$source" "$compiler" "${compile_flags[@]}" "${@:2}" -w -c sqlite3.c -o "$PWD/$1"
}

compile_with_flips() {
  local tool
  tool=$cache/tools/add_flips-$("$clang" -dumpversion)-$(digest <"$here/add_flips.c")
  cached "$tool" compile_flip_tool
  compile plain.bc -emit-llvm
  "$tool" plain.bc flips.bc >made/sites
  explain_failure "$source_name does not compile" "$clang" -fPIC -c flips.bc -o made/sqlite3.o
}

compile_engine() {
  say "compiling $source_name ($1 build; kept for later runs)"
  mkdir made
  if [[ $1 == flip ]]; then compile_with_flips; else compile made/sqlite3.o; fi
  "$here/embed.sh" switches "$source/sqlite3.c" >switches.c
  "$clang" -fPIC -c switches.c -o made/switches.o
}

link() {
  explain_failure "$source_name does not link; name any other library in PLANFUZZ_ENGINE_LIBS" \
    "$@" -o made "${extra_libraries[@]}" -lm -ldl
}

# A changed archive must be linked again, as must a changed list.
libraries_key() {
  local library
  for library in "${extra_libraries[@]}"; do
    echo "$library"
    [[ ! -f $library ]] || cat -- "$library"
  done | digest
}

link_library() {
  # It must not call another SQLite's functions.
  local flags=('-Wl,-Bsymbolic')
  # A sanitized library gets its runtime from the worker that loads it.
  [[ $2 == address ]] || flags+=('-Wl,-z,defs')
  link "$clang" -shared "$1"/*.o "${flags[@]}" "$here/libplanfuzz-edges.a"
}

llvm_tool() {
  local path
  path=$("$clang" -print-prog-name="$1")
  need "$path" llvm
  echo "$path"
}

link_fuzzer() {
  # Workers name a crash's functions with the sanitizers' symbolizer, whatever the flavour.
  # fuzz/worker/worker.c explains the wrap.
  [[ $2 != worker ]] || link_flags+=(-fsanitize=undefined '-Wl,--wrap=__sanitizer_cov_pcs_init')
  link "$compiler" "${link_flags[@]}" -fsanitize=fuzzer "$1"/*.o \
    -Wl,--whole-archive "$here/libplanfuzz-$2.a" -Wl,--no-whole-archive \
    "$here/libplanfuzz.a" -l:libprotobuf-c.a
}

identity() {
  choose_flavour address
  if ((${#extra_libraries[@]})); then { build_key && libraries_key; } | digest; else build_key; fi
}

# Any edit moves the lines after it, and changes the source ID of a checkout.
hash_code() {
  choose_flavour "$1"
  (cd "$source" && "$clang" "${compile_flags[@]}" -w -E -P -U__LINE__ -D__LINE__=0 sqlite3.c) |
    sed -E 's/^\s+//; /^$/d; s/[0-9-]{10} [0-9:]{8} [0-9a-z]{40,}//' | digest
}

# build FLAVOUR FORM: prints the path of the product.
build() {
  local engine linked product
  choose_flavour "$1"
  engine=$cache/engines/$1-$(build_key)
  [[ $1 != flip ]] || engine+=-$(digest <"$here/add_flips.c")
  cached "$engine" compile_engine "$1"
  linked=$engine${extra_libraries[0]:+/with-$(libraries_key)}
  if [[ $2 == library ]]; then
    product=$linked/libsqlite3.so
    cached "$product" link_library "$engine" "$1"
  elif [[ $2 == sites ]]; then
    product=$engine/sites
  else
    product=$linked/$2-$(cat "$here/libplanfuzz.a" "$here/libplanfuzz-$2.a" | digest)
    cached "$product" link_fuzzer "$engine" "$2"
    # Each version of planfuzz links its own. Forget those that nothing has asked for lately.
    if touch -c "$product" "$product.sums" 2>/dev/null; then
      find "$engine" -name "$2-*" -mtime +30 -delete
    fi
  fi
  echo "$product"
}

main() {
  (($# >= 2)) || fail "usage: engine.sh SRC PRODUCT..."
  if [[ $1 == --export ]]; then
    export_revision "$2" "$3"
    return
  fi
  local spec=$1 product builds=() status=0 pid
  shift
  source_name=${spec:-"the distribution's SQLite"}
  if [[ -f $spec ]] && cmp -s -n4 -- "$spec" <(printf '\177ELF'); then
    for product; do
      case $product in
        *:library | source) realpath -- "$spec" ;;
        identity) digest <"$spec" ;;
        *) fail "$spec is already compiled, and this command needs SQLite's source to instrument it" ;;
      esac
    done
    return
  fi
  find_source "$spec"
  results=$(mktemp -d)
  trap 'rm -rf "$results"' EXIT
  # Products are built side by side, and one may be named twice.
  for product in $(printf '%s\n' "$@" | sort -u); do
    case $product in
      source) echo "$source" ;;
      unit) echo "$source/sqlite3.c" ;;
      identity) identity ;;
      code:*) hash_code "${product#*:}" ;;
      tool:*) llvm_tool "${product#*:}" ;;
      *) build "${product%:*}" "${product#*:}" ;;
    esac >"$results/$product" &
    builds+=($!)
  done
  for pid in "${builds[@]}"; do wait "$pid" || status=2; done
  ((status == 0)) || exit 2
  (cd "$results" && cat -- "$@")
}

main "$@"
