import { serve } from "./engine.js";
const take = serve((response, transfer) => postMessage(response, { transfer }));
addEventListener("message", (event) => take(event.data));
