// Runs ui/site/host.py. It is a worker, so that the page stays alive while Python loads or trains.
// @ts-expect-error The build puts Pyodide beside this file.
import { loadPyodide } from "./pyodide.mjs";

const download = fetch;

async function unpacked(name, type) {
  const response = await download(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} did not load`);
  const body = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

// The build has compressed Pyodide's largest file, which a plain file server would not do.
globalThis.fetch = (address, options) =>
  String(address).endsWith(".wasm") ? unpacked("wasm.bin", "application/wasm") : download(address, options);

async function start() {
  const libraries = unpacked("libraries.bin", "application/zip").then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide({ indexURL: new URL(".", import.meta.url).href });
  pyodide.unpackArchive(await libraries, "zip", { extractDir: "/neurostep" });
  pyodide.runPython('import sys; sys.path.insert(0, "/neurostep"); sys.dont_write_bytecode = True');
  return pyodide.pyimport("ui.site.host").Host((share) => postMessage({ share }));
}

const started = start();

addEventListener("message", async ({ data }) => {
  try {
    const answer = (await started).answer(data);
    postMessage({ answer: answer.toJs() });
    answer.destroy();
  } catch (error) {
    postMessage({ failure: String(error), hasStarted: await started.then(Boolean, () => false) });
  }
});
