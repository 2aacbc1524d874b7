#!/bin/bash
# Usage: oss-fuzz/rehearse.sh SANITIZER...     (address, undefined, memory, coverage)
#
# Does without Docker what OSS-Fuzz does: runs build.sh under its variables, moves $OUT elsewhere,
# and runs the target on its seeds and then from nothing. SQLITE names the engine as --sqlite does
# (default: the newest pinned release), and OPTIMISE replaces -O1.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
clang=clang
[[ ${CC-} != *clang* ]] || clang=$CC
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

die() {
  echo "rehearse.sh: $*" >&2
  exit 1
}

sanitizer_flags() {
  case $1 in
    address) echo -fsanitize=address -fsanitize-address-use-after-scope ;;
    memory) echo -fsanitize=memory -fsanitize-memory-track-origins ;;
    undefined)
      local checks=array-bounds,bool,builtin,enum,integer-divide-by-zero,null,object-size,return
      checks+=,returns-nonnull-attribute,shift,signed-integer-overflow,unreachable,vla-bound
      checks+=,vptr
      # As OSS-Fuzz has it for C, `function` is turned on and then off again.
      echo "-fsanitize=$checks,function,unsigned-integer-overflow -fno-sanitize-recover=$checks" \
        -fno-sanitize=function
      ;;
    coverage) echo -fprofile-instr-generate -fcoverage-mapping ;;
    *) die "there is no sanitizer '$1'" ;;
  esac
}

build_and_try() {
  local flags log=$scratch/log
  flags="${OPTIMISE:--O1} -fno-omit-frame-pointer -gline-tables-only $(sanitizer_flags "$1")"
  flags+=" -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION"
  [[ $1 == coverage ]] || flags+=" -fsanitize=fuzzer-no-link"
  mkdir "$scratch/out" "$scratch/work"
  SRC=$scratch/src OUT=$scratch/out WORK=$scratch/work SANITIZER=$1 FUZZING_ENGINE=libfuzzer \
    CC=$clang CXX=${clang/clang/clang++} CFLAGS=$flags CXXFLAGS=$flags LIB_FUZZING_ENGINE=-fsanitize=fuzzer \
    "$root/oss-fuzz/build.sh"
  rm -r "$scratch/work"
  mv "$scratch/out" "$scratch/$1"

  cd "$scratch/$1"
  ! ldd sql_fuzzer sql_fuzzer.witness.so | grep -E 'sqlite|protobuf' || die "the target needs a shared library"
  unzip -q sql_fuzzer_seed_corpus.zip -d seeds
  ./sql_fuzzer -runs=0 -dict=sql_fuzzer.dict -timeout=25 -rss_limit_mb=2560 seeds 2>"$log" ||
    die "$1: the target fails on its seeds: $(tail -n60 "$log")"
  echo "$1, $(find seeds -type f | wc -l) seeds: $(grep DONE "$log")"
  ./sql_fuzzer -runs=20 -seed=1 -timeout=25 -max_len=32768 2>"$log" ||
    die "$1: the target fails without seeds: $(tail -n60 "$log")"
  if [[ $1 == coverage ]]; then
    [[ -s default.profraw ]] || die "the coverage build wrote no profile"
  else
    grep -q NEW "$log" || die "$1: the target makes no progress without seeds"
  fi
}

(($#)) || die "name a sanitizer: address, undefined, memory or coverage"
mkdir "$scratch/src"
ln -s "$root" "$scratch/src/planfuzz"
newest=$(tail -n1 "$root/scripts/releases.tsv" | cut -f1)
sqlite=$("$root/scripts/engine.sh" "${SQLITE-$newest}" source)
ln -s "$sqlite" "$scratch/src/sqlite"
ln -s "$("$root/scripts/engine.sh" "$newest" source)" "$scratch/src/witness"
"$root/scripts/debian_source.sh" protobuf-c "$scratch/src/protobuf-c" >"$scratch/log" 2>&1 ||
  die "cannot get protobuf-c's source: $(tail "$scratch/log")"
for sanitizer; do build_and_try "$sanitizer"; done
