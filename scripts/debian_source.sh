#!/bin/bash
# Usage: debian_source.sh PACKAGE DIR
# Unpacks the distribution's source package as DIR. apt gets private lists, so this needs no
# privileges and changes no system file.
set -euo pipefail
shopt -s nullglob

destination=$(realpath -m "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial sources

for list in /etc/apt/*.list /etc/apt/sources.list.d/*.list; do
  sed -n 's/^deb\s/deb-src /p' "$list" >"sources/${list##*/}"
done
for list in /etc/apt/sources.list.d/*.sources; do
  sed 's/^Types:.*/Types: deb-src/' "$list" >"sources/${list##*/}"
done

apt=(apt-get -q -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/sources"
  -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
# A third party's repository may have no sources. That matters only if the download fails.
"${apt[@]}" update || true
"${apt[@]}" source "$1"
mv -T "$1"-*/ "$destination"
