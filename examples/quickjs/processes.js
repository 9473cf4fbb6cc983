// Trades values and ports with a Python process and a Node process, and then introduces the two. processes.py starts this.
const receive = (port) => new Promise((resolve) => (port.onmessage = resolve));

const python = parentPort;
const { data: greeting, ports: [node] } = await receive(python);
console.log("QuickJS got from Python:", greeting.primes, greeting.large);

node.postMessage(new Map([["prices", new Float64Array([1.5, 2.5])]]));
const { data: answer, ports: [wayToNode] } = await receive(node);
console.log("QuickJS got from Node:", answer.total, answer.at.toISOString());

const { port1, port2 } = new MessageChannel();
wayToNode.postMessage("for Python", [port1]);
python.postMessage({ total: answer.total }, [port2]);
for (const port of [python, node, wayToNode]) port.close();
