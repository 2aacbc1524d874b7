#!/bin/bash
# What scripts/engine.sh is for an engine that is compiled here, this is for PostgreSQL.
#
#   engine.sh --kind postgres SRC PRODUCT...
#   engine.sh --kind postgres --export CHECKOUT REVISION
#   engine.sh --kind postgres --uncounted SOURCE BASE-SOURCE
#
# SRC is a pinned release, a folder with PostgreSQL's source or with an installation of it, or ""
# for the distribution's source. It prints each PRODUCT on a line of its own, or says why not and
# exits with status 2:
#   plain:library   the engine's facts. Their folder has the extension, the template of a data
#                   folder and a script that serves it
#   plain:worker    a program that is a campaign's worker for it
#   identity        a hash of the server
#   headers         the folder of the server's headers
#   unit            of a source: the files whose lines are counted, in one
#   counted         of a source: the program that has their code
#   tool:NAME       the path of the compiler's llvm-dwarfdump or the like
# The last form prints a heading, and then the server's other files in which the two differ.
set -euo pipefail
shopt -s inherit_errexit nullglob extglob

recipe=$(dirname "$(readlink -f "$0")")
here=$(dirname "$(dirname "$recipe")")
spec=$3
shift 3
# shellcheck source=scripts/cache.sh
source "$here/cache.sh"
# shellcheck source=engines/postgres/recipe/ordinary_user.sh
source "$recipe/ordinary_user.sh"
# shellcheck source=engines/postgres/recipe/source.sh
source "$recipe/source.sh"
read -ra as_ordinary_user <<<"$AS_ORDINARY_USER"
umask 022

is_open_to_ordinary_user() { "${as_ordinary_user[@]}" test -x "$1"; }

# Root's own cache is mostly closed to others.
mkdir -p "$cache" 2>/dev/null || true
is_open_to_ordinary_user "$cache" || ((EUID)) || cache=/var/cache/planfuzz

# An environment cannot be moved once it is made, so it stands beside its mark in the cache.
# fetch_release VERSION FOLDER
fetch_release() {
  command -v micromamba >/dev/null ||
    fail "PostgreSQL's releases come from conda-forge: install micromamba (https://mamba.readthedocs.io)," \
      "or name an installation of your own with postgres:FOLDER"
  [[ $(uname -m) == x86_64 ]] ||
    fail "the pinned releases of PostgreSQL are for x86-64; name your own with postgres:FOLDER"
  say "getting PostgreSQL $1 from conda-forge"
  rm -rf "$2"
  explain_failure "cannot install postgresql $1 from conda-forge" \
    micromamba create --yes --no-rc --override-channels --channel conda-forge --prefix "$2" "postgresql==$1"
  echo "$1" >made
}

require_supported() { (($1 >= 15)) || fail "planfuzz needs PostgreSQL 15 or later, and $spec is $1"; }

# take_installation FOLDER: sets $server and $headers.
take_installation() {
  server=$(realpath -- "$1/bin/postgres")
  headers=$("$1/bin/pg_config" --includedir-server)
  require_supported "$("$server" --version | sed -E 's/[^0-9]*([0-9]+).*/\1/')"
  [[ -f $headers/postgres.h ]] || fail "$headers lacks PostgreSQL's headers; Debian has them in postgresql-server-dev-*"
}

take_release() {
  local folder=$cache/postgres/$1
  [[ -x $folder/bin/postgres ]] || rm -f "$folder.mark"
  cached "$folder.mark" fetch_release "$1" "$folder"
  take_installation "$folder"
}

take_source() {
  local folder
  folder=$(build_source "$1")
  server=$folder/bin/postgres
  # Debian's patches move them, and pin pg_config to Debian's own paths.
  headers=$(find "$folder/include" -name postgres.h -printf %h)
}

find_server() {
  local releases
  releases=$(grep -v '^#' "$recipe/releases.tsv")
  if [[ -z $spec ]]; then
    cached "$cache/postgres/distribution" fetch_distribution
    take_source "$cache/postgres/distribution"
  elif grep -qxF -- "$spec" <<<"$releases"; then
    take_release "$spec"
  elif is_source "$spec"; then
    take_source "$spec"
  elif [[ -x $spec/bin/pg_config && -x $spec/bin/postgres ]]; then
    take_installation "$spec"
  else
    fail "'$spec' is no pinned release of PostgreSQL ($(paste -sd' ' <<<"$releases")), no folder" \
      "with its source, and none with bin/postgres and bin/pg_config, as 'make install' leaves one"
  fi
  is_open_to_ordinary_user "$server" ||
    fail "PostgreSQL does not run as root, and the user nobody cannot reach ${server%/*}"
}

# The server's headers include those of the libraries that it was built with.
compile_extension() {
  need clang clang
  explain_failure "planfuzz's extension does not compile with the headers of $("$server" --version)" \
    clang -O2 -w -shared -fPIC -D_GNU_SOURCE -isystem "$headers" -isystem "${server%/bin/*}/include" \
    -idirafter "$recipe/backend" "$recipe"/backend/*.c -o made/planfuzz_backend.so -lm
}

# single_user FOLDER: runs each line of the standard input.
single_user() {
  "${as_ordinary_user[@]}" "$server" --single -D "$1/data" -c exit_on_error=on \
    -c dynamic_library_path="$PWD/made:\$libdir" template1
}

# Only one of the cluster's databases is kept, since each backend starts on a copy.
make_template() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  give_to_ordinary_user "$work"
  explain_failure "initdb fails" env -C "$work" LD_LIBRARY_PATH="${server%/bin/*}/lib" \
    "${as_ordinary_user[@]}" "${server%/*}/initdb" -D data \
    --no-sync --locale=C --encoding=UTF8 --wal-segsize=1 --username=planfuzz_owner
  cat "$recipe/settings.conf" >>"$work/data/postgresql.conf"
  explain_failure "PostgreSQL cannot load planfuzz's extension" single_user "$work" <"$recipe/template.sql"
  explain_failure "PostgreSQL does not describe itself" single_user "$work" \
    <<<"COPY ($(grep -v '^--' "$recipe/facts.sql" | paste -sd' ')) TO '$work/facts'"
  explain_failure "PostgreSQL does not list its edges" single_user "$work" \
    <<<"COPY (SELECT planfuzz.save_places('$work/places')) TO '$work/counted'"
  [[ ! -f $work/places ]] || install -m 644 "$work/places" "$work/counted" made
  printf 'home\t%s\n' "$products" | cat - "$work/facts" >made/facts
  rm -rf "$work"/data/base/!(1)
  tar -C "$work" -cf made/template.tar data
}

make_products() {
  mkdir made
  compile_extension
  (make_template)
  echo "$server" >made/server
  install "$recipe/serve.sh" made/serve
  cp "$recipe/ordinary_user.sh" made
}

make_worker() {
  printf '#!/bin/bash\nPLANFUZZ_KIND=postgres PLANFUZZ_LIBRARY=%q exec %q "$@"\n' \
    "$products/facts" "$here/pipe-worker" >made
  chmod +x made
}

if [[ $spec == --export ]]; then
  export_revision "$@"
  exit
fi
if [[ $spec == --uncounted ]]; then
  list_uncounted "$@"
  exit
fi
for product; do
  [[ $product == @(plain:library|plain:worker|identity|headers|unit|counted|tool:*) ]] ||
    fail "this command needs an engine that is linked with the fuzzer, and PostgreSQL is not"
done
find_server
identity=$(cksum <"$server" | digest)
products=$cache/postgres/engines/$({ echo "$server $identity" && cat "$recipe"/*.* "$recipe"/backend/*; } | digest)
cached "$products" make_products
worker=$products-worker-$(digest <<<"$here")
for product; do
  case $product in
    identity) echo "$identity" ;;
    headers) echo "$headers" ;;
    unit) echo "${server%/bin/*}/unit" ;;
    counted) cat "$products/counted" ;;
    tool:*) clang -print-prog-name="${product#*:}" ;;
    *:worker) cached "$worker" make_worker && echo "$worker" ;;
    *) echo "$products/facts" ;;
  esac
done
