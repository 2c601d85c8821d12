// Runs Pyodide for web/python.js. The first message brings the files, and each later one is a call.
// The build serves this file as it is, so it imports nothing of ours.

const CALL = `
import json, pkgutil

def call(name, text, loads=json.loads, dumps=json.JSONEncoder(allow_nan=False).encode):
    function, arguments = pkgutil.resolve_name(name), loads(text)
    return dumps(function(**arguments) if isinstance(arguments, dict) else function(*arguments))

call`;

// Past this, Python gets a MemoryError, and the browser has no reason to close the whole tab.
const MOST_BYTES = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("Too large");
  return grow.call(this, pages);
};

async function start({ files, packages }) {
  const address = (name) => URL.createObjectURL(files[name]);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(address("pyodide.mjs")),
    import(address("pyodide.asm.mjs")),
  ]);
  const pyodide = await loadPyodide({
    createPyodideModule,
    // Pyodide appends the file's name to this, which the # makes harmless.
    indexURL: `${address("pyodide.asm.wasm")}#`,
    stdLibURL: address("python_stdlib.zip"),
    lockFileContents: await files["pyodide-lock.json"].text(),
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of packages) {
    pyodide.unpackArchive(await files[name].arrayBuffer(), "zip", { extractDir });
  }
  return pyodide.runPython(CALL, { globals: pyodide.toPy({}) });
}

self.onmessage = async ({ data }) => {
  let call;
  try {
    call = await start(data);
  } catch (error) {
    self.reportError(error);
    return;
  }
  self.onmessage = ({ data: { name, text } }) => {
    try {
      self.postMessage({ text: call(name, text) });
    } catch (error) {
      // Anything but a Python exception, such as a full stack, leaves Pyodide unusable.
      self.postMessage({ error: String(error), fatal: error.name !== "PythonError" });
    }
  };
  self.postMessage("ready");
};
