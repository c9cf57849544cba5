/**
 * The one script of the sandbox's frame. A user's script can take over its worker and send
 * anything, but cannot touch this, which passes on only plain data, and only so much of it.
 */

import { type FromRelay, MAX_RELAYED_BYTES, type ToRelay, type Wanted } from "../protocols/sandbox";
import { MAX_RECORDED_PIECES } from "../protocols/script";

/** The runner's script. The build pastes it at each use, so there is only one. */
declare const RUNNER: string;

/** How many batches may be on their way before the page has taken the first. */
const WINDOW = 4;
/** A whole recording can be made before the page has taken any of it. */
const MAX_WAITING_MESSAGES = MAX_RECORDED_PIECES + 1000;
const MAX_DEPTH = 32;
const BYTES_PER_VALUE = 8;

const addresses = new Map<string, string>();

/** The host's own policy has refused a worker. Its event may come just after the worker's error. */
let isRefused = false;
const REFUSAL_WAIT_MS = 100;
addEventListener("securitypolicyviolation", () => {
  isRefused = true;
});

const runnerAddress = addressOf(RUNNER);
/** It starts while the page is busy drawing itself. If it fails, the next one tells the page why. */
let firstRunner: Worker | null = new Worker(runnerAddress);
firstRunner.onerror = () => {
  firstRunner = null;
};

function newRunner(): Worker {
  const worker = firstRunner ?? new Worker(runnerAddress);
  firstRunner = null;
  return worker;
}

const { port1: requests, port2 } = new MessageChannel();
parent.postMessage(null, "*", [port2]);
requests.onmessage = ({ data: wanted, ports: [page] }: MessageEvent<Wanted>) => {
  if (wanted === "heartbeat") page.onmessage = () => page.postMessage(null);
  else relay(wanted === "runner" ? newRunner() : new Worker(addressOf(wanted.script)), page);
};

function addressOf(script: string): string {
  const address =
    addresses.get(script) ?? URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  addresses.set(script, address);
  return address;
}

function relay(worker: Worker, page: MessagePort): void {
  // While the page is behind, what is printed is joined, and a picture replaces the one before.
  let printed = "";
  let drawing: unknown;
  let others: unknown[] = [];
  let room = MAX_RELAYED_BYTES;
  let underWay = 0;

  function send(): void {
    const messages = [printed && { kind: "printed", text: printed }, drawing, ...others].filter(
      Boolean,
    );
    if (messages.length === 0) return;
    page.postMessage({ kind: "batch", messages } satisfies FromRelay);
    underWay++;
    [printed, drawing, others, room] = ["", undefined, [], MAX_RELAYED_BYTES];
  }

  function end(kind?: "failed" | "refused" | "flooded"): void {
    worker.terminate();
    worker.onmessage = worker.onerror = null;
    send();
    if (kind) page.postMessage({ kind } satisfies FromRelay);
    page.close();
  }

  worker.onerror = () => setTimeout(() => end(isRefused ? "refused" : "failed"), REFUSAL_WAIT_MS);
  worker.onmessage = ({ data }) => {
    const left = roomAfter(data, room);
    if (left < 0 || others.length >= MAX_WAITING_MESSAGES) return end("flooded");
    if (data?.kind === "drew") drawing = data;
    else if (data?.kind === "printed" && typeof data.text === "string") printed += data.text;
    else others.push(data);
    if (data !== drawing) room = left;
    if (underWay < WINDOW) send();
  };
  page.onmessage = ({ data }: MessageEvent<ToRelay>) => {
    if (data.kind === "post") worker.postMessage(data.message);
    else if (data.kind === "terminate") end();
    else if (--underWay < WINDOW) send();
  };
}

/** Negative if the value is too large, or is anything but JSON's kinds of data and bytes. */
function roomAfter(value: unknown, room: number, depth = 0): number {
  const left = room - BYTES_PER_VALUE;
  if (typeof value === "string") return left - value.length;
  if (typeof value === "bigint") return BigInt.asIntN(65, value) === value ? left : -1;
  if (typeof value !== "object" || value === null) return left;
  if (value instanceof Uint8Array) return left - value.buffer.byteLength;
  const isList = Array.isArray(value);
  if (depth > MAX_DEPTH || !(isList || Object.getPrototypeOf(value) === Object.prototype))
    return -1;
  let rest = left - (isList ? value.length : 0);
  for (const key in value) {
    if (rest < 0) break;
    rest = roomAfter((value as Record<string, unknown>)[key], rest - key.length, depth + 1);
  }
  return rest;
}
