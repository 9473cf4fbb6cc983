import { expect, test } from "vitest";
import work from "./work.cjs";

test("it runs on one of niso's threads", () => {
  expect(work.square(3)).toEqual({ square: 9, isOnNiso: true });
});
