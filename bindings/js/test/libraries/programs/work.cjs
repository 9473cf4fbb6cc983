// What the pools run. Each answer says whether its thread's parentPort is niso's.
const { parentPort } = require("node:worker_threads");

const isOnNiso = () => parentPort instanceof require("niso").MessagePort;

exports.square = (number) => ({ square: number * number, isOnNiso: isOnNiso() });
exports.measure = ({ buffer, port }) => (port.postMessage(buffer.byteLength), port.close(), isOnNiso());
