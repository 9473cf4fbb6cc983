"""Node is another process, so a message goes there and back as bytes, through niso's JS codec."""

from datetime import datetime, timezone

from support import ROOT, pair, run

import niso


def test_a_dict_with_a_port_arrives_in_js_as_an_object_and_comes_back():
    (a, b), (c, d) = pair(), pair()
    sent = {"id": 1, "data": b"\0", "big": 2**64, "when": datetime(2020, 1, 2, tzinfo=timezone.utc), "tags": {"x"}}
    sent |= {"lookup": {1: None}, "reply": d}
    sent["self"] = sent
    a.post_message(sent, [d])
    outgoing = b.receive_bytes(0)

    answer = run("node", ROOT / "bindings/python/tests/answer.mjs", outgoing.data.hex())

    b.post_bytes(bytes.fromhex(answer), outgoing.ports)
    got = a.receive(0).data
    assert got["request"]["self"] is got["request"]
    assert all(got["request"][key] == sent[key] for key in ("id", "data", "big", "when", "tags", "lookup"))
    assert (got["missing"], got["buffer"], str(got["error"])) == (niso.UNDEFINED, b"hi", "TypeError: no")
    got["request"]["reply"].post_message("the same port")
    assert c.receive(0).data == "the same port"


SHARED_VIEW = """
import { sharedArrayBufferType } from "./bindings/js/src/clone/index.js";
import { cloner, engine, send, toHex } from "./bindings/js/test/clone/support.js";
cloner.register(sharedArrayBufferType(engine, globalThis));
const buffer = new SharedArrayBuffer(16);
process.stdout.write(toHex(send({ buffer, view: new Int32Array(buffer, 4, 2) }).bytes));
"""


def test_a_view_of_shared_memory_from_js_is_a_view_of_the_same_memory():
    (a, b), shared = pair(), niso.SharedBuffer(16)
    a.post_bytes(bytes.fromhex(run("node", "--input-type=module", "-e", SHARED_VIEW, cwd=ROOT)), attachments=[shared])
    got = b.receive(0).data
    got["view"][1] = -1
    assert got["buffer"] == shared and memoryview(shared).cast("i").tolist() == [0, 0, -1, 0]
