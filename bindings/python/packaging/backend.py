"""Builds the wheel, as a PEP 517 backend or as `python backend.py DIRECTORY [TARGET]`. It downloads nothing.

A TARGET is one of the Makefile's. With pip, give it as `--config-settings target=TARGET`.
"""

import base64
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

BINDING = Path(__file__).resolve().parent.parent
ROOT = BINDING.parent.parent
SUMMARY = "The web's messaging layer: ports, broadcast channels and structured values"


class UnsupportedOperation(Exception):
    """Tells a front end that there is no source distribution."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("niso builds from a clone of its whole repository; build a wheel")


class Target(NamedTuple):
    """What `make describe-target` says of the platform."""

    system: str
    machine: str
    library: str
    compiler: str
    origin: str
    module_flags: str


def build_wheel(
    wheel_directory: str, config_settings: dict[str, str] | None = None, metadata_directory: object = None
) -> str:
    name = (config_settings or {}).get("target")
    program = "gmake" if sys.platform.startswith("freebsd") else "make"
    if not shutil.which(os.environ.get("GO", "go")):
        sys.exit("niso needs Go 1.26 or 1.27 to build: https://go.dev/dl")
    _need(program)
    make = [program, "-s", "--no-print-directory", "-C", str(ROOT), f"TARGET={name or ''}"]
    lines = subprocess.run([*make, "describe-target"], check=True, stdout=subprocess.PIPE, text=True).stdout
    target = Target(**dict(line.split("=", 1) for line in lines.splitlines()))
    _check_tools(target)
    subprocess.run([*make, target.library], check=True)
    source, library = BINDING / "src", ROOT / target.library
    files = {
        path.relative_to(source).as_posix(): path.read_bytes()
        for path in sorted(source.rglob("*"))
        if path.suffix in (".py", ".pyi", ".typed")
    }
    binaries = {f"niso/{library.name}": library.read_bytes()}
    if target.system == "windows":  # where only niso.raw works
        files["niso/_exporter.py"] = (BINDING / "packaging/no_exporter.py").read_bytes()
    else:
        binaries["niso/_native.abi3.so"] = _build_extension(target, "native", library)
        binaries["niso/_exporter.abi3.so"] = _build_extension(target, "native/exporter")
    tag = f"cp310-abi3-{_platform_tag(target, *binaries.values())}"
    return _write_wheel(Path(wheel_directory), tag, files | binaries)


def _need(tool: str) -> None:
    if not shutil.which(tool):
        sys.exit(f"niso needs {tool} to build (Debian: build-essential)")


def _check_tools(target: Target) -> None:
    if "musl" in target.machine:
        sys.exit(
            "niso cannot be used from Python on musl, as on Alpine: Python loads an extension with dlopen, and musl "
            "cannot load Go's runtime that way (https://go.dev/issue/54805). Use a system with glibc, such as Debian."
        )
    _need(shlex.split(target.compiler)[0])
    if target.system != "windows" and not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit("niso needs Python's headers to build (Debian: python3-dev)")


def _build_extension(target: Target, folder: str, *libraries: Path) -> bytes:
    flags = ["-O2", "-std=gnu11", "-Wall", "-Wextra", "-shared", "-fPIC", "-fvisibility=hidden", "-pthread"]
    flags += ["-I", str(ROOT / "include"), "-isystem", sysconfig.get_path("include"), f"-Wl,-rpath,{target.origin}"]
    flags += shlex.split(target.module_flags) + shlex.split(os.environ.get("CFLAGS", ""))
    with tempfile.TemporaryDirectory() as directory:
        output = Path(directory, "native.so")
        sources = sorted(BINDING.glob(f"{folder}/*.c"))
        subprocess.run([*shlex.split(target.compiler), *flags, *sources, *libraries, "-o", output], check=True)
        return output.read_bytes()


def _platform_tag(target: Target, *binaries: bytes) -> str:
    processor = target.machine.split("-")[0]
    if target.system == "windows":
        return "win_amd64"
    if target.system == "macos":  # Go runs on none that is older
        return f"macosx_12_0_{processor.replace('aarch64', 'arm64')}"
    if target.system != "linux":  # such a tag names the very release, so only the system itself can say it
        if not sys.platform.startswith(target.system):
            sys.exit(f"a wheel for {target.system} has to be built there")
        return re.sub(r"[-.]", "_", sysconfig.get_platform()).lower()
    # It names the newest glibc that a symbol asks for, so that pip refuses a system that is too old.
    minors = [int(minor) for binary in binaries for minor in re.findall(rb"\0GLIBC_2\.(\d+)", binary)]
    if any(b"GLIBC_ABI_DT_RELR" in binary for binary in binaries):
        minors.append(36)
    return f"manylinux_2_{max(17, *minors)}_{processor}"


def _write_wheel(directory: Path, tag: str, files: dict[str, bytes]) -> str:
    version = json.loads((ROOT / "package.json").read_text())["version"]
    info = f"niso-{version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: niso\nVersion: {version}\nSummary: {SUMMARY}\nRequires-Python: >=3.10\n"
    files[f"{info}/METADATA"] = metadata.encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: niso\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = [f"{path},sha256={_digest(content)},{len(content)}\n" for path, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()

    name = f"niso-{version}-{tag}.whl"
    directory.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(directory / name, "w") as wheel:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)  # with a fixed date, so that equal sources give equal wheels
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return name


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


if __name__ == "__main__":
    print(Path(sys.argv[1], build_wheel(sys.argv[1], {"target": "".join(sys.argv[2:])})))
