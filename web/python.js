// Python in a worker, started when it is first needed. docs/site.md describes it.

import { download } from "./python-files.js";
import { progressBar } from "./python-progress.js";

const CORE = [
  "worker.js",
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
];

/** What a call rejects with after `stop()`. */
export class Stopped extends Error {}

/**
 * `state` is "idle", "downloading", "starting", "ready" or "failed", and a "change" event follows
 * each change of it, or of the bytes `received` out of `total`.
 */
export class Python extends EventTarget {
  state = "idle";
  received = 0;
  total = 0;
  #packages;
  #files;
  #worker;
  #calls = [];

  /** `extras` names the packages that are wanted besides NumPy and ours: ["contourpy"]. */
  constructor(extras = []) {
    super();
    this.#packages = ["numpy", ...extras, "svm_lesson"].map((name) => `${name}.zip`);
  }

  get downloaded() {
    return Boolean(this.#files);
  }

  /** Begin to load Python, unless that has begun. After a failure, try again. */
  async start() {
    if (this.state !== "idle" && this.state !== "failed") return;
    this.#change({ state: "downloading", received: 0 });
    try {
      this.#files ??= await download([...CORE, ...this.#packages], (received, total) =>
        this.#change({ received, total }),
      );
      this.#startWorker();
    } catch (error) {
      console.warn(error);
      this.#change({ state: "failed" });
    }
  }

  /**
   * The result of "module:function". An array gives its arguments by position, and an object by
   * name. Both ways they travel as JSON. Calls run in order, and wait while Python is not ready,
   * even through a failed download. A Python exception rejects with its traceback.
   */
  call(name, args = []) {
    return new Promise((resolve, reject) => {
      const message = { name, text: JSON.stringify(args) };
      this.#calls.push({ message, resolve, reject });
      if (this.state === "ready") this.#worker.postMessage(message);
      else this.start();
    });
  }

  /** Reject every open call, and end whatever runs. The next call gets a new Python. */
  stop(reason = new Stopped()) {
    for (const { reject } of this.#calls.splice(0)) reject(reason);
    if (this.state === "ready") {
      this.#worker.terminate();
      this.#change({ state: "idle" });
    }
  }

  /** A new element that shows the loading, or its failure and "Try again". Otherwise it is empty. */
  progressBar() {
    return progressBar(this);
  }

  #startWorker() {
    const worker = new Worker(URL.createObjectURL(this.#files["worker.js"]), { type: "module" });
    this.#worker = worker;
    worker.onerror = () => {
      if (this.state !== "starting") return;
      worker.terminate();
      this.#change({ state: "failed" });
    };
    worker.onmessage = ({ data }) => {
      if (data === "ready") {
        for (const { message } of this.#calls) worker.postMessage(message);
        this.#change({ state: "ready" });
      } else if (data.fatal) this.stop(new Error(data.error));
      else if (data.error) this.#calls.shift().reject(new Error(data.error));
      else this.#calls.shift().resolve(JSON.parse(data.text));
    };
    worker.postMessage({ files: this.#files, packages: this.#packages });
    this.#change({ state: "starting" });
  }

  #change(fields) {
    Object.assign(this, fields);
    this.dispatchEvent(new Event("change"));
  }
}
