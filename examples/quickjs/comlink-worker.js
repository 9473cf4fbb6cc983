import * as Comlink from "../../node_modules/comlink/dist/esm/comlink.mjs";

Comlink.expose({
  async countTo(last, onStep) {
    let total = 0;
    for (let step = 1; step <= last; step++) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      await onStep(step);
      total += step;
    }
    return total;
  },
});
