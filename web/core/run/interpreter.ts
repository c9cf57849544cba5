/** An instance on the Python interpreter, in the compiler worker, a slice at a time. */

import { fromBase64 } from "../../workers/common/base64";
import type { Response } from "../../workers/protocols/compiler";
import type { Ending, Events, Files, Machine, Request } from "../../workers/protocols/runner";
import { askAbout } from "../compiler/client";
import { programInput } from "../compiler/state";
import { asJson } from "./arguments";
import { invocationAsJson } from "./invocation";

let made = 0;

export class Interpreter implements Machine {
  private readonly number = made++;
  private isClosed = false;

  constructor(private readonly document: { id: string } = programInput.peek().document) {}

  async send({ kind, body }: Request, events: Events): Promise<unknown> {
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
    askAbout(this.document, "interpret.close", { number: this.number });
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
