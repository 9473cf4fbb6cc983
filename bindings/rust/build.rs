//! Builds the library with Go, into `OUT_DIR`, and tells cargo how to link it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const NEEDS: &str =
    "niso needs a C compiler for the target, ar, ld, objcopy and Go 1.26 or 1.27 to build: https://go.dev/dl";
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
    let system = cargo("CARGO_CFG_TARGET_OS");
    // The file that a program loads, and the one that it links to get that.
    let (loaded, linked) = match system.as_str() {
        "linux" | "freebsd" => ("libniso.so.0", "libniso.so.0"),
        "macos" => ("libniso.0.dylib", "libniso.0.dylib"),
        "windows" => ("niso.dll", "libniso.dll.a"),
        _ => return Err(format!("Go cannot make niso's C library for {}", cargo("TARGET"))),
    };
    // Microsoft's linker lacks the libraries of MinGW that the archive needs.
    let shared = env::var_os("CARGO_FEATURE_SHARED").is_some() || cargo("CARGO_CFG_TARGET_ENV") == "msvc";
    let (kind, file) = if shared { ("shared", loaded) } else { ("static", "libniso.a") };
    let sources = sources();
    println!("cargo::rustc-check-cfg=cfg(niso_checkout)");
    if sources.join("docs/rust.md").exists() {
        println!("cargo::rustc-cfg=niso_checkout");
    }

    let directory = match setting("NISO_LIB_DIR") {
        Some(built) => {
            println!("cargo::rerun-if-changed={built}/{file}");
            PathBuf::from(built)
        }
        None => build(&sources, kind, file)?,
    };
    if env::var_os("CARGO_FEATURE_RQUICKJS").is_some() {
        if system == "windows" {
            return Err("the feature rquickjs needs a Unix system".into());
        }
        println!("cargo::rustc-link-search=native={}", build_quickjs_host(&sources)?.display());
        println!("cargo::rustc-link-lib=static=niso-quickjs");
    }
    println!("cargo::rustc-link-search=native={}", directory.display());
    if shared {
        println!("cargo::rustc-link-lib=dylib:+verbatim={linked}");
    } else {
        println!("cargo::rustc-link-lib=static=niso");
    }
    println!("cargo::metadata=lib_dir={}", directory.display());
    if system == "windows" && !shared {
        println!("cargo::rustc-link-lib=synchronization");
    } else if system != "windows" && shared {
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

fn build(sources: &Path, kind: &str, file: &str) -> Result<PathBuf, String> {
    for path in ["go.mod", "capi", "core", "include"] {
        println!("cargo::rerun-if-changed={}", sources.join(path).display());
    }
    let out = PathBuf::from(cargo("OUT_DIR"));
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
    let mut command = Command::new(if cfg!(windows) { "sh" } else { "/bin/sh" });
    command.arg(sources.join(path)).env("GO", setting("GO").unwrap_or_else(|| "go".into())).env("CC", compiler());
    command
}

/// The C compiler for the target, which Go then builds for too. The variables are those that the crate `cc` reads, and the
/// names of cross compilers are Debian's.
fn compiler() -> String {
    let (target, processor) = (cargo("TARGET"), cargo("CARGO_CFG_TARGET_ARCH"));
    let chosen = setting(&format!("CC_{}", target.replace('-', "_"))).or_else(|| setting("CC"));
    chosen.unwrap_or_else(|| match cargo("CARGO_CFG_TARGET_OS").as_str() {
        "windows" => format!("{processor}-w64-mingw32-gcc"),
        _ if target == cargo("HOST") => "cc".into(),
        "macos" if cfg!(target_os = "macos") => format!("cc -arch {}", processor.replace("aarch64", "arm64")),
        _ => format!("{}-gcc", target.replace("-unknown", "")),
    })
}

fn run(command: &mut Command) -> Result<(), String> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) if status.code() == Some(COMMAND_NOT_FOUND) => Err(format!("a tool was not found. {NEEDS}")),
        Ok(status) => Err(format!("building the library failed ({status}). {NEEDS}")),
        Err(error) => Err(format!("the shell did not start ({error})")),
    }
}

fn cargo(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}
