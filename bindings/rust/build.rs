//! Builds the library with Go, into `OUT_DIR`, and tells cargo how to link it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const SONAME: &str = "libniso.so.0";
const NEEDS: &str = "niso needs a C compiler, ar, ld, objcopy and Go 1.26 or 1.27 to build: https://go.dev/dl";
/// The status with which a shell ends when a program is missing.
const COMMAND_NOT_FOUND: i32 = 127;

fn main() -> ExitCode {
    match link() {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("error: {reason}");
            ExitCode::FAILURE
        }
    }
}

fn link() -> Result<(), String> {
    if cargo("CARGO_CFG_TARGET_OS") != "linux" || cargo("CARGO_CFG_TARGET_ENV") != "gnu" {
        return Err(format!("niso does not support {} yet: it needs Linux with glibc", cargo("TARGET")));
    }
    let shared = env::var_os("CARGO_FEATURE_SHARED").is_some();
    let sources = sources();
    println!("cargo::rustc-check-cfg=cfg(niso_checkout)");
    if sources.join("docs/rust.md").exists() {
        println!("cargo::rustc-cfg=niso_checkout");
    }

    let directory = match setting("NISO_LIB_DIR") {
        Some(built) => {
            println!("cargo::rerun-if-changed={built}/{}", if shared { SONAME } else { "libniso.a" });
            PathBuf::from(built)
        }
        None => build(&sources, shared)?,
    };
    if env::var_os("CARGO_FEATURE_RQUICKJS").is_some() {
        println!("cargo::rustc-link-search=native={}", build_quickjs_host(&sources)?.display());
        println!("cargo::rustc-link-lib=static=niso-quickjs");
    }
    println!("cargo::rustc-link-search=native={}", directory.display());
    println!("cargo::rustc-link-lib={}", if shared { "dylib:+verbatim=libniso.so.0" } else { "static=niso" });
    println!("cargo::metadata=lib_dir={}", directory.display());
    if shared {
        // This reaches only the crate's own tests and examples.
        println!("cargo::rustc-link-arg=-Wl,-rpath,{}", directory.display());
    }
    Ok(())
}

/// The crate file carries the library's sources; in a checkout they are at the root.
fn sources() -> PathBuf {
    let package = PathBuf::from(cargo("CARGO_MANIFEST_DIR"));
    let packed = package.join("library");
    if packed.exists() { packed } else { package.join("../..") }
}

fn build(sources: &Path, shared: bool) -> Result<PathBuf, String> {
    for path in ["go.mod", "capi", "core", "include"] {
        println!("cargo::rerun-if-changed={}", sources.join(path).display());
    }
    if cargo("TARGET") != cargo("HOST") && setting("GOARCH").is_none() {
        return Err(format!("to build niso for {}, set GOARCH and CC, or NISO_LIB_DIR", cargo("TARGET")));
    }
    let out = PathBuf::from(cargo("OUT_DIR"));
    let (kind, file) = if shared { ("shared", SONAME) } else { ("static", "libniso.a") };
    run(script(sources, "capi/build.sh").arg(kind).arg(out.join(file)))?;
    Ok(out)
}

/// Compiles niso's host for the engine that rquickjs has, whose sources cargo has fetched by now.
fn build_quickjs_host(sources: &Path) -> Result<PathBuf, String> {
    for path in ["bundle", "embedded", "glue", "quickjs", "src"] {
        println!("cargo::rerun-if-changed={}", sources.join("bindings/js").join(path).display());
    }
    let out = PathBuf::from(cargo("OUT_DIR")).join("quickjs");
    run(script(sources, "bindings/js/quickjs/fetch-ng.sh").arg(&out).arg("--offline"))?;
    let engine = out.join("vendor/rquickjs-sys/quickjs");
    let mut build = script(sources, "bindings/js/quickjs/build.sh");
    build.arg(out.join("libniso-quickjs.a")).arg(&engine).args(["-D_GNU_SOURCE", "-w"]);
    run(build.args(["quickjs.c", "dtoa.c", "libregexp.c", "libunicode.c"].map(|file| engine.join(file))).arg("-lm"))?;
    Ok(out)
}

fn script(sources: &Path, path: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.arg(sources.join(path)).env("GO", setting("GO").unwrap_or_else(|| "go".into()));
    command
}

fn run(command: &mut Command) -> Result<(), String> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) if status.code() == Some(COMMAND_NOT_FOUND) => Err(format!("a tool was not found. {NEEDS}")),
        Ok(status) => Err(format!("building the library failed ({status}). {NEEDS}")),
        Err(error) => Err(format!("/bin/sh did not start ({error})")),
    }
}

fn cargo(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}
