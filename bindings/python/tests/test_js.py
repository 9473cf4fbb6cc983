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
