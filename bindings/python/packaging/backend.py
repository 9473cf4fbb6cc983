"""Builds the wheel, as a PEP 517 backend or as `python backend.py DIRECTORY`. It downloads nothing."""

import base64
import hashlib
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

BINDING = Path(__file__).resolve().parent.parent
ROOT = BINDING.parent.parent
LIBRARY = "build/lib/libniso.so.0"
SUMMARY = "The web's messaging layer: ports, broadcast channels and structured values"


class UnsupportedOperation(Exception):
    """Tells a front end that there is no source distribution."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("niso builds from a clone of its whole repository; build a wheel")


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    compiler = shlex.split(os.environ.get("CC", "cc"))
    _check_tools(compiler[0])
    subprocess.run(["make", "-s", "-C", ROOT, LIBRARY], check=True)
    source = BINDING / "src"
    files = {
        str(path.relative_to(source)): path.read_bytes()
        for path in sorted(source.rglob("*"))
        if path.suffix in (".py", ".pyi", ".typed")
    }
    binaries = {
        "niso/libniso.so.0": (ROOT / LIBRARY).read_bytes(),
        "niso/_native.abi3.so": _build_extension(compiler, "native", ROOT / LIBRARY),
        "niso/_exporter.abi3.so": _build_extension(compiler, "native/exporter"),
    }
    tag = f"cp310-abi3-{_platform_tag(*binaries.values())}"
    return _write_wheel(Path(wheel_directory), tag, files | binaries)


def _check_tools(compiler: str) -> None:
    if sys.platform != "linux" or platform.libc_ver()[0] != "glibc":
        sys.exit("niso does not support this system yet: it needs Linux with glibc")
    if not shutil.which(os.environ.get("GO", "go")):
        sys.exit("niso needs Go 1.26 or 1.27 to build: https://go.dev/dl")
    for tool in ("make", compiler):
        if not shutil.which(tool):
            sys.exit(f"niso needs {tool} to build (Debian: build-essential)")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit("niso needs Python's headers to build (Debian: python3-dev)")


def _build_extension(compiler: list[str], folder: str, *libraries: Path) -> bytes:
    flags = ["-O2", "-std=gnu11", "-Wall", "-Wextra", "-shared", "-fPIC", "-fvisibility=hidden", "-pthread"]
    flags += ["-I", str(ROOT / "include"), "-isystem", sysconfig.get_path("include"), "-Wl,-rpath,$ORIGIN"]
    flags += shlex.split(os.environ.get("CFLAGS", ""))
    with tempfile.TemporaryDirectory() as directory:
        output = Path(directory, "native.so")
        sources = sorted(BINDING.glob(f"{folder}/*.c"))
        subprocess.run([*compiler, *flags, *sources, *libraries, "-o", output], check=True)
        return output.read_bytes()


def _platform_tag(*binaries: bytes) -> str:
    """Names the newest glibc that a symbol asks for, so that pip refuses a system that is too old."""
    minors = [int(minor) for binary in binaries for minor in re.findall(rb"\0GLIBC_2\.(\d+)", binary)]
    if any(b"GLIBC_ABI_DT_RELR" in binary for binary in binaries):
        minors.append(36)
    return f"manylinux_2_{max(17, *minors)}_{platform.machine()}"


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
    print(Path(sys.argv[1], build_wheel(sys.argv[1])))
