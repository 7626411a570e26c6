/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * Works through items four at a time, and starts no more once one has thrown.
 *
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Promise<void>} work
 */
export async function inParallel(items, work) {
  // A loop that throws closes the generator for the others too.
  const queue = (function* () {
    yield* items;
  })();
  const worker = async () => {
    for (const item of queue) {
      await work(item);
    }
  };
  await Promise.all(Array.from({ length: 4 }, worker));
}
