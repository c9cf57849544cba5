/**
 * Users' programs run in workers inside a frame with no origin and no network. That keeps a link's
 * script from the visitor's drafts, and in Chromium a full heap ends the frame and not the page.
 */

import { frameDocument } from "waxpad:workers";
import type { Wanted } from "../../workers/protocols/sandbox";

const BEAT_MS = 250;
/** No event tells of a frame's crash. Beats are counted, as a page that sleeps misses none. */
const MISSED_BEATS = 10;
const MISSED_BEATS_AT_FIRST = 60;

/** `refused` is for a frame that never answered, and `crashed` for one that stopped. */
export type FrameEnd = "refused" | "crashed";

let current: Frame | null = null;

/** The frame that is in use. One that has ended is replaced. */
export function sandboxFrame(): Frame {
  current ??= new Frame();
  return current;
}

export class Frame {
  readonly onEnd = new Set<(end: FrameEnd) => void>();
  private readonly element = document.createElement("iframe");
  /** The frame sends this port as it starts, which is sooner than the page hears that it has loaded. */
  private readonly relay: Promise<MessagePort>;
  private readonly heartbeat: MessagePort;
  private hasAnswered = false;
  private missed = 0;
  private watchers = 0;
  private beating = 0;

  constructor() {
    const { element } = this;
    element.sandbox = "allow-scripts";
    element.srcdoc = frameDocument;
    this.relay = new Promise((done) => {
      addEventListener("message", function listener({ source, ports: [port] }) {
        if (source !== element.contentWindow) return;
        removeEventListener("message", listener);
        done(port);
      });
    });
    // Nothing in the head is drawn, and the body may not be there yet.
    document.head.append(element);
    this.heartbeat = this.connect("heartbeat");
    this.heartbeat.onmessage = () => {
      this.hasAnswered = true;
      this.missed = 0;
    };
    this.heartbeat.postMessage(null);
  }

  /** A script that never comes leaves the port silent. */
  connect(wanted: Wanted | Promise<Wanted>): MessagePort {
    const { port1, port2 } = new MessageChannel();
    Promise.all([wanted, this.relay]).then(
      ([request, relay]) => relay.postMessage(request, [port2]),
      () => {},
    );
    return port1;
  }

  /** Listens for the heartbeat until the function that this returns is called. */
  watch(): () => void {
    if (this.watchers++ === 0) this.beating = window.setInterval(() => this.beat(), BEAT_MS);
    return () => --this.watchers === 0 && clearInterval(this.beating);
  }

  private beat(): void {
    this.heartbeat.postMessage(null);
    if (++this.missed <= (this.hasAnswered ? MISSED_BEATS : MISSED_BEATS_AT_FIRST)) return;
    if (current === this) current = null;
    clearInterval(this.beating);
    this.element.remove();
    for (const tell of this.onEnd) tell(this.hasAnswered ? "crashed" : "refused");
  }
}
