#!/bin/bash
# AFL++: plain afl-fuzz with the mutator library, a campaign, and afl-cmin.
source tests/e2e/lib.sh
use_quick_engines
write_bug

expect_status 0 "$PLANFUZZ" target --sqlite 3.28.0 --sanitizer none --fuzzer afl --out bare
mkdir start
cp "$(find bare/seeds -type f | sort | head -n1)" start
# This stands for what another worker finds during the run.
mkdir shared
cp "$(find bare/seeds -type f | sort | tail -n1)" shared/find
touch -d tomorrow shared/find
expect_status 0 env AFL_CUSTOM_MUTATOR_LIBRARY="$scratch/bare/mutator.so" AFL_CUSTOM_MUTATOR_ONLY=1 \
  PLANFUZZ_SHARED_CORPUS=shared \
  AFL_NO_UI=1 AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 \
  afl-fuzz -i start -o afl -x bare/sql_fuzzer.dict -s 1 -E 600 -t 20000 -- bare/sql_fuzzer
awk -F' *: ' '{ print "{\"" $1 "\": \"" $2 "\"}" }' afl/default/fuzzer_stats | jq -s add >stats.json
expect_json stats.json '(.corpus_found | tonumber) > 10 and (.stability | rtrimstr("%") | tonumber) >= 98'
sha1sum afl/default/queue/id* >queued
grep -q "$(sha1sum <shared/find | cut -c1-40)" queued || die "another worker's find was not taken up"

fuzz() { "$PLANFUZZ" run --sqlite 3.28.0 --sanitizer none --cold --jobs 1 --seed 1 --out out "$@"; }
expect_status 1 fuzz --fuzzer afl --from bug.sql --from start --oracle norec --runs 600
expect_json out/summary.json '.fuzzer == "afl" and .findings >= 1 and .corpus > 10 and .edges > 5000'
! pgrep -f "$scratch/" || die "a worker is left"
# libFuzzer takes over the same corpus. A full disk can leave it an empty file.
touch "out/corpus/$(sha1sum <bug.sql | cut -c1-40)"
expect_status 1 fuzz --oracle norec --runs 300
[[ -z $(find out/corpus -empty) ]] || die "an empty input is left"

mkdir corpus
cp out/corpus/* corpus
cp "$(grep -l '"wrong-result"' out/findings/*/finding.json | head -n1 | xargs dirname)/case.pb" \
  "corpus/it's \$(wrong).pb"
for file in out/corpus/[01]*; do cp "$file" "corpus/copy of ${file##*/}"; done
snapshot() { find corpus -printf '%p %s %T@\n' | sort; }
snapshot >before
# As some releases of it do, this afl-cmin names what it keeps by a hash.
mkdir tools
cat >tools/afl-cmin <<'END'
#!/bin/bash
PATH=${PATH#*:} afl-cmin "$@" && for file in kept/*; do mv "$file" "kept/$(md5sum <"$file" | cut -c1-32)"; done
END
chmod +x tools/afl-cmin
PATH=$scratch/tools:$PATH expect_status 0 "$PLANFUZZ" cmin corpus --sqlite 3.28.0 --out 'small one'
for file in 'small one'/*; do cmp "$file" "corpus/${file##*/}" || die "a file has another's name"; done
read -r files_before edges_before < <(awk '/^Before/ { print $2, $4 }' output)
read -r files_after edges_after < <(awk '/^After/ { print $2, $4 }' output)
((files_after < files_before && edges_after == edges_before && edges_after > 5000)) ||
  die "cmin lost edges or kept every file"
(($(find 'small one' -type f | wc -l) == files_after)) || die "cmin miscounted its files"
[[ -f "small one-crashes/it's \$(wrong).pb" ]] || die "cmin did not set the mismatch aside"
snapshot | diff before - || die "cmin touched its input"

expect_status 2 "$PLANFUZZ" cmin corpus --sqlite 3.28.0 --out corpus/inner
expect_output 'must be outside'
expect_status 2 "$PLANFUZZ" cmin corpus --sqlite 3.28.0 --out 'small one'
expect_output 'not empty'
