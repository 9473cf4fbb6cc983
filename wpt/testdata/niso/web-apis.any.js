// META: title=The web APIs that the page host supplies

test(() => {
  assert_array_equals(new TextEncoder().encode("é\ud800"), [0xc3, 0xa9, 0xef, 0xbf, 0xbd]);
  assert_equals(new TextDecoder().decode(Uint8Array.of(0, 0xef, 0xbb, 0xbf, 0xc3, 0xa9, 0xff).subarray(1)), "é\ufffd");
}, "UTF-8");

test(() => {
  for (const [text, digits] of [["", ""], ["\xff", "/w=="], ["ab", "YWI="], ["abc", "YWJj"]]) {
    assert_equals(btoa(text), digits);
    assert_equals(atob(digits), text);
  }
}, "base64");

promise_test(async () => {
  const file = new File(["a", Uint8Array.of(98), new Blob(["c"])], "name", { type: "text/plain", lastModified: 5 });
  const copy = structuredClone(file);
  assert_not_equals(copy, file);
  assert_array_equals([copy.name, copy.type, copy.lastModified, await copy.text()], ["name", "text/plain", 5, "abc"]);
}, "a File is cloned");
