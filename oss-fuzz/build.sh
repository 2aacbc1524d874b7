#!/bin/bash
# Copyright 2026 The planfuzz authors
# As OSS-Fuzz asks, this file is also under the Apache License, Version 2.0:
# http://www.apache.org/licenses/LICENSE-2.0

# Builds $OUT/sql_fuzzer for OSS-Fuzz and ClusterFuzzLite, from $SRC/planfuzz, $SRC/protobuf-c,
# $SRC/sqlite and $SRC/witness. The last two are checkouts or amalgamations.
set -euo pipefail
shopt -s nullglob globstar extglob

planfuzz=$SRC/planfuzz
read -ra cflags <<<"${CFLAGS?}"
read -ra cxxflags <<<"${CXXFLAGS?}"
read -ra fuzzing_engine <<<"$LIB_FUZZING_ENGINE"
recipe=$planfuzz/engines/sqlite/recipe
mapfile -t sqlite_flags < <(grep '^-' "$recipe/flags.txt")

work=${WORK:?}/planfuzz
rm -rf "$work"
mkdir -p "$work"/{generated,objects,sqlite,witness,seeds}
cd "$work"

for engine in sqlite witness; do
  if [[ -f $SRC/$engine/src/sqliteInt.h ]]; then
    # SQLite's generators are programs too, and must not be built for fuzzing.
    (cd "$engine" && unset CC CXX CFLAGS CXXFLAGS && "$SRC/$engine/configure" && make sqlite3.c)
  else
    cp "$SRC/$engine"/sqlite3.[ch] "$engine"
  fi
done

(cd "$planfuzz" && protoc-c --c_out="$work/generated" grammar/sql.proto harness/protocol/messages.proto)
embed=$planfuzz/scripts/embed.sh
"$embed" dictionaries "$planfuzz"/dictionaries/*.dict >generated/dictionaries.c
"$embed" known "$planfuzz/known" >generated/known.c
"$recipe/switches.sh" sqlite/sqlite3.c >generated/switches.c
"$recipe/switches.sh" witness/sqlite3.c >witness/switches.c

# Tracing comparisons costs more than half of the speed, and the tree mutator has no use for it.
$CC "${cflags[@]}" -fno-sanitize-coverage=trace-cmp "${sqlite_flags[@]}" -DSQLITE_DEBUG -w \
  -c sqlite/sqlite3.c -o objects/sqlite3.o &
engine_build=$!

# It has the sanitizer, so as to crash where the engine does, but earns no coverage.
$CC "${cflags[@]}" -fno-sanitize=fuzzer-no-link -fno-profile-instr-generate -fno-coverage-mapping \
  "${sqlite_flags[@]}" -DSQLITE_DEBUG -w -fPIC -fno-semantic-interposition -shared -Wl,-Bsymbolic \
  witness/{sqlite3,switches}.c -lm -o "$OUT/sql_fuzzer.witness.so" &
witness_build=$!

# The harness gets the sanitizer, as MemorySanitizer needs, but earns no coverage.
language=(-std=c11 -D_GNU_SOURCE -I"$planfuzz" -Igenerated -Isqlite -I"$SRC/protobuf-c")
harness_flags=("${cflags[@]}" -fno-sanitize=fuzzer-no-link "${language[@]}")
grammar=("$planfuzz"/grammar/**/*.c generated/**/*.c "$SRC/protobuf-c/protobuf-c/protobuf-c.c")
count=0
for source in "${grammar[@]}" "$planfuzz"/harness/**/*.c "$planfuzz"/engines/{,*/}*.c \
  "$planfuzz"/engines/*/!(repro|programs|backend)/**/*.c \
  "$planfuzz"/fuzz/{feedback,process,target}/*.c; do
  $CC "${harness_flags[@]}" -c "$source" -o "objects/$((count++)).o"
done
wait "$engine_build"
wait "$witness_build"

$CXX "${cxxflags[@]}" objects/*.o "${fuzzing_engine[@]}" -o "$OUT/sql_fuzzer"
"$OUT/sql_fuzzer" --seal

# Without the sanitizer: it uses parts of the C library that MemorySanitizer does not know.
clang "${language[@]}" "$planfuzz"/oss-fuzz/pack_seeds.c "${grammar[@]}" \
  "$planfuzz"/harness/script/*.c "$planfuzz"/engines/sqlite/script/*.c -lm -o pack_seeds
./pack_seeds seeds "$planfuzz"/corpus/**/*.sql
rm -f "$OUT/sql_fuzzer_seed_corpus.zip"
zip -qjr "$OUT/sql_fuzzer_seed_corpus.zip" seeds

"$embed" fuzzer-dictionary "$planfuzz"/dictionaries/*.dict >"$OUT/sql_fuzzer.dict"
{
  echo '[libfuzzer]'
  sed -nE 's/^ *"-(\w+)=(.*)",$/\1 = \2/p' "$planfuzz/harness/protocol/libfuzzer_flags.h"
} >"$OUT/sql_fuzzer.options"
