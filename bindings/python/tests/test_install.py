"""Each way of installing, into an empty environment outside the checkout."""

import os
import shutil
import subprocess
import sys
import venv

import pytest
from support import ROOT, run

ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "LD_LIBRARY_PATH", "GO")}


@pytest.fixture
def python(tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    return tmp_path / "venv/bin/python"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """A repository of the working tree, so that changes are tested before they are committed."""
    clone = tmp_path_factory.mktemp("clone")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *command, cwd=clone)
    return f"git+file://{clone}#subdirectory=bindings/python"


def pip_install(python, source):
    return [sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-cache-dir", source]


def check_exchange(python, environment):
    script = shutil.copy(ROOT / "examples/python/worker.py", python.parent.parent)
    assert run(python, script, env=environment, cwd="/") == "ports 5\ncarry 5\nports 5\n"
    maps = run(python, "-c", "import niso; niso.MessageChannel(); print(open('/proc/self/maps').read())", env=environment)
    (package,) = python.parent.parent.glob("lib/*/site-packages/niso")
    assert str(package / "libniso.so.0") in maps
    assert (package / "py.typed").exists()


def test_the_wheel_needs_no_compiler(python):
    (wheel,) = ROOT.glob("build/python/niso-*.whl")
    bare = ENVIRONMENT | {"PATH": str(python.parent)}
    run(*pip_install(python, wheel), env=bare)
    check_exchange(python, bare)


def test_a_git_url_builds(python, url):
    run(*pip_install(python, url), env=ENVIRONMENT)
    check_exchange(python, ENVIRONMENT)


def test_a_git_url_says_that_go_is_missing(python, url):
    for tool in ("git", "sh", "sed", "uname", "basename"):
        (python.parent / tool).symlink_to(shutil.which(tool))
    without_go = ENVIRONMENT | {"PATH": str(python.parent)}
    done = subprocess.run(pip_install(python, url), env=without_go, capture_output=True, text=True)
    assert done.returncode != 0
    assert "niso needs Go 1.26 or 1.27 to build" in done.stdout + done.stderr
