// The vectors that every codec shares, through real ports. What is read is checked by writing it again.

class Point {
  constructor(x, y) {
    Object.assign(this, { x, y });
  }
}

function hexOf(value, ports) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(value, ports);
  return Array.from(new Uint8Array(bytesAt(port2)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

test("the shared vectors", async () => {
  module().registerType({ name: "Point", is: (object) => object instanceof Point, serialize: ({ x, y }) => [x, y], deserialize: ([x, y]) => new Point(x, y) });
  const withStack = (error, value) => Object.defineProperty(error, "stack", { value });
  const vectors = JSON.parse(readText("../../../../testdata/clone-vectors.json"));
  equal(vectors.length > 0, true);
  for (const { name, js, hex, readOnly } of vectors) {
    const ports = [new MessageChannel().port1, new MessageChannel().port1];
    const written = hexOf(new Function("Point", "ports", "withStack", `return ${js}`)(Point, ports, withStack), ports);
    if (!readOnly) equal([name, written], [name, hex]);
    const read = await next(portWith(Uint8Array.from(hex.replaceAll(" ", "").match(/../g), (pair) => parseInt(pair, 16)).buffer, 2));
    equal([name, hexOf(read.data, read.ports)], [name, written]);
  }
});
