//! Builds the library with Go, into `OUT_DIR`, and tells cargo how to link it.

use std::env;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const SONAME: &str = "libniso.so.0";
/// Go would preempt by signal, and abort a thread whose signal stack Rust has taken away for its exit.
const NO_SIGNALS: &str = "-X runtime.godebugDefault=asyncpreemptoff=1";
const NEEDS_GO: &str = "niso needs Go 1.26 or later to build: https://go.dev/dl";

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
    let out = PathBuf::from(cargo("OUT_DIR"));
    let go = setting("GO").unwrap_or_else(|| "go".into());
    let mut command = Command::new(&go);
    command.current_dir(sources).env("CGO_ENABLED", "1").env("GOWORK", "off");
    command.args(["build", "-trimpath", "-buildvcs=false", "-tags", "libniso"]);
    if cargo("TARGET") != cargo("HOST") && setting("GOARCH").is_none() {
        return Err(format!("to build niso for {}, set GOARCH and CC, or NISO_LIB_DIR", cargo("TARGET")));
    }
    if shared {
        let exports = sources.join("capi/exports.map");
        let flags = format!("-Wl,--version-script={},-soname,{SONAME},-z,nodelete", exports.display());
        command.args(["-buildmode=c-shared", "-ldflags", &format!("{NO_SIGNALS} -extldflags '\"{flags}\"'")]);
        command.arg("-o").arg(out.join(SONAME));
    } else {
        command.args(["-buildmode=c-archive", "-ldflags", NO_SIGNALS, "-o"]).arg(out.join("libniso.a"));
    }
    match command.arg("./capi").status() {
        Ok(status) if status.success() => Ok(out),
        Ok(status) => Err(format!("`{go} build` failed ({status}). It takes a C compiler, and {NEEDS_GO}")),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(format!("`{go}` was not found. {NEEDS_GO}")),
        Err(error) => Err(format!("`{go}` did not start ({error}). {NEEDS_GO}")),
    }
}

fn cargo(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}
