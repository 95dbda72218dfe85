import { onAbort } from "./abort.js";
import type { Calls } from "./calls.js";
import { regionArguments, sampleArguments } from "./queries.js";
import { featureTrace, type Traced } from "./traces.js";
import type { TextQuery } from "./types.js";

/** Each pull makes the next chunk. Cancelling the stream aborts its reads. */
export function textStream(calls: Calls, query: TextQuery): ReadableStream<Uint8Array> {
  const { to, collapse, pLines, nodeIds, context } = query;
  const regions = "regions" in query ? { regions: query.regions, context } : regionArguments(query);
  const values = { ...regions, ...sampleArguments(query), to, collapse, pLines, nodeIds, trace: !!query.trace };
  const cancel = new AbortController();
  const stopListening = onAbort(query.signal, (reason) => cancel.abort(reason));
  const parts = calls.stream<Traced<{ bytes: Uint8Array; notes: string[] }>>("text", values, cancel.signal);
  async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    for (let part = await parts.next(); !part.done; part = await parts.next()) {
      for (const note of part.value.notes) query.onNote?.(note);
      featureTrace(part.value, query);
      if (part.value.bytes.length > 0) return controller.enqueue(part.value.bytes);
    }
    stopListening();
    controller.close();
  }
  async function stop(reason: unknown): Promise<void> {
    stopListening();
    cancel.abort(reason);
    await parts.return();
  }
  const pullOrStop = (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> =>
    pull(controller).catch((error) => stop(error).then(() => controller.error(error)));
  return new ReadableStream({ pull: pullOrStop, cancel: stop }, { highWaterMark: 0 });
}
