#!/bin/bash
# Builds an engine from the source that its recipe gets, through the cache.
#
#   engine.sh [--kind KIND] [--at FOLDER] SRC PRODUCT...
#   engine.sh [--kind KIND] --export CHECKOUT REVISION
#   engine.sh [--kind KIND] --changes FOLDER BASE-FOLDER
#
# SRC is empty (the distribution's source package), a pinned release or a path. The first form
# prints each PRODUCT on a line of its own. With --at, SRC is not looked at again: FOLDER is what
# its product "source" was. The second form prints a SRC that holds a revision of the folder
# CHECKOUT. The third prints a table of the files that differ, with the role of each. On failure,
# all say why and exit with status 2.
#
# A PRODUCT is one of these:
#   unit, source   the one C file that the engine is compiled from, and its folder
#   identity       a hash that differs between any two engines
#   code:FLAVOUR   a hash of what that build compiles, which comments, skipped lines and the
#                  source's own stamp do not change
#   text           the same for the unit as it is written, with its skipped lines and macros
#   bytes          a hash of the unit
#   tool:NAME      the path of the compiler's llvm-cov or the like
#   FLAVOUR:FORM   the path of a build
# Flavours:
#   plain          no counters, and not optimised
#   quick          not optimised, with a counter in every block and an exact line table
#   aimed          the quick build with its variables in registers, and the same counters
#   fast           optimised, with the counters that a fuzzer needs
#   assert         no counters, and not optimised, with the engine's assertions
#   address        with assertions, ASan and UBSan
#   afl, afl-address, coverage, flip (harness/source/flips.h)
# Forms:    library (shared), worker (for campaigns), target (the bare fuzz target), and for the
#           flip build sites (add_flips.c). The form is-cached is "yes" or "no", and builds nothing.
#
# PLANFUZZ_ENGINE_CFLAGS adds to the flags that the engine is compiled with, and
# PLANFUZZ_ENGINE_LIBS to those that it is linked with. CC is the compiler, if it names a clang.
#
# recipes/KIND is the folder engines/KIND/recipe, and KIND is sqlite unless given. Its releases.tsv
# starts each row with a pinned release, oldest first. Its recipe.sh defines:
#   engine_name, unit                         for messages, and the name of that C file
#   engine_flags, assertion_flags, afl_flags  for every build, for sanitized ones, and for AFL++'s
#   find_source SRC                           sets $source to the folder of the unit
#   compile_extras                            adds any other objects to the folder "made"
#   remove_stamps                             a filter that drops what any edit of the source changes
#   add_roles                                 a filter that puts a role and a tab before each path:
#                                             engine, extension, program (other code) or other
set -euo pipefail
shopt -s inherit_errexit nullglob extglob

here=$(dirname "$(readlink -f "$0")")
clang=clang
[[ ${CC-} != *clang* || $CC == *afl-* ]] || clang=$CC
export AFL_QUIET=1 AFL_DONT_OPTIMIZE=1
read -ra extra_flags <<<"${PLANFUZZ_ENGINE_CFLAGS-}"
read -ra extra_libraries <<<"${PLANFUZZ_ENGINE_LIBS-}"

kind=sqlite
if [[ ${1-} == --kind ]]; then
  kind=$2
  shift 2
fi
recipe=$here/recipes/$kind
# shellcheck source=scripts/cache.sh
source "$here/cache.sh"
# shellcheck source=scripts/llvm_tools.sh
source "$here/llvm_tools.sh"
# shellcheck source=engines/sqlite/recipe/recipe.sh
source "$recipe/recipe.sh"

# Sets $compiler, $compile_flags and $link_flags.
choose_flavour() {
  local counters=-fsanitize-coverage=inline-8bit-counters,pc-table
  local common=(-fPIC -fno-semantic-interposition -gline-tables-only)
  local sanitizers=-fsanitize=address,undefined
  # Each of the last two lines cuts the time to compile to a third. UBSan loses only the checks
  # that it puts on every use of a pointer, where ASan is watching.
  local sanitized=(-O1 -gline-tables-only -fno-omit-frame-pointer "${assertion_flags[@]}"
    "$sanitizers" -fPIC -fno-semantic-interposition
    -fno-inline -mllvm -fast-isel -mllvm -optimize-regalloc=0
    '-fno-sanitize=null,alignment,object-size,pointer-overflow')
  # Engines call functions through pointers of other types, which clang 17 began to report in C.
  sanitized+=(-fno-sanitize=function)
  compiler=$clang link_flags=()
  case $1 in
    plain) compile_flags=(-O0 -fPIC) ;;
    # To tell which lines have run, it takes the counters that a fuzzer can do without.
    quick) compile_flags=(-O0 "${common[@]}" "$counters,no-prune") ;;
    aimed) compile_flags=(-O0 "${common[@]}" "$counters,no-prune" -Xclang -disable-O0-optnone) ;;
    fast) compile_flags=(-O2 "${common[@]}" "$counters") ;;
    assert) compile_flags=(-O0 "${common[@]}" "${assertion_flags[@]}") ;;
    address) compile_flags=("${sanitized[@]}" "$counters") ;;
    afl) compile_flags=(-O1 -gline-tables-only "${afl_flags[@]}") ;;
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
  compile_flags+=("${engine_flags[@]}" "${extra_flags[@]}")
  # Its sites are the conditions as they were written, so it is never optimised.
  [[ $1 != flip ]] ||
    mapfile -t compile_flags < <(printf '%s\n' "${compile_flags[@]}" | grep -v '^-O')
}

# The preprocessor's output stands for all that the compiler reads, wherever that lies.
hash_build() {
  local text
  text=$(cd "$source" && "$clang" "${compile_flags[@]}" -w -E "$unit" 2>/dev/null | digest) ||
    explain_failure "$source_name does not compile" \
      env -C "$source" "$clang" "${compile_flags[@]}" -w -fsyntax-only "$unit"
  digest <<<"$text ${compile_flags[*]} $("$clang" -dumpversion)"
}

save_output() { "$@" >made; }

# remembered FUNCTION: prints what it does, which is a hash of the source under the chosen flags.
# Source in the cache never changes, and bisect would otherwise read every release each time. A
# user's flags may bring in files that do change.
remembered() {
  if [[ $source == "$cache"/sources/* && ${PLANFUZZ_ENGINE_CFLAGS-} != *@(-I|-i|@)* ]]; then
    local saved
    saved=$source/keys/$1-$(digest <<<"${compile_flags[*]} $("$clang" -dumpversion)")
    cached "$saved" save_output "$1"
    cat "$saved"
  else
    "$1"
  fi
}

build_key() { remembered hash_build; }

# compile OUTPUT FLAG...
compile() {
  explain_failure "$source_name does not compile" \
    env -C "$source" "$compiler" "${compile_flags[@]}" "${@:2}" -w -c "$unit" -o "$PWD/$1"
}

compile_with_flips() {
  local tool
  tool=$(flip_tool)
  compile plain.bc -emit-llvm
  "$tool" plain.bc flips.bc >made/sites
  explain_failure "$source_name does not compile" "$clang" -fPIC -c flips.bc -o "made/${unit%.c}.o"
}

# The counters go in before the optimiser runs, so each stands for what it does in the quick build.
# With so many of them, -O2 takes seven times as long and gains less than a tenth more.
compile_then_optimise() {
  local opt
  opt=$(llvm_tool opt)
  compile counted.bc -emit-llvm
  "$opt" -passes='function(sroa)' counted.bc -o promoted.bc
  explain_failure "$source_name does not compile" "$clang" -fPIC -c promoted.bc \
    -mllvm -optimize-regalloc -mllvm -regalloc=greedy -o "made/${unit%.c}.o"
}

compile_engine() {
  say "compiling $source_name ($1 build; kept for later runs)"
  mkdir made
  case $1 in
    flip) compile_with_flips ;;
    aimed) compile_then_optimise ;;
    *) compile "made/${unit%.c}.o" ;;
  esac
  compile_extras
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
  # It must not call the functions of another copy of the engine.
  local flags=('-Wl,-Bsymbolic')
  # A sanitized library gets its runtime from the worker that loads it.
  [[ $2 == address ]] || flags+=('-Wl,-z,defs')
  link "$clang" -shared "$1"/*.o "${flags[@]}" "$here/libplanfuzz-edges.a"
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

hash_lines() { LC_ALL=C sed 's/^\s*//; /^$/d' | remove_stamps | digest; }

# Any edit moves the lines after it, and changes the stamp of a checkout.
hash_code() {
  (cd "$source" && "$clang" "${compile_flags[@]}" -w -E -P -U__LINE__ -D__LINE__=0 "$unit") |
    hash_lines || fail "$source_name does not compile"
}

# With directives and built-in macros disarmed, the preprocessor takes out only the comments.
hash_text() {
  LC_ALL=C sed 's/^\s*#\s*/@/; s/__/@_/g; s/_Pragma/@Pragma/g' "$source/$unit" |
    "$clang" -w -E -P -x c - | hash_lines
}

# Files that only FOLDER has count if they lie in a folder of the base's, or git tracks them. The
# rest are what a build or a run has left there.
list_changes() {
  local paths folders side
  mapfile -t folders < <(cd "$2" && find . -mindepth 1 -maxdepth 1 -type d ! -name '.*')
  paths=$({
    (cd "$2" && find . \( -name .git -o -name .fslckout \) -prune -o -xtype f -print)
    ((${#folders[@]} == 0)) ||
      (cd "$1" && find "${folders[@]}" \( -name '.*' -o -name '*~' \) -prune -o -xtype f -print) || true
    git -C "$1" -c core.quotePath=false ls-files || true
  } 2>/dev/null | sed 's@^\./@@' | LC_ALL=C sort -u)
  printf 'role\tpath\n'
  for side; do
    (cd "$side" && xargs -r -d'\n' cksum -- <<<"$paths") 2>/dev/null || true
  done | LC_ALL=C sort | uniq -u | cut -d' ' -f3- | LC_ALL=C sort -u | add_roles
}

# build FLAVOUR FORM: prints the path of the product.
build() {
  local engine linked product
  choose_flavour "$1"
  engine=$cache/engines/$1-$(build_key)
  [[ $1 != flip ]] || engine+=-$(digest <"$here/add_flips.c")
  if [[ $2 == is-cached ]]; then
    if is_made "$engine"; then echo yes; else echo no; fi
    return
  fi
  cached "$engine" compile_engine "$1"
  linked=$engine${extra_libraries[0]:+/with-$(libraries_key)}
  if [[ $2 == library ]]; then
    product=$linked/lib${unit%.c}.so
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
  if [[ $1 == --changes ]]; then
    list_changes "$2" "$3"
    return
  fi
  source=
  if [[ $1 == --at ]]; then
    source=$2
    shift 2
  fi
  local spec=$1 product builds=() status=0 pid
  shift
  source_name=${spec:-"the distribution's $engine_name"}
  if [[ -f $spec ]] && cmp -s -n4 -- "$spec" <(printf '\177ELF'); then
    for product; do
      case $product in
        *:library | source) realpath -- "$spec" ;;
        identity) digest <"$spec" ;;
        *) fail "$spec is already compiled, and this command needs $engine_name's source" \
          "to instrument it" ;;
      esac
    done
    return
  fi
  [[ $source ]] || find_source "$spec"
  results=$(mktemp -d)
  trap 'rm -rf "$results"' EXIT
  # Products are built side by side, and one may be named twice.
  for product in $(printf '%s\n' "$@" | sort -u); do
    case $product in
      source) echo "$source" ;;
      unit) echo "$source/$unit" ;;
      identity) identity ;;
      code:*)
        choose_flavour "${product#*:}"
        remembered hash_code
        ;;
      text) hash_text ;;
      bytes) digest <"$source/$unit" ;;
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
