import os
import uuid

import pytest
from support import WATCHDOG, run_python

import niso


@pytest.fixture
def group():
    name = str(uuid.uuid4())
    niso.join_group(name)
    yield {**os.environ, "NISO_GROUP": name}
    niso.join_group("")


def test_a_process_that_posts_and_exits_is_heard(group):
    with niso.BroadcastChannel("news") as channel:
        run_python("import niso; niso.BroadcastChannel('news').post_message({'from': 'child'})", env=group)
        assert channel.receive(WATCHDOG).data == {"from": "child"}


def test_a_name_is_a_str():
    with pytest.raises(TypeError, match="must be a str, not bytes"):
        niso.join_group(b"app")


FLOODS = """
import niso
for _ in range(2):
    niso.BroadcastChannel("news").post_message("x" * 20000)
niso.BroadcastChannel("control").post_message("done")
"""

FALLS_BEHIND = f"""
import subprocess, sys, niso
niso.set_queue_limit(100)
news, control = niso.BroadcastChannel("news"), niso.BroadcastChannel("control")
subprocess.run([sys.executable, "-c", {FLOODS!r}], check=True)
control.receive()
print(len(news.receive().data))
"""

WAYS = {
    "receive": "news.receive()",
    "bytes": "news.receive_bytes()",
    "async": "import asyncio; asyncio.run(news.receive_async())",
    "listener": "got = []; news.onmessageerror = got.append; niso.run_once(); raise got[0].data",
}


@pytest.mark.parametrize("way", WAYS)
def test_a_gap_is_a_message_error_that_says_why(group, way):
    program = f"{FALLS_BEHIND}try:\n    {WAYS[way]}\nexcept niso.MessageError as error:\n    print(error)"
    assert run_python(program, env=group).splitlines() == [
        "20000",
        "broadcasts are missing, since this channel's queue was full and nothing was taken from it",
    ]
