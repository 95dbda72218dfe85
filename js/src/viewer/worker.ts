// The script of the worker that lays out one view's scenes.
import { serve, type WorkerRequest } from "../engine.js";
import binary from "./binary.js";

const take = serve(binary, (response, transfer) => postMessage(response, { transfer }));
addEventListener("message", (event: MessageEvent<WorkerRequest>) => take(event.data));
