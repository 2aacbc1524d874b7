FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends protobuf-c-compiler zip
RUN git clone --depth 1 --branch v1.4.1 https://github.com/protobuf-c/protobuf-c $SRC/protobuf-c
# The newest release, as the witness of known bugs.
RUN git clone --depth 1 --branch version-3.54.1 https://github.com/sqlite/sqlite $SRC/witness
# In a SQLite repository that has planfuzz as a submodule, these two lines become
#   COPY . $SRC/sqlite
#   COPY planfuzz $SRC/planfuzz
RUN git clone --depth 1 https://github.com/sqlite/sqlite $SRC/sqlite
COPY . $SRC/planfuzz
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/planfuzz
