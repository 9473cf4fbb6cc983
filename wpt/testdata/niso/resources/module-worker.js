import { greeting } from "./greeting.js";

postMessage(`${greeting} ${name}`);
