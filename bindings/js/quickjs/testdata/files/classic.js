postMessage("classic");
close();
