test(() => {}, "passes");
// The Go test gives the engine a small heap, so this aborts its process.
test(() => {
  for (const kept = []; ; ) kept.push(new Array(100_000).fill(0));
}, "never ends");
