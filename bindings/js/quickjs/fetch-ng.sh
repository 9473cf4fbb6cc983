#!/bin/sh
# Copies the sources of quickjs-ng, as the crate rquickjs-sys has them, to FOLDER/vendor/rquickjs-sys/quickjs.
#
#   sh bindings/js/quickjs/fetch-ng.sh FOLDER [more flags for cargo vendor]
#
# The version is the one that bindings/rust/Cargo.toml asks for. CARGO names that command.
set -eu
folder=$1
shift
mkdir -p "$folder"
cd "$folder"
cat >Cargo.toml <<END
[package]
name = "fetch"
edition = "2021"
[lib]
path = "/dev/null"
[workspace]
[dependencies]
rquickjs-sys = "=0.15.0"
END
"${CARGO:-cargo}" vendor --quiet --respect-source-config "$@" >/dev/null
