#!/bin/bash
# Each way in which an engine can crash becomes one reduced finding, and the campaign carries on.
source tests/e2e/lib.sh
use_quick_engines
plant_faults

# fuzz FAULT ARGUMENT...: the findings go in a folder named after the fault.
fuzz() {
  PLANTED_FAULT=$1 "$PLANFUZZ" run --sqlite planted --cold --jobs 1 --seed 1 --oracle error \
    --sanitizer both --out "$1" "${@:2}"
}

# expect_crash FOLDER TITLE
expect_crash() {
  jq -s --arg title "$2" 'map(select(.title | test($title)))' "$1"/findings/*/finding.json >matches
  expect_json matches 'length == 1 and .[0].kind == "crash" and .[0].sql_bytes < 100'
}

# The fast build cannot see this one. The second tier must.
expect_status 1 fuzz overflow --from trigger.sql --runs 1
expect_crash overflow '^heap-buffer-overflow in planted_overflow'
expect_json matches '.[0] | (.sql | contains("424242")) and (.explanation | contains("AddressSanitizer"))'
expect_json overflow/summary.json '.unsanitized == 0 and .sanitizer_cpu_s > 0'
expect_status 0 fuzz overflow --from trigger.sql --runs 1 --sanitizer none --out unseen

expect_status 0 fuzz overflow --from trigger.sql --runs 1 --known overflow/findings --out known
expect_json known/summary.json '.findings == 0 and (.known_hits | add) == 1'

# Here the fault kills the explorer itself, each time that it loads the corpus.
expect_status 1 fuzz overflow --from trigger.sql --runs 20 --sanitizer address --out lethal
expect_crash lethal '^heap-buffer-overflow in planted_overflow'
expect_json lethal/summary.json '.cases == 20'

expect_status 1 fuzz undefined --from trigger.sql --runs 1
expect_crash undefined '^signed-integer-overflow in planted_undefined'

# An error that the fast build does not give is still a finding.
expect_status 1 fuzz self-check --from trigger.sql --runs 1
expect_json self-check/findings/*/finding.json '.kind == "error" and .sql_bytes < 100
  and (.title | startswith("only in the sanitized build"))'
expect_json self-check/summary.json '.unconfirmed == 0'

expect_status 1 fuzz signal --from trigger.sql --runs 100 --sanitizer none
expect_crash signal '^SIGSEGV in planted_signal'
expect_json signal/summary.json '.cases == 100'

# The input that does the damage is in the corpus, so each new worker would load it again.
expect_status 3 fuzz latent-damage --from trigger.sql --runs 50 --sanitizer none
expect_last_line 'No verdict: .*failed outside the engine'
expect_json latent-damage/summary.json '.cases == 50'
[[ -s $(echo latent-damage/unconfirmed/death-*.pb) ]] || die "the inputs before the death were lost"
expect_status 0 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" latent-damage/unconfirmed/death-*.pb

# The sanitizers are given those inputs. Damage that the base does too is inherited.
expect_status 3 fuzz latent-overflow --from trigger.sql --runs 5 --base planted --out shared
expect_output 'a worker failed outside the engine'
expect_json shared/summary.json '.unconfirmed == 0 and (.no_verdict_because | test("are the same"))'
expect_status 1 fuzz latent-overflow --from trigger.sql --runs 5
expect_crash latent-overflow '^heap-buffer-overflow in planted_overflow'
expect_json latent-overflow/summary.json '.unconfirmed == 0'

PLANTED_FAULT=heap-damage expect_status 1 "$PLANFUZZ" reduce trigger.sql --sqlite planted \
  --sanitizer none --out heap-damage
expect_crash heap-damage '^SIG.* in planted_heap_damage'
expect_json matches '.[0].explanation | test("#[0-9]+ planted_heap_damage")'

# A shallow assertion fires again and again. It is one entry, and the rest wait for the next run.
expect_status 1 fuzz assertion --runs 100 --sanitizer address
expect_crash assertion '^assertion .*strstr.* in sqlite3_step'
expect_output 'Found at least'
expect_json matches '.[0].hits > 4'
expect_json assertion/summary.json '.cases == 100 and .untriaged > 0'

PLANTED_FAULT=overflow expect_status 1 "$PLANFUZZ" reduce trigger.sql --sqlite planted --out reduced
expect_crash reduced '^heap-buffer-overflow in planted_overflow'

# An entry that needs the sanitizers says so, and check then uses them.
PLANTED_FAULT=overflow expect_entries_fail reduced --sqlite planted
expect_status 0 "$PLANFUZZ" check --sqlite planted reduced/findings
expect_status 3 "$PLANFUZZ" check --sqlite "$PLANFUZZ_TEST_ENGINES/3.54.1.so" reduced/findings
expect_last_line 'needs a build with sanitizers'
