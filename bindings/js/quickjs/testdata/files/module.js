import { word } from "./imported.js";

postMessage(word);
close();
