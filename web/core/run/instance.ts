/** An instance of the program, wherever it lives. */

import type {
  CallBody,
  Ending,
  Events,
  Machine,
  Progress,
  Request,
  Requests,
} from "../../workers/protocols/runner";
import { askProgram } from "../compiler/client";
import { compilerStatus } from "../compiler/state";
import { Runner } from "./runners";

/** What a call or a frame can come to. A refusal is not one: the interpreter takes over. */
export type Settled = Exclude<Ending, { kind: "refused" }>;

/** A call or a frame that an instance was asked for. */
export interface Logged {
  request: Extract<Request, { kind: "call" | "frame" }>;
  ending?: Settled;
  times?: number[];
}

const MAX_LOGGED = 10_000;

export class Instance {
  /** For the Step view to replay. */
  readonly log: Logged[] = [];
  whyLogIsCut: string | undefined;
  /** Why it is on the interpreter, if it is. */
  whyInterpreted: string | null = null;
  /** Whether the program is at work, so that only closing the instance can stop it. */
  isBusy = false;
  isClosed = false;
  private machine: Machine = new Runner();
  private queue: Promise<unknown> = Promise.resolve();
  private onClose = new Set<() => void>();

  /** `apart` is the compiler's document, for a module that is not the open project's. */
  constructor(private readonly apart?: { id: string }) {}

  async call(body: CallBody, events: Events): Promise<Settled> {
    const { fault } = body.plan;
    if (fault) return { kind: "failed", reason: `${fault[0]?.toUpperCase()}${fault.slice(1)}.` };
    return this.run({ kind: "call", body }, events);
  }

  frame(body: Requests["frame"][0], events: Events): Promise<Settled> {
    return this.run({ kind: "frame", body }, events);
  }

  /** Looks inside. The answer is null once the instance is gone. */
  look<K extends "expand" | "read">(kind: K, body: Requests[K][0]): Promise<Requests[K][1]> {
    return new Promise((resolve) => {
      const giveUp = () => resolve(null);
      if (this.isClosed) return giveUp();
      this.onClose.add(giveUp);
      this.send({ kind, body } as Request, {})
        .then((reply) => resolve(reply as Requests[K][1]), giveUp)
        .finally(() => this.onClose.delete(giveUp));
    });
  }

  /** Moves it to the interpreter, before any call has begun. `why` is to follow "because". */
  async interpret(why: string): Promise<void> {
    this.machine.close();
    const { Interpreter } = await import("./interpreter");
    this.whyInterpreted = why;
    this.machine = new Interpreter(this.apart);
  }

  /** A call or a frame under way then never ends. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.machine.close();
    for (const giveUp of this.onClose) giveUp();
  }

  private async run(request: Logged["request"], events: Events): Promise<Settled> {
    const logged: Logged = { request };
    if (this.log.length >= MAX_LOGGED) this.whyLogIsCut = "the log is full";
    if (!this.whyLogIsCut) this.log.push(logged);
    const progress = (told: Progress) => {
      if (told.kind !== "timed") return events.progress?.(told);
      logged.times = told.times;
      if (told.isFull) this.whyLogIsCut ??= "the log is full";
    };
    const ending = await this.settle(request, { ...events, progress });
    logged.ending = ending;
    // The interpreter's stack is deeper, so it would not stop at the same place.
    if (ending.kind === "trapped" && ending.reason === "call stack exhausted") {
      this.whyLogIsCut ??= "a call ran out of stack";
    }
    return ending;
  }

  private async settle(request: Request, events: Events): Promise<Settled> {
    this.isBusy = true;
    try {
      let ending = (await this.send(request, events)) as Ending;
      if (ending.kind === "refused") {
        await this.fallBack(ending.reason, events);
        ending = (await this.send(request, events)) as Ending;
      }
      events.paused?.();
      // A trap does not wait for the compiler to start: the controller places it afterwards.
      const staysUnplaced = this.apart || compilerStatus.peek() !== "ready";
      if (ending.kind !== "trapped" || !ending.stack?.length || staysUnplaced)
        return ending as Settled;
      const { value } = await askProgram("run.frames", { frames: ending.stack });
      return { ...ending, frames: value ?? [] };
    } catch (error) {
      return { kind: "failed", reason: (error as Error).message };
    } finally {
      this.isBusy = false;
    }
  }

  private async fallBack(enginesReason: string, events: Events): Promise<void> {
    events.paused?.();
    const { whyRefused } = await import("./interpreter");
    await this.interpret(await whyRefused(enginesReason, this.apart));
  }

  private send(request: Request, events: Events): Promise<unknown> {
    const reply = this.queue.then(() =>
      this.isClosed ? new Promise(() => {}) : this.machine.send(request, events),
    );
    this.queue = reply.catch(() => {});
    return reply;
  }
}
