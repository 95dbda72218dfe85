// The timed work. Node calls these and Chromium is sent their text, so each uses only its arguments.

/**
 * Times each query with empty caches, on an archive that is already open, with its bytes in memory.
 * @param {{ entry: string, url: string, method: "query" | "haplotypes", queries: object[] }} work
 */
export async function timeQueries({ entry, url, method, queries }) {
  const { MemoryRangeSource, openPangenome } = await import(entry);
  const archive = await openPangenome(new MemoryRangeSource(await (await fetch(url)).arrayBuffer(), { copy: false }));
  const results = queries.map((query) => ({ query, milliseconds: [] }));
  // The first pass also compiles, and is kept in the raw results only.
  for (let pass = 0; pass < 4; pass++) {
    for (const { query, milliseconds } of results) {
      archive.clearCaches();
      const start = performance.now();
      await archive[method](query);
      milliseconds.push(performance.now() - start);
    }
  }
  for (const result of results) {
    archive.clearCaches();
    const { trace } = await archive[method]({ ...result.query, trace: true });
    Object.assign(result, { canonicalHash: trace.canonicalHash, plannedBytes: trace.totalBytes });
  }
  await archive.close();
  return results;
}

/**
 * From `import` to the first named rows, in a process or page that has run none of the package yet.
 * @param {{ entry: string, url: string, query: object }} work
 */
export async function timeFirstAnswer({ entry, url, query }) {
  const start = performance.now();
  const archive = await (await import(entry)).openPangenome(url);
  const { rows, trace } = await archive.haplotypes({ ...query, trace: true });
  const milliseconds = performance.now() - start;
  const planned = [archive.openTrace, trace].flatMap(({ requestRanges }) => requestRanges);
  const plannedRanges = planned.map(({ offset, length, layer }) => ({ offset: Number(offset), length, layer }));
  return { milliseconds, rows: rows.length, plannedRanges };
}
