# shellcheck shell=bash
# Shared by PostgreSQL's tests.
# shellcheck source=tests/e2e/lib.sh
source tests/e2e/lib.sh

check() { "$PLANFUZZ" check --engine postgres:18.6 "$@"; }

# Prints the folder into which a pinned release is installed.
installation() {
  local facts
  facts=$("$home/recipes/postgres/engine.sh" --kind postgres "$1" plain:library)
  dirname "$(dirname "$(<"${facts%/*}/server")")"
}

# with_server COMMAND...: runs it with the psql of a stock 18.6, whose socket is in a private folder.
with_server() (
  # shellcheck source=engines/postgres/recipe/ordinary_user.sh
  source "$root/engines/postgres/recipe/ordinary_user.sh"
  read -ra as_user <<<"$AS_ORDINARY_USER"
  PATH=$(installation 18.6)/bin:$PATH
  PGHOST=$(mktemp -d)
  export PGHOST PGUSER=tester PGDATABASE=postgres
  give_to_ordinary_user "$PGHOST"
  as_user=(env -C "$PGHOST" "${as_user[@]}")
  trap '"${as_user[@]}" pg_ctl -D data -m immediate stop >/dev/null; rm -rf "$PGHOST"' EXIT
  "${as_user[@]}" initdb -D data --no-sync --locale=C -E UTF8 -U tester -A trust >/dev/null
  "${as_user[@]}" pg_ctl -D data -l log -o "-k $PGHOST -c listen_addresses=" -w start >/dev/null
  "$@"
)

# Writes new.sql, which 17.0 gets wrong and 18.6 right.
write_bug_of_17() {
  cat >new.sql <<'SQL'
CREATE TABLE bystander(a int);
CREATE TABLE t(a int, b text);
INSERT INTO t VALUES (1, 'x');
SELECT t.b FROM t LEFT JOIN t AS u ON u.a > t.a WHERE (u.a = ANY ('{}'::int[])) IS NOT NULL;
SQL
}
