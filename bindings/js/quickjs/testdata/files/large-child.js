parentPort.onmessage = ({ data: { cells, file, array } }) => {
  cells[0] = 42;
  parentPort.postMessage({ file, array, own: new Uint8Array(niso.createSharedBuffer(1)).fill(7) });
};
