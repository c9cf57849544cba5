/** An instance on the Python interpreter, in the compiler worker, a slice at a time. */

import { fromBase64 } from "../../workers/common/base64";
import type { Response } from "../../workers/protocols/compiler";
import type {
  CallBody,
  Ending,
  Events,
  Files,
  Machine,
  Request,
} from "../../workers/protocols/runner";
import { askAbout } from "../compiler/client";
import { playedModule } from "../compiler/playback";
import { isSame } from "../compiler/recordings";
import { compilerStatus, programInput } from "../compiler/state";
import { asJson } from "./arguments";
import { invocationAsJson } from "./invocation";

let made = 0;

export class Interpreter implements Machine {
  private readonly number = made++;
  private isClosed = false;
  private isInCompiler = false;
  /** A call whose result came from a recording, and which the instance has yet to make. */
  private owed: Request | null = null;

  constructor(private readonly document: { id: string } = programInput.peek().document) {}

  async send(request: Request, events: Events): Promise<unknown> {
    const { owed } = this;
    const isFirst = !owed && !this.isInCompiler;
    const recorded = isFirst && request.kind === "call" && this.recordedRun(request.body);
    this.owed = recorded ? request : null;
    if (recorded) {
      events.progress?.({ kind: "printed", text: recorded.printed });
      return { kind: "returned", values: recorded.values, ms: Number.NaN, perSecond: 0 };
    }
    this.isInCompiler = true;
    if (owed) await this.ask(owed, {});
    return this.ask(request, events);
  }

  /** Only while the compiler is on its way. */
  private recordedRun({ plan, args, invocation, writes, counting }: CallBody) {
    if (
      compilerStatus.peek() === "ready" ||
      invocation ||
      writes ||
      counting ||
      !isSame(plan.given, {})
    )
      return;
    return playedModule(this.document.id)?.runs.find(
      (run) => run.name === plan.entry?.name && isSame(run.args, args.map(asJson)),
    );
  }

  private async ask({ kind, body }: Request, events: Events): Promise<unknown> {
    const { number, document } = this;
    if (kind === "expand")
      return (await this.reply(askAbout(document, "interpret.expand", { number, ...body }))).value;
    if (kind === "read")
      return (await this.reply(askAbout(document, "interpret.read", { number, ...body }))).value;
    const begun =
      kind === "call"
        ? askAbout(document, "interpret.call", {
            number,
            name: body.plan.entry?.name ?? null,
            args: body.args.map(asJson),
            given: body.plan.given,
            invocation: invocationAsJson(body.invocation),
            writes: body.writes ?? [],
            is_counted: !!body.counting,
          })
        : askAbout(document, "interpret.frame", { number, controls: body });
    let ending = (await this.reply<Ending>(begun)).value;
    events.started?.();
    while (!ending) {
      const { value, bytes: pixels } = await this.reply(
        askAbout(document, "interpret.advance", { number }),
      );
      if (!value) throw new Error("The interpreter did not answer.");
      const { printed: text, size, written, timed, counted } = value;
      if (text) events.progress?.({ kind: "printed", text });
      if (size && pixels) {
        events.progress?.({ kind: "drew", picture: { width: size[0], height: size[1], pixels } });
      }
      if (counted) events.progress?.({ kind: "counted", thread: 0, total: counted });
      if (timed) events.progress?.({ kind: "timed", ...timed });
      if (written) {
        const files: Files = written.map(([path, bytes]) => [path, fromBase64(bytes)]);
        events.progress?.({ kind: "wrote", files });
      }
      ending = value.ending;
    }
    return ending;
  }

  close(): void {
    this.isClosed = true;
    if (this.isInCompiler) askAbout(this.document, "interpret.close", { number: this.number });
  }

  private async reply<T>(asked: Promise<Response<T>>) {
    const response = await asked;
    if (this.isClosed) return new Promise<never>(() => {});
    if (response.failure) throw new Error(`The interpreter failed: ${response.failure}`);
    return response;
  }
}

/** Why the engine refuses the module, to follow "because". */
export async function whyRefused(
  enginesReason: string,
  document: { id: string } = programInput.peek().document,
): Promise<string> {
  const used = (await askAbout(document, "interpret.features", {})).value ?? [];
  const lacking = used.filter(({ probe }) => !WebAssembly.validate(Uint8Array.from(probe)));
  if (lacking.length > 0) {
    return `this browser lacks ${new Intl.ListFormat("en").format(lacking.map(({ name }) => name))}`;
  }
  if (used.filter(({ id }) => id === "exnref" || id === "legacy-exceptions").length === 2) {
    return "this browser does not take both kinds of exception handling in one module";
  }
  return `this browser's engine refuses the module (${enginesReason})`;
}
