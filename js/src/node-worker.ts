// The script of a Node worker thread that runs one archive's core.
import { parentPort } from "node:worker_threads";
import binary from "./binary.js";
import { serve } from "./engine.js";

parentPort?.on(
  "message",
  serve(binary, (response, transfer) => parentPort?.postMessage(response, transfer)),
);
