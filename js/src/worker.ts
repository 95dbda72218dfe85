// The script of a browser worker that runs one archive's core.
import binary from "./binary.js";
import { serve, type WorkerRequest } from "./engine.js";

const take = serve(binary, (response, transfer) => postMessage(response, { transfer }));
addEventListener("message", (event: MessageEvent<WorkerRequest>) => take(event.data));
