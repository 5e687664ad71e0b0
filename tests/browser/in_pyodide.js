// Runs a Python file with a built site's own Python and libraries: node in_pyodide.js BUILD SCRATCH FILE
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";

const [build, scratch, file] = argv.slice(2);
const unpacked = (name) => new Uint8Array(gunzipSync(readFileSync(`${build}/${name}`)));

cpSync(build, scratch, { recursive: true });
writeFileSync(`${scratch}/pyodide.asm.wasm`, unpacked("wasm.bin"));
const { loadPyodide } = await import(pathToFileURL(`${scratch}/pyodide.mjs`));
const pyodide = await loadPyodide({ indexURL: scratch });
pyodide.unpackArchive(unpacked("libraries.bin"), "zip", { extractDir: "/neurostep" });
pyodide.runPython('import sys; sys.path.insert(0, "/neurostep")');
pyodide.runPython(readFileSync(file, "utf8"));
