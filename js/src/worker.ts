// The script of a browser worker that runs one archive's core.
import { serve, type WorkerRequest } from "./engine.js";

const take = serve((response, transfer) => postMessage(response, { transfer }));
addEventListener("message", (event: MessageEvent<WorkerRequest>) => take(event.data));
