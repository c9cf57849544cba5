import { pyodideOptions, python } from "waxpad:python";
import { loadPyodide, type PyodideAPI } from "pyodide";
import { download, downloadNow } from "./download";
import { forgetSnapshot, keepSnapshot, keptSnapshot } from "./snapshot";

export interface Bridge {
  handle(method: string, params: string, bytes?: Uint8Array): string;
  /** The bytes that go with the last response. */
  takeAttachment(): Uint8Array<ArrayBuffer> | undefined;
}

export interface Events {
  progress(fraction: number): void;
  /** A part of the compiler that a request needs could not be downloaded. */
  missing(): void;
}

export async function loadBridge(events: Events): Promise<Bridge> {
  // Pyodide waits for ever on some failed downloads, so ours are awaited beside it.
  const downloads = download([python.wasm, python.image], events.progress);
  const [pyodide] = await Promise.all([startPython(), downloads]);
  Object.assign(self, { pyodide }); // For the benchmarks, and for profiling from the console.
  pyodide.pyimport("sitecustomize").packs.attach((name: string) => {
    const pack = downloadNow(new URL(name, python.image.url));
    if (!pack) events.missing();
    return pack;
  });
  const { handle, take_attachment } = pyodide.pyimport("waxpad.bridge").Bridge();
  return {
    handle: (method, params, bytes) => handle(method, params, bytes),
    takeAttachment() {
      const proxy = take_attachment();
      const bytes = proxy?.toJs();
      proxy?.destroy();
      return bytes;
    },
  };
}

async function startPython(): Promise<PyodideAPI> {
  const script = import(python.runtime.url);
  const [snapshot, { default: createPyodideModule }] = await Promise.all([keptSnapshot(), script]);
  const options = { ...pyodideOptions, createPyodideModule };
  if (snapshot) {
    try {
      return await loadPyodide({ ...options, _loadSnapshot: snapshot });
    } catch {
      await forgetSnapshot();
    }
  }
  const pyodide = await loadPyodide({ ...options, _makeSnapshot: true });
  // A snapshot must hold the references that the event loop, which we leave out, would have made.
  pyodide.runPython("from pyodide_js._api import scheduleCallback");
  pyodide.globals.set("unused", {});
  pyodide.pyimport("waxpad.bridge.opening").warm_up();
  keepSnapshot(() => pyodide.makeMemorySnapshot());
  return pyodide;
}
