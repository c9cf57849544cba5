/** WASI with no files: those of the shim's functions that py/waxpad/wasm/provided.py lists. */

import { ConsoleStdout, WASI, wasi } from "@bjorn3/browser_wasi_shim";
import { halt, trap } from "./halt";
import type { Host } from "./host";

type Call = (...args: (number | bigint)[]) => unknown;

const SUBSCRIPTION_BYTES = 48;
const EVENT_BYTES = 32;

function now(host: Host, clock: number): bigint {
  if (clock !== wasi.CLOCKID_REALTIME && clock !== wasi.CLOCKID_MONOTONIC) return 0n;
  const ms = clock === wasi.CLOCKID_REALTIME ? Date.now() : performance.now();
  return BigInt.asUintN(64, BigInt(Math.round(ms * 1e3)) * 1000n + host.sleptNs);
}

/** A stream is always ready. A sleep moves the clocks on. Gives the number of events. */
function poll(host: Host, wishesAt: number, eventsAt: number, count: number): number {
  const list = host.bytes(wishesAt, Math.min(SUBSCRIPTION_BYTES * count, 2 ** 32 - 1));
  const view = new DataView(list.buffer);
  const waits = Array.from({ length: count }, (_, n) => {
    const at = wishesAt + SUBSCRIPTION_BYTES * n;
    const { userdata, eventtype, clockid, timeout } = wasi.Subscription.read_bytes(view, at);
    // The shim looks for the flags at the wrong offset.
    const isAbsolute =
      view.getUint16(at + 40, true) & wasi.SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME;
    const wait = isAbsolute ? timeout - now(host, clockid) : timeout;
    return { userdata, eventtype, ns: eventtype === wasi.EVENTTYPE_CLOCK && wait > 0 ? wait : 0n };
  });
  const least = waits.reduce((a, b) => (a.ns < b.ns ? a : b)).ns;
  host.sleptNs += least;
  const due = waits.filter(({ ns }) => ns === least);
  host.bytes(eventsAt, EVENT_BYTES * due.length).fill(0);
  for (const [n, { userdata, eventtype }] of due.entries()) {
    const event = new wasi.Event(userdata, wasi.ERRNO_SUCCESS, eventtype);
    event.write_bytes(view, eventsAt + EVENT_BYTES * n);
  }
  return due.length;
}

export function wasiFunction(host: Host, name: string, isSupported: boolean): Call {
  if (!isSupported) return () => wasi.ERRNO_NOSYS;
  const terminals = [0, 1, 2].map(() => new ConsoleStdout(() => {}));
  const shim = new WASI(["main.wasm"], [], terminals, { debug: false });
  const store = (at: number, value: number) => {
    host.bytes(at, 4).set(new Uint8Array(Uint32Array.of(value).buffer));
    return wasi.ERRNO_SUCCESS;
  };
  const own: Record<string, (...args: number[]) => unknown> = {
    clock_time_get(clock = 0, _precision, at = 0) {
      host.bytes(at, 8).set(new Uint8Array(BigUint64Array.of(now(host, clock)).buffer));
      return wasi.ERRNO_SUCCESS;
    },
    poll_oneoff: (wishesAt = 0, eventsAt = 0, count = 0, countAt = 0) =>
      count ? store(countAt, poll(host, wishesAt, eventsAt, count)) : wasi.ERRNO_INVAL,
    fd_close: (descriptor = 0) => (descriptor > 2 ? wasi.ERRNO_BADF : wasi.ERRNO_SUCCESS),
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
