// The worker of tour.js.

let kept;
onmessage = ({ data }) => {
  if (data === "throw") throw new RangeError("as it was asked to");
  if (data === "spin") for (postMessage("spinning"); ; );
  data.cells[0] = 7;
  kept = data.port;
  kept.postMessage(data.pixels.reduce((sum, pixel) => sum + pixel));
};
