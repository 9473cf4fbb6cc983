import assert from "node:assert/strict";
import { test } from "node:test";
import { resolveURL } from "../src/location.js";

test("a URL resolves as the URL class has it", () => {
  const relative = ["g", "./g", "g/", "/g", "//h/g", "?y", "g?y#s", "#s", "", ".", "..", "../g", "../..", "../../../g", "/./g", "g.", "..g", "g/../h", "ftp://x/y"];
  for (const base of ["http://a/b/c/d;p?q", "http://a:1/", "file:///b/c.js"]) {
    for (const url of relative) assert.equal(resolveURL(url, base), new URL(url, base).href, `${url} against ${base}`);
  }
});

test("a path stays a path", () => {
  const cases = [["b.js", "a.js", "b.js"], ["../b.js", "x/a.js", "b.js"], ["../../b.js", "x/a.js", "../b.js"], ["./b.js", "/x/a.js", "/x/b.js"], ["/b.js", "x/a.js", "/b.js"]];
  for (const [url, base, resolved] of cases) assert.equal(resolveURL(url, base), resolved);
});
