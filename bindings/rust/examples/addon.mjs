// The JS side of addon.rs. Run it with the path of the built libaddon.so.

import process from "node:process";
import { MessageChannel, importPort } from "niso";

const addon = { exports: {} };
process.dlopen(addon, process.argv[2]);
const print = (line) => process.stdout.write(`${line}\n`);

importPort(addon.exports).onmessage = ({ data: order }) => {
  print(`JS got ${order.count} ${order.item}, ${typeof order.serial} ${order.serial}, ${order.placedAt.toISOString()}`);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    print(`Rust got ${data}`);
    order.reply.close();
  };
  order.reply.postMessage({ ...order, count: 3, placedAt: new Date(5), tags: [...order.tags, "hot"], reply: port2 }, [port2]);
};
