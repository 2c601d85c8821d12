// Downloads the files that tools/page_python.py packs. Each is fetched once for the whole page.

const FOLDER = new URL("../../python/", import.meta.url);
const STALL_MS = 30_000;
const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };

const downloads = new Map();

/** The body of a file, as a Blob. Fails if nothing arrives for STALL_MS. */
async function fetchBlob(path, cache, onBytes = () => {}) {
  const stalled = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MS);
  };
  try {
    wait();
    const response = await fetch(new URL(path, FOLDER), { cache, signal: stalled.signal });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let read; !(read = await reader.read()).done; wait()) {
      chunks.push(read.value);
      onBytes(read.value.length);
    }
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
}

class Download extends EventTarget {
  received = 0;

  constructor(name, path, cache) {
    super();
    this.blob = this.#fetch(name, path, cache);
    this.blob.catch(() => (this.failed = true));
  }

  async #fetch(name, path, cache) {
    const packed = await fetchBlob(path, cache, (bytes) => {
      this.received += bytes;
      this.dispatchEvent(new Event("progress"));
    });
    // gzip has a checksum, so a file that was cut short or changed fails here.
    const content = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": TYPES[name.split(".").pop()] ?? "application/zip" };
    return new Response(content, { headers }).blob();
  }
}

/** The Blob of each named file, by name. Calls `onProgress(received, total)` with bytes. */
export async function download(names, onProgress) {
  const files = JSON.parse(await (await fetchBlob("files.json", "no-cache")).text());
  const total = names.reduce((sum, name) => sum + files[name].bytes, 0);
  const parts = names.map((name) => {
    const { path } = files[name];
    const earlier = downloads.get(path);
    if (!earlier || earlier.failed) {
      // After a failure, the browser's cache may hold the damaged file.
      downloads.set(path, new Download(name, path, earlier ? "reload" : "force-cache"));
    }
    return downloads.get(path);
  });
  const report = () => onProgress(parts.reduce((sum, part) => sum + part.received, 0), total);
  for (const part of parts) part.addEventListener("progress", report);
  try {
    const blobs = await Promise.all(parts.map((part) => part.blob));
    return Object.fromEntries(names.map((name, at) => [name, blobs[at]]));
  } finally {
    for (const part of parts) part.removeEventListener("progress", report);
  }
}
