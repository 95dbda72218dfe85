// The script of a Node worker thread that runs one archive's core.
import { parentPort } from "node:worker_threads";
import { serve } from "./engine.js";

parentPort?.on(
  "message",
  serve((response, transfer) => parentPort?.postMessage(response, transfer)),
);
