# shellcheck shell=sh disable=SC2034 # The variable is for the scripts that include this.
# PostgreSQL refuses to run as root, so under root it runs as nobody.

if [ "$(id -u)" = 0 ]; then
  AS_ORDINARY_USER='setpriv --reuid=65534 --regid=65534 --clear-groups'
  give_to_ordinary_user() { chown 65534:65534 "$1"; }
else
  AS_ORDINARY_USER=
  give_to_ordinary_user() { :; }
fi
