#!/bin/bash
# What scripts/engine.sh is for an engine that is compiled here, this is for PostgreSQL.
#
#   engine.sh --kind postgres [--at FOLDER] SRC PRODUCT...
#   engine.sh --kind postgres --export CHECKOUT REVISION
#   engine.sh --kind postgres --uncounted SOURCE BASE-SOURCE
#
# SRC is a pinned release, a folder with PostgreSQL's source or with an installation of it, or ""
# for the distribution's source. It prints each PRODUCT on a line of its own, or says why not and
# exits with status 2:
#   plain:library   the engine's facts. Their folder has the extension, the template of a data
#                   folder and a script that serves it
#   plain:worker    a program that is a campaign's worker for it
#   source          the folder of its installation. With that after --at, SRC is not read again
#   identity        a hash of the server
#   headers         the folder of the server's headers
#   unit            of a source: the files whose lines are counted, in one
#   counted         of a source: the program that has their code
#   address:library, address:worker, flip:library, flip:sites
#                   of a source: as in scripts/engine.sh, for those files alone
#   tool:NAME       the path of the compiler's llvm-dwarfdump or the like
# The last form prints a heading, and then the server's other files in which the two differ.
set -euo pipefail
shopt -s inherit_errexit nullglob extglob

recipe=$(dirname "$(readlink -f "$0")")
here=$(dirname "$(dirname "$recipe")")
clang=clang
installation=
shift 2
[[ $1 != --at ]] || { installation=$2 && shift 2; }
spec=$1
shift
# shellcheck source=scripts/cache.sh
source "$here/cache.sh"
# shellcheck source=scripts/llvm_tools.sh
source "$here/llvm_tools.sh"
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

# take_installation FOLDER: sets $installation, $server and $headers.
take_installation() {
  installation=$(realpath -- "$1")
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

take_build() {
  server=$installation/bin/postgres
  # Debian's patches move them, and pin pg_config to Debian's own paths.
  headers=$(find "$installation/include" -name postgres.h -printf %h)
}

take_source() {
  installation=$(build_source "$1")
  take_build
}

find_server() {
  local releases
  releases=$(grep -v '^#' "$recipe/releases.tsv")
  if [[ $installation == "$cache"/postgres/builds/* ]]; then
    take_build
  elif [[ $installation ]]; then
    take_installation "$installation"
  elif [[ -z $spec ]]; then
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
# compile_extension FLAG...
compile_extension() {
  need clang clang
  explain_failure "planfuzz's extension does not compile with the headers in $headers" \
    clang -O2 -w -shared -fPIC -D_GNU_SOURCE -isystem "$headers" -isystem "${server%/bin/*}/include" \
    -idirafter "$recipe/backend" "$recipe"/backend/*.c -o made/planfuzz_backend.so -lm "$@"
}

# A sanitizer's runtime prints the stack of a backend that dies. Only the sanitized server has one.
compile_extension_with_runtime() {
  local runtime
  runtime=$(clang -print-file-name="libclang_rt.ubsan_standalone-$(uname -m).so")
  [[ -f $runtime ]] || runtime=$(clang -print-file-name=libclang_rt.ubsan_standalone.so)
  compile_extension -Wl,--no-as-needed "$runtime" "-Wl,-rpath,${runtime%/*}"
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

add_launcher() {
  echo "$server" >made/server
  install "$recipe/serve.sh" made/serve
  cp "$recipe/ordinary_user.sh" made
}

make_products() {
  mkdir made
  compile_extension_with_runtime
  (make_template)
  add_launcher
}

# make_flavour FLAVOUR INSTALLATION
make_flavour() {
  local server=$2/bin/postgres
  mkdir made
  if [[ $1 == address ]]; then
    compile_extension
    touch made/is_sanitized
  else
    cp "$products/planfuzz_backend.so" made
    cp "$2/sites" made
  fi
  ln "$products/template.tar" made
  { printf 'home\t%s\n' "$products-$1" && tail -n+2 "$products/facts"; } >made/facts
  add_launcher
}

# Prints the folder of that flavour's products.
folder_of() {
  local built
  [[ $1 != plain ]] || { echo "$products" && return; }
  [[ -f $installation/tree ]] || fail "this command needs PostgreSQL's source, and $spec is already compiled"
  built=$installation-$1-$(cat "$recipe/flavours.mk" "$here/add_flips.c" | digest)
  cached "$built" install_flavour "$installation" "$1"
  cached "$products-$1" make_flavour "$1" "$built"
  echo "$products-$1"
}

# make_worker FOLDER
make_worker() {
  printf '#!/bin/bash\nPLANFUZZ_KIND=postgres PLANFUZZ_LIBRARY=%q exec %q "$@"\n' \
    "$1/facts" "$here/pipe-worker" >made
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
  [[ $product == @(@(plain|address):@(library|worker)|flip:@(library|sites)|source|identity|headers|unit|counted|tool:*) ]] ||
    fail "this command needs an engine that is linked with the fuzzer, and PostgreSQL is not"
done
find_server
identity=$(cksum <"$server" | digest)
products=$cache/postgres/engines/$({ echo "$server $identity" && cat "$recipe"/*.* "$recipe"/backend/*; } | digest)
cached "$products" make_products
for product; do
  [[ $product != @(plain|address|flip):* ]] || folder=$(folder_of "${product%:*}")
  case $product in
    source) echo "$installation" ;;
    identity) echo "$identity" ;;
    headers) echo "$headers" ;;
    unit) echo "$installation/unit" ;;
    counted) cat "$products/counted" ;;
    tool:*) llvm_tool "${product#*:}" ;;
    *:sites) echo "$folder/sites" ;;
    *:library) echo "$folder/facts" ;;
    *:worker)
      worker=$folder-worker-$(digest <<<"$here")
      cached "$worker" make_worker "$folder"
      echo "$worker"
      ;;
  esac
done
