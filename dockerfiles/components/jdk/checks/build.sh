#!/bin/bash
# build.sh FOLDER: compiles both sides of the round trip.
set -eu
here=$(dirname "$0")
mkdir -p "$1"
javac -h "$1" -d "$1" "$here/RoundTrip.java"
gcc -shared -fPIC -I"$JAVA_HOME/include" -I"$JAVA_HOME/include/linux" "$here/round_trip.c" -o "$1/libround_trip.so"
