#!/bin/bash
exec "$SRC/planfuzz/oss-fuzz/build.sh"
