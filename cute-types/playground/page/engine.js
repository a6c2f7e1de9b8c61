// Asks the engine, one question at a time. One that hangs or traps gets a new engine.

/**
 * @template T
 * @typedef {{ answer: T, error?: undefined } | { answer?: undefined, error: string }} Reply
 */

/** @typedef {{ operand: string, options: Record<string, string> }} Question */

const PATIENCE_SECONDS = 10;

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @template T
 * @param {unknown} request
 * @returns {Promise<Reply<T>>}
 */
export function ask(request) {
  const reply = queue.then(() => exchange(request));
  queue = reply;
  return /** @type {Promise<Reply<T>>} */ (reply);
}

/**
 * Gives what `cute COMMAND --json` prints.
 * @template T
 * @param {string} command
 * @param {string} operand
 * @param {Record<string, string>} options
 * @returns {Promise<Reply<T>>}
 */
export function run(command, operand, options = {}) {
  return ask({ run: { command, question: { operand, options } } });
}

/** @param {unknown} request */
function exchange(request) {
  const current = (worker ??= new Worker("worker.js"));
  return new Promise((resolve) => {
    let timer = 0;
    /** @param {string} reason */
    const fail = (reason) => {
      clearTimeout(timer);
      current.terminate();
      worker = undefined;
      resolve({ error: `error: ${reason}\n` });
    };
    current.onerror = () => fail("cannot load the engine");
    current.onmessage = ({ data }) => {
      if (data.started) {
        const reason = `this takes more than ${PATIENCE_SECONDS} seconds, so it was stopped`;
        timer = setTimeout(fail, 1000 * PATIENCE_SECONDS, reason);
      } else if (data.failure) {
        fail(`the engine failed: ${data.failure}`);
      } else {
        clearTimeout(timer);
        resolve(data);
      }
    };
    current.postMessage(
      JSON.stringify(request, (_, value) => (typeof value === "string" ? value.toWellFormed() : value)),
    );
  });
}
