// What scripts.c expects of a file of tests. It touches none of niso's globals, so each test starts with them unloaded.

const tests = [];
let finished = false;
let outcome = "the loop ended first";
let onUncaught = (error) => finish(`uncaught: ${error}\n${error?.stack}`);

function finish(how) {
  if (!finished) outcome = how;
  finished = true;
}

const test = (name, body) => tests.push({ name, body });

function startTest() {
  if (testIndex >= tests.length) return false;
  (async () => tests[testIndex].body())().then(() => finish("ok"), (error) => finish(`${error}\n${error?.stack}`));
  return true;
}

const endTest = () => console.log(JSON.stringify({ name: tests[testIndex].name, outcome }));

function equal(actual, expected) {
  const [is, should] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (is !== should) throw new Error(`expected ${should}, but got ${is}`);
}

const isStackOverflow = (message) => ["stack overflow", "Maximum call stack size exceeded"].includes(message);

function next(target, type = "message") {
  target.start?.();
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}

/** Resolves to what the next runs fail with. */
function uncaught(count = 1) {
  const errors = [];
  return new Promise((resolve) => (onUncaught = (error) => void (errors.push(error) === count && resolve(errors))));
}

const evalScript = (source) => (0, eval)(source);
