# shellcheck shell=bash
# A cache of files and folders that concurrent runs can share, for engine.sh and the recipes.
set -euo pipefail

cache=$(realpath -m "${XDG_CACHE_HOME:-${HOME:?}/.cache}/planfuzz")

say() { printf 'planfuzz: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 2
}

need() { command -v "$1" >/dev/null || fail "$1 is missing: install the package $2"; }

digest() { sha256sum | cut -c1-16; }

# explain_failure MESSAGE COMMAND...: runs the command quietly, but shows its errors if it fails.
explain_failure() {
  local message=$1 output
  shift
  output=$("$@" 2>&1) && return
  { grep -m10 -iE 'error|undefined|^E: ' <<<"$output" || tail -n10 <<<"$output"; } >&2
  fail "$message"
}

# checksums PATH: of the files that are listed on standard input, by their names in PATH's folder.
checksums() { (cd "${1%/*}" && xargs -r -d'\n' cksum --) 2>/dev/null; }

# A crash, a full disk or a cache that was restored in part can leave a file cut short.
is_made() {
  [[ -s $1.sums ]] && cut -d' ' -f3- "$1.sums" | checksums "$1" | cmp -s - "$1.sums"
}

# cached PATH FUNCTION ARGUMENT...: makes sure of PATH. If it is missing or damaged, FUNCTION runs
# in an empty folder and leaves it there as "made".
cached() {
  local path=$1
  shift
  is_made "$path" && return
  { mkdir -p "${path%/*}" && touch "$path.lock"; } 2>/dev/null ||
    fail "cannot write to the cache $cache; set XDG_CACHE_HOME to another folder"
  (
    flock 9
    is_made "$path" && exit
    rm -rf "$path" "$path.draft"
    mkdir "$path.draft"
    trap 'rm -rf "$path.draft"' EXIT
    cd "$path.draft"
    "$@"
    mv made "$path"
    (cd "${path%/*}" && find "${path##*/}" -type f) | checksums "$path" >sums
    mv sums "$path.sums"
  ) 9>"$path.lock"
}

# A private index keeps the checkout's own as it is, and a split one would leave a part beside that.
# git archive would obey export-ignore.
export_tree() {
  GIT_INDEX_FILE=$PWD/index git -C "$1" -c core.splitIndex=false read-tree "$2"
  GIT_INDEX_FILE=$PWD/index git -C "$(git -C "$1" rev-parse --show-toplevel)" \
    checkout-index --all --ignore-skip-worktree-bits --prefix="$PWD/made/"
}

# Opening another checkout would be noted in the repository.
export_check_in() {
  explain_failure "Fossil cannot export $2" \
    env -C "$1" fossil tarball "$2" "$PWD/made.tar.gz" --name made
  tar -xf made.tar.gz
}

# export_revision CHECKOUT HASH: prints a folder that holds that commit of git or of Fossil.
export_revision() {
  local folder top tree
  folder=$(realpath -- "$1")
  top=$folder
  until [[ -z $top || -f $top/.fslckout || -f $top/_FOSSIL_ ]]; do top=${top%/*}; done
  if tree=$(git -C "$1" rev-parse --quiet --verify --end-of-options "$2:./" 2>/dev/null); then
    cached "$cache/revisions/$tree" export_tree "$folder" "$tree"
  elif [[ $top ]] && ! git -C "$1" cat-file -e "$2" 2>/dev/null; then
    cached "$cache/revisions/fossil-$2" export_check_in "$top" "$2"
    tree=fossil-$2${folder#"$top"}
  fi
  [[ $tree && -d $cache/revisions/$tree ]] || fail "the revision $2 does not hold $1"
  echo "$cache/revisions/$tree"
}
