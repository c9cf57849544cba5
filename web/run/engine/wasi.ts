/** WASI with no files: those of the shim's functions that py/waxpad/wasm/provided.py lists. */

import { ConsoleStdout, WASI, wasi } from "@bjorn3/browser_wasi_shim";
import { halt, trap } from "./halt";
import type { Host } from "./host";

type Call = (...args: (number | bigint)[]) => unknown;

export function wasiFunction(host: Host, name: string, isSupported: boolean): Call {
  if (!isSupported) return () => wasi.ERRNO_NOSYS;
  const terminals = [0, 1, 2].map(() => new ConsoleStdout(() => {}));
  const shim = new WASI(["main.wasm"], [], terminals, { debug: false });
  const store = (at: number, value: number) => {
    host.bytes(at, 4).set(new Uint8Array(Uint32Array.of(value).buffer));
    return wasi.ERRNO_SUCCESS;
  };
  const own: Record<string, (...args: number[]) => unknown> = {
    proc_exit: (status = 0) => halt({ kind: "exited", status }),
    random_get(at = 0, size = 0) {
      const bytes = host.bytes(at, size);
      for (let n = 0; n < bytes.length; n++) bytes[n] = Math.floor(host.random() * 256);
      return wasi.ERRNO_SUCCESS;
    },
    fd_read: (descriptor, _pieces, _count, readAt = 0) =>
      descriptor === 0 ? store(readAt, 0) : wasi.ERRNO_BADF,
    // The shim cuts short a piece that is out of bounds, where the interpreter traps.
    fd_write(descriptor, piecesAt = 0, count = 0, writtenAt = 0) {
      if (descriptor !== 1 && descriptor !== 2) return wasi.ERRNO_BADF;
      const list = host.bytes(piecesAt, Math.min(8 * count, 2 ** 32 - 1));
      const view = new DataView(list.buffer);
      let written = 0;
      for (const { buf, buf_len } of wasi.Iovec.read_bytes_array(view, piecesAt, count)) {
        host.output.writeBytes(host.bytes(buf, buf_len));
        written += buf_len;
      }
      return store(writtenAt, written);
    },
    sched_yield: () => wasi.ERRNO_SUCCESS,
  };
  const call = (own[name] ?? shim.wasiImport[name]) as Call;
  shim.inst = {
    exports: {
      get memory() {
        return host.memory ?? trap("the host needs a memory, and the module has none");
      },
    },
  };
  return (...args) => {
    try {
      return call(...args.map((arg) => (typeof arg === "number" ? arg >>> 0 : arg)));
    } catch (error) {
      const isOutside = error instanceof RangeError && !/call stack/.test(error.message);
      if (isOutside) trap("out of bounds memory access");
      throw error;
    }
  };
}
