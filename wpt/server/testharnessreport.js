/* global setup, add_test_state_callback, add_result_callback, add_completion_callback */

// Hands testharness.js's results to the page host. Only the top-level page has a reporter.
(() => {
  const reporter = globalThis[Symbol.for("wpt.reporter")];
  setup({ output: false, timeout_multiplier: reporter?.timeoutMultiplier ?? 1 });
  if (!reporter) return;

  const subtestStatuses = ["PASS", "FAIL", "TIMEOUT", "NOTRUN", "PRECONDITION_FAILED"];
  const harnessStatuses = ["OK", "ERROR", "TIMEOUT", "PRECONDITION_FAILED"];
  const text = (message) => (message === null || message === undefined ? null : String(message));
  const describe = (test) => ({
    name: String(test.name),
    status: subtestStatuses[test.status],
    message: text(test.message),
  });

  // Each change is sent at once, so that a hang or a crash loses no result.
  add_test_state_callback((test) => reporter.progress(describe(test)));
  add_result_callback((test) => reporter.progress(describe(test)));
  add_completion_callback((tests, harness) =>
    reporter.finish({
      status: harnessStatuses[harness.status],
      message: text(harness.message),
      subtests: tests.map(describe),
    }),
  );
})();
