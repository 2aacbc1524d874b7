#!/bin/bash
# A choice that SQL leaves open excuses only what depends on it.
# shellcheck disable=SC2317 # run_tests calls the functions.
source tests/e2e/lib.sh
use_quick_engines

newest=$PLANFUZZ_TEST_ENGINES/3.54.1.so
old=$PLANFUZZ_TEST_ENGINES/3.41.1.so
mutants=("$root"/tests/mutants/{choices/*,recursive-union-dedup-ignores-collation}.sql)

mutant=$(release_source 3.54.1)
for script in "${mutants[@]}"; do
  "$root/tests/apply_mutant.sh" "$script" "$mutant" "$scratch/mutant-${script##*/}"
  mutant=$scratch/mutant-${script##*/}
done

# expect_each_to_fail SCRIPT OPTION...: each statement after the first two fails by itself.
expect_each_to_fail() {
  local statement set_up
  set_up=$(grep -v '^--' "$1" | sed -n 1,2p)
  while read -r statement; do
    printf '%s\n%s\n' "$set_up" "$statement" >one.sql
    "$PLANFUZZ" check one.sql "${@:2}" >"$scratch/output" 2>&1 && die "it passes: $statement"
    expect_output '^FAIL '
  done < <(grep -v '^--' "$1" | tail -n +3)
}

test_no_choice_hides_a_wrong_value() {
  local script
  for script in "${mutants[@]}"; do
    { cat "$script" && echo "SELECT 1;"; } >sound.sql
    expect_status 0 "$PLANFUZZ" check --sqlite "$newest" sound.sql
    expect_each_to_fail "$script" --sqlite "$mutant" --base "$newest"
    expect_each_to_fail "$script" --sqlite "$mutant"
  done
}

# The model does not run a query with a function that it knows nothing of.
test_the_tree_shows_what_is_fixed_where_the_model_cannot() {
  cat >unmodelled.sql <<'END'
CREATE TABLE town(name TEXT, height REAL, code);
INSERT INTO town VALUES ('Ely', 5.1, 1), ('Rye', 9.2, 1.0);
SELECT lower(name), sqlite_source_id() FROM town LIMIT 1;
SELECT lower(name), row_number() OVER (), sqlite_source_id() FROM town;
SELECT lower(min(name)), group_concat(name), sqlite_source_id() FROM town;
SELECT lower(max(name)), min(name), height, sqlite_source_id() FROM town;
SELECT lower(name), (SELECT code FROM town), sqlite_source_id() FROM town;
SELECT sum(height), sqlite_source_id() FROM town;
UPDATE town SET name = lower(name), code = sqlite_source_id();
END
  expect_status 0 "$PLANFUZZ" check --sqlite "$newest" --base "$PLANFUZZ_TEST_ENGINES/3.52.0.so" unmodelled.sql
  expect_each_to_fail unmodelled.sql --sqlite "$mutant" --base "$newest"
}

# The two releases write these reals differently.
test_a_choice_does_not_excuse_a_value_that_the_base_has_nowhere() {
  cat >digits.sql <<'END'
CREATE TABLE p(id INTEGER PRIMARY KEY, w REAL);
INSERT INTO p VALUES (1, 0.1 + 0.2), (2, 1.0 / 3);
SELECT CAST(w AS TEXT) FROM p LIMIT 1;
SELECT group_concat(w) FROM p;
SELECT CAST(w AS TEXT), random() & 0 FROM p LIMIT 1;
END
  expect_each_to_fail digits.sql --sqlite "$newest" --base "$old"
}

test_a_wrong_order_is_reported_beside_a_choice() {
  cat >order.sql <<'END'
CREATE TABLE t(b);
INSERT INTO t VALUES ('a'), ('B');
SELECT *, json_array((SELECT 1)) FROM (SELECT b COLLATE NOCASE FROM t ORDER BY 1 COLLATE RTRIM LIMIT 3) ORDER BY 1;
SELECT *, (SELECT b FROM t) FROM (SELECT b COLLATE NOCASE FROM t ORDER BY 1 COLLATE RTRIM LIMIT 3) ORDER BY 1;
END
  expect_each_to_fail order.sql --sqlite "$newest"
}

test_the_sign_of_a_zero_admits_no_orphan() {
  cat >orphan.sql <<'END'
PRAGMA foreign_keys = ON;
CREATE TABLE t(id UNIQUE, boss REFERENCES t(id) ON DELETE SET NULL, d REAL);
REPLACE INTO t VALUES (1, 2, -0.0);
END
  expect_each_to_fail orphan.sql --sqlite "$newest"
}

test_each_compound_operator_has_its_own_collation() {
  cat >compound.sql <<'END'
CREATE TABLE guest(name TEXT COLLATE NOCASE);
SELECT count(*) FROM guest;
SELECT 'ann' UNION SELECT 'ANN' UNION ALL SELECT name FROM guest;
SELECT count(*) FROM (SELECT 'x' EXCEPT SELECT 'X' UNION ALL SELECT name FROM guest);
END
  expect_status 0 "$PLANFUZZ" check --sqlite "$newest" compound.sql
  expect_each_to_fail compound.sql --sqlite "$old"
}

test_a_borrowed_value_is_no_agreement() {
  echo "SELECT date('2000-01-31', '+1 day');" >date.sql
  "$PLANFUZZ" check --sqlite "$newest" --json date.sql >report.json
  expect_json report.json '.files[0].runs[0].statements[0].checks
    | any(.oracle == "model" and .verdict == "inconclusive" and .reason == "borrowed")'
}

# The rowid of a copied row is open, and the newest release drops the second row.
test_an_open_value_is_shown_by_an_example() {
  cat >copy.sql <<'END'
CREATE TABLE t(a);
CREATE TABLE u(a);
CREATE TRIGGER r BEFORE INSERT ON t BEGIN INSERT OR FAIL INTO u SELECT * FROM t; INSERT INTO u SELECT 1; END;
INSERT INTO t DEFAULT VALUES;
END
  expect_status 1 "$PLANFUZZ" check --sqlite "$newest" copy.sql
  expect_output '^ +VALUES \(1, [0-9]+\);'
}

# Every place where the model follows SQLite against its documentation is in the manual.
test_the_model_follows_sqlite_only_where_the_manual_says() {
  local query
  for query in "(('a' COLLATE NOCASE LIKE 'a' COLLATE RTRIM) || 'x') = '1X'" "CAST(id AS TEXT) = b" \
    "(SELECT c FROM t) = '1'" "'1e2' | 0" "sum('1')" "substr(x'', 1)" \
    "sum(x) OVER (ORDER BY id ROWS CURRENT ROW)"; do
    cat >follows.sql <<END
CREATE TABLE t(id INTEGER PRIMARY KEY, b TEXT COLLATE RTRIM, c INT, x);
INSERT INTO t VALUES (1, '1 ', 1, 0.5), (2, '2', 1, 1);
SELECT $query FROM t;
END
    expect_status 0 "$PLANFUZZ" check --sqlite "$newest" follows.sql
    grep -qF -- "${query//|/\\|}" "$root/docs/oracles.md" || die "the manual lacks: $query"
  done
}

run_tests
