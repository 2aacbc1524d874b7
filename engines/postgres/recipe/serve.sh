#!/bin/sh
# Starts a backend on a copy of the template, in the private TMPDIR that planfuzz has made for it.
# engine.sh puts this beside the template, with the path of the server in the file "server".
set -eu

home=${0%/*}
read -r server <"$home/server"
# shellcheck source=engines/postgres/recipe/ordinary_user.sh
. "$home/ordinary_user.sh"
give_to_ordinary_user "$TMPDIR"
cd "$TMPDIR"
# shellcheck disable=SC2086 # It is a list of words.
$AS_ORDINARY_USER tar -xf "$home/template.tar"
# A statement that asks for more memory than this fails, and is over its budget.
# shellcheck disable=SC2086
exec $AS_ORDINARY_USER prlimit --data=4000000000 "$server" --single -D data \
  -c dynamic_library_path="$home:\$libdir" template1 >/dev/null
