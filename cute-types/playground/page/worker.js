// Runs the engine off the page's thread, where the page can stop it.

/**
 * @typedef {object} Engine
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} message_address
 * @property {() => number} answer
 */

const loading = fetch("cute.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`cute.wasm: ${response.status} ${response.statusText}`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
  return /** @type {Engine} */ (/** @type {unknown} */ (instance.exports));
});

self.onmessage = async ({ data }) => {
  try {
    const engine = await loading;
    self.postMessage({ started: true });
    /** Growing the memory detaches its buffer, so that is read last. @param {number} length */
    const message = (length) => {
      const address = engine.message_address(length);
      return new Uint8Array(engine.memory.buffer, address, length);
    };
    const request = new TextEncoder().encode(data);
    message(request.length).set(request);
    self.postMessage(JSON.parse(new TextDecoder().decode(message(engine.answer()))));
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
};
