import { pyodideOptions, python, sitePackages } from "waxpad:python";
import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import { download } from "./download";

export interface Bridge {
  handle(method: string, params: string, bytes?: Uint8Array): string;
  /** The bytes that go with the last response. */
  takeAttachment(): Uint8Array<ArrayBuffer> | undefined;
}

export async function loadBridge(onProgress: (fraction: number) => void): Promise<Bridge> {
  // Pyodide waits for ever on some failed downloads, so ours are awaited beside it.
  const downloads = download([python.wasm, python.stdlib, python.image], onProgress);
  const [pyodide, files] = await Promise.all([
    loadPyodide({ ...pyodideOptions }),
    fetch(python.image.url)
      .then((response) => response.arrayBuffer())
      .then((image) => unzipSync(new Uint8Array(image))),
    downloads,
  ]);
  for (const [name, data] of Object.entries(files)) {
    const path = `${sitePackages}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, data);
  }
  const bridge = pyodide.pyimport("waxpad.bridge").Bridge();
  const { handle, take_attachment } = bridge;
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
