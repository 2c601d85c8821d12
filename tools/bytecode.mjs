// node tools/bytecode.mjs FOLDER: run tools/bytecode.py in Pyodide, on the zips in FOLDER.

import { readFileSync } from "node:fs";
import { argv } from "node:process";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/zips", argv[2]);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
