#!/bin/bash
# What scripts/engine.sh is for an engine that is compiled here, this is for one behind a driver.
#
#   engine.sh --kind KIND SRC PRODUCT...
#
# It prints each PRODUCT on a line of its own, or says why not and exits with status 2:
#   plain:library     the engine's survey (survey.h), which is made once and cached
#   plain:worker      a program that is a campaign's worker for it
#   identity          a hash of the driver's command, and of the files that it names
#   command           the command, for sh
#
# recipes/KIND/recipe.sh defines:
#   engine_name       what the driver calls the engine in its greeting
#   find_driver SRC   sets the array $driver to the words of the command, with absolute paths. Or it
#                     sets $driver_line to a line for sh, whose engine may change unseen.
set -euo pipefail
shopt -s inherit_errexit nullglob extglob

here=$(dirname "$(dirname "$(dirname "$(readlink -f "$0")")")")
recipe=$here/recipes/$2
spec=$3
shift 3
engine_name='' driver=() driver_line=''
# shellcheck source=scripts/cache.sh
source "$here/cache.sh"
# shellcheck source=engines/pipe/recipe/recipe.sh
source "$recipe/recipe.sh"

quote() {
  local word
  for word; do printf "'%s' " "${word//\'/\'\\\'\'}"; done
}

# Of the words that are files, or programs on the PATH.
contents_of() {
  local word
  for word; do
    [[ -f $word ]] || word=$(type -P -- "$word") || continue
    cksum <"$word"
  done
}

# nearest_release NUMBER: the pinned SQLite that is closest to it.
nearest_release() {
  awk -F'[.\t]' -v claimed="$1" '
    !/^#/ {
      gap = ($1 * 1000 + $2) * 1000 + $3 - claimed
      if (gap < 0) gap = -gap
      if (!best || gap < least) { least = gap; best = $1 "." $2 "." $3 }
    }
    END { print best }' "$here/recipes/sqlite/releases.tsv"
}

survey() { "$here/pipe-inspect" survey "$command" "$judge" "$engine_name"; }

# make_products [SURVEY]: without one, it makes that too.
make_products() {
  mkdir made
  if (($#)); then cp -- "$1" made/survey; else survey >made/survey; fi
  cat >made/worker <<WORKER
#!/bin/sh
PLANFUZZ_KIND=sqlite PLANFUZZ_LIBRARY=$(quote "$products/survey") exec $(quote "$here/pipe-worker") "\$@"
WORKER
  chmod +x made/worker
}

# Sets $products to a folder with the survey and the worker.
find_products() {
  local key
  judge=$("$here/engine.sh" "$(nearest_release "${greeting%% *}")" plain:library) || exit 2
  key="$identity $command $judge $here $(cksum <"$here/pipe-inspect")"
  if [[ $driver_line ]]; then
    fresh=$(mktemp)
    trap 'rm -f "$fresh"' EXIT
    survey >"$fresh"
    products=$cache/drivers/$({ echo "$key" && cat "$fresh"; } | digest)
    cached "$products" make_products "$fresh"
  else
    products=$cache/drivers/$(digest <<<"$key")
    cached "$products" make_products
  fi
}

for product; do
  [[ $product == @(plain:library|plain:worker|identity|command) ]] ||
    fail "this command needs an engine's source, and cannot work through a driver"
done
find_driver "$spec"
if [[ $driver_line ]]; then
  command="cd $(quote "$PWD")|| exit; $driver_line"
  mapfile -d '' -t driver < <(xargs printf '%s\0' <<<"$driver_line" 2>/dev/null)
else
  command="exec $(quote "${driver[@]}")"
fi
if [[ $* != command ]]; then
  greeting=$("$here/pipe-inspect" greet "$command")
  identity=$({ echo "$greeting ${driver[*]}" && contents_of "${driver[@]}"; } | digest)
  find_products
fi
for product; do
  case $product in
    command) printf '%s\n' "$command" ;;
    identity) echo "$identity" ;;
    *:worker) echo "$products/worker" ;;
    *) echo "$products/survey" ;;
  esac
done
