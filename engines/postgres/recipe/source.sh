# shellcheck shell=bash
# For engine.sh: builds PostgreSQL's source with assertions and counters, and leaves the source as it is.
#
# Sources of one major version share a tree of objects. A private git repository copies into it the
# files that differ from the last build's, and so make compiles only what those bear on.

cflags=${PLANFUZZ_ENGINE_CFLAGS:--O1}
# The server, and what initdb needs.
PARTS=(backend include timezone backend/snowball backend/utils/mb/conversion_procs interfaces/libpq
  pl/plpgsql bin/initdb)
# The parts of the server whose edges are counted, and the headers that go with them.
COUNTED=(optimizer executor rewrite partitioning)
COUNTED_FILES=("${COUNTED[@]/#/src/backend/}" "${COUNTED[@]/#/src/include/}" src/include/nodes)
# Only code that is not optimised, with a counter in every block, tells which lines have run.
COUNTING_FLAGS='-O0 -gline-tables-only -fsanitize-coverage=inline-8bit-counters,pc-table,no-prune'

is_source() { [[ -f $1/configure && -f $1/src/backend/optimizer/plan/planner.c ]]; }

fetch_distribution() {
  local major
  major=$(apt-cache pkgnames postgresql-server-dev- | sed -nE 's/.*-([0-9]+)$/\1/p' | sort -n | tail -n1)
  say "getting the distribution's PostgreSQL source"
  explain_failure "cannot get the source package postgresql-$major; name a PostgreSQL with --engine postgres:SRC" \
    "${here:?}/debian_source.sh" "postgresql-$major" made
}

# private_git FOLDER ARGUMENT...
private_git() {
  GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_DIR=${cache:?}/postgres/sources.git GIT_WORK_TREE=$1 \
    GIT_INDEX_FILE=$cache/postgres/sources.git/index-$(digest <<<"$1") git -C "$1" -c core.compression=1 "${@:2}"
}

# Prints a hash of the files that the server is made of. What .gitignore names is left out.
tree_of() {
  git init --quiet --bare "$cache/postgres/sources.git"
  private_git "$1" add --all -- configure configure.ac GNUmakefile.in config src ':!src/test' >&2
  private_git "$1" write-tree
}

configure_objects() {
  say "configuring PostgreSQL $2"
  explain_failure "PostgreSQL's configure fails; it needs the packages bison, flex, libicu-dev, pkgconf and perl" \
    env -C "$1" ./configure --prefix=/postgres --enable-cassert --enable-depend --with-icu \
    --without-readline --without-zlib CC=clang CFLAGS="$cflags"
  touch "$1/is_configured"
}

# make_in FOLDER ARGUMENT...
make_in() {
  explain_failure "PostgreSQL does not compile" env -u MAKELEVEL make -s -j"$(nproc)" COPT=-w -C "$@"
}

# Prints the unit (source_rules.c) of the tree that is in the folder.
print_unit() {
  private_git "$1" ls-files -z -- "${COUNTED_FILES[@]}" | grep -z '\.[ch]$' |
    env -C "$1" xargs -0 awk 'FNR == 1 { name = FILENAME; sub(/.*\//, "", name); print "// planfuzz: " name } 1'
}

# compile_tree TREE MAJOR: sets $objects to a folder in which the server has been compiled from it.
compile_tree() {
  local part
  need clang clang && need make make && need bison bison && need flex flex
  objects=$cache/postgres/objects/$2-$(digest <<<"$cflags $COUNTING_FLAGS")
  mkdir -p "$objects"
  private_git "$objects" read-tree --reset -u "$1"
  [[ -f $objects/is_configured ]] || configure_objects "$objects" "$2"
  make_in "$objects/src/backend" generated-headers
  for part in "${COUNTED[@]}"; do
    make_in "$objects/src/backend/$part" COPT="-w $COUNTING_FLAGS"
  done
  cp "${here:?}/libplanfuzz-edges.a" "$objects/edges.a"
  # It may be of another flavour.
  rm -f "$objects/src/backend/postgres"
  make_in "$objects/src/backend" LDFLAGS_EX="$objects/edges.a"
}

# install_tree TREE MAJOR
install_tree() {
  local part objects
  say "compiling PostgreSQL $2 with assertions, which takes minutes the first time"
  compile_tree "$@"
  for part in "${PARTS[@]}"; do
    make_in "$objects/src/$part" install DESTDIR="$PWD" LDFLAGS_EX="$objects/edges.a"
  done
  print_unit "$objects" >postgres/unit
  echo "$1 $2" >postgres/tree
  mv postgres made
}

# install_flavour INSTALLATION FLAVOUR: the same installation, with a server from flavours.mk.
install_flavour() {
  local objects tree major tool=
  read -r tree major <"$1/tree"
  [[ $2 != flip ]] || tool=$(flip_tool)
  lock_sources
  say "compiling PostgreSQL $major ($2 build; kept for later runs)"
  compile_tree "$tree" "$major"
  # Make cannot take a path with spaces.
  ln -sfn "${recipe:?}" "$objects/recipe"
  ln -sfn "$recipe/backend" "$objects/src/include/valgrind"
  [[ -z $tool ]] || ln -sfn "$tool" "$objects/add_flips"
  rm "$objects/src/backend/postgres"
  make_in "$objects/src/backend" -f Makefile -f ../../recipe/flavours.mk "$2" COUNTED="${COUNTED[*]}" \
    RECIPE=../../recipe ADD_FLIPS=../../add_flips
  mkdir -p made/bin
  ln -s "$1"/!(bin) made
  mv "$objects/src/backend/postgres" made/bin
  [[ -z $tool ]] || mv "$objects/src/backend/sites" made
}

lock_sources() {
  mkdir -p "$cache/postgres"
  exec 8>"$cache/postgres/sources.lock"
  flock 8
}

# list_uncounted SOURCE BASE-SOURCE
list_uncounted() {
  local source folder trees=()
  lock_sources
  for source; do
    folder=$(realpath -- "${source:-$cache/postgres/distribution}")
    trees+=("$(tree_of "$folder")")
  done
  echo path
  private_git "$folder" diff-tree -r --name-only "${trees[@]}" -- src/{backend,include,common,port} \
    "${COUNTED_FILES[@]/#/:!}" | { grep -E '\.([chyl]|dat|sql)$' || true; }
}

# Prints the folder into which the source has been installed.
build_source() (
  local folder major tree
  need git git
  folder=$(realpath -- "$1")
  major=$(sed -nE "s/^PACKAGE_VERSION='([0-9]+).*/\\1/p" "$folder/configure")
  require_supported "$major"
  lock_sources
  tree=$(tree_of "$folder")
  folder=$cache/postgres/builds/$(digest <<<"$tree $cflags $COUNTING_FLAGS $(declare -f install_tree)")
  cached "$folder" install_tree "$tree" "$major"
  echo "$folder"
)
