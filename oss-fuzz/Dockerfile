# Copyright 2026 The planfuzz authors
# As OSS-Fuzz asks, this file is also under the Apache License, Version 2.0:
# http://www.apache.org/licenses/LICENSE-2.0

FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends protobuf-c-compiler zip
RUN git clone --depth 1 https://github.com/sqlite/sqlite $SRC/sqlite
# The newest release, as the witness of known bugs.
RUN git clone --depth 1 --branch version-3.54.1 https://github.com/sqlite/sqlite $SRC/witness
# The runtime of the same release as the code generator above.
RUN git clone --depth 1 --branch v1.4.1 https://github.com/protobuf-c/protobuf-c $SRC/protobuf-c
# A checkout of planfuzz, placed beside this file.
COPY planfuzz $SRC/planfuzz
COPY build.sh $SRC/
WORKDIR $SRC/planfuzz
