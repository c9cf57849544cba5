import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, toggling } from "../../ui/Button";
import type {
  Cell,
  FrameView,
  PageScene,
  SourceVariable,
  ValueView,
} from "../../workers/protocols/requests.generated";
import { Panel, reveal } from "./Panel";
import { traceable } from "./provenance";

export function Value({ slot }: { slot: ValueView }) {
  if (!slot.text) return <span class="step-value step-value-null">no value here</span>;
  const kind = slot.ref !== null ? "ref" : slot.text === "null" ? "null" : "plain";
  return <span class={`step-value step-value-${kind}`}>{slot.text}</span>;
}

/** It grows upwards, as a stack of plates does. */
export function OperandStack({ frame }: { frame?: FrameView }) {
  const list = useRef<HTMLOListElement>(null);
  const stack = frame?.stack ?? [];
  useLayoutEffect(() => reveal(list.current?.lastElementChild), [frame]);
  return (
    <Panel name="stack" title="Operand stack">
      {stack.length === 0 && <p class="remark step-empty">Empty</p>}
      <ol ref={list}>
        {stack.map((slot, index) => (
          <li key={index} data-changed={slot.changed}>
            <Value slot={slot} /> <span class="step-type">{slot.type}</span>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

/** Whether Wasm's own are listed too where the source's variables are known. */
const showsWasm = signal(false);

export function Variables({ scene, frame }: { scene: PageScene; frame?: FrameView }) {
  const holder = useRef<HTMLDivElement>(null);
  const fiber = useRef(frame?.fiber);
  useLayoutEffect(() => {
    // At a trap or in another fiber, the locals matter more than all that changed on the way.
    const hasSwitched = frame && fiber.current !== frame.fiber;
    fiber.current = frame?.fiber;
    const selectors = [
      "[data-traced=true]",
      scene.status === "trapped" || hasSwitched ? "li" : "[data-changed=true]",
    ];
    reveal(selectors.map((selector) => holder.current?.querySelector(selector)).find(Boolean));
  }, [scene, frame?.fiber]);
  const variables = scene.original?.variables[frame?.activation ?? 0] ?? [];
  const tools = (
    <>
      {frame && (
        <code class="remark step-size" title={frame.name}>
          {frame.name}
        </code>
      )}
      {variables.length > 0 && (
        <Button
          class="small quiet step-wasm"
          title="Also show Wasm’s own locals, globals and tables"
          aria-pressed={showsWasm.value}
          onClick={toggling(showsWasm)}
        >
          Wasm
        </Button>
      )}
    </>
  );
  const hasWasm = variables.length === 0 || showsWasm.value;
  return (
    <Panel name="variables" title="Locals" tools={tools}>
      <div ref={holder}>
        {variables.length > 0 && <SourceVariables variables={variables} />}
        {variables.length > 0 && hasWasm && <h4>Wasm’s locals</h4>}
        {hasWasm && <WasmVariables scene={scene} frame={frame} />}
      </div>
    </Panel>
  );
}

function SourceVariables({ variables }: { variables: SourceVariable[] }) {
  const [locals, globals] = [false, true].map((wanted) =>
    variables.filter(({ isGlobal }) => isGlobal === wanted),
  );
  return (
    <>
      {locals.length === 0 && <p class="remark">None</p>}
      <Named slots={locals} testId="step-source-locals" cellOf={(at) => locals[at].cell} />
      {globals.length > 0 && <h4>Globals of the source</h4>}
      <Named slots={globals} testId="step-source-globals" cellOf={(at) => globals[at].cell} />
    </>
  );
}

function WasmVariables({ scene, frame }: { scene: PageScene; frame?: FrameView }) {
  return (
    <>
      {!frame?.locals.length && <p class="remark">None</p>}
      <Named
        slots={frame?.locals ?? []}
        testId="step-locals"
        cellOf={(index) => ({ kind: "local", owner: frame?.activation ?? 0, index })}
      />
      {scene.globals.length > 0 && <h4>Globals</h4>}
      <Named
        slots={scene.globals}
        testId="step-globals"
        cellOf={(owner) => ({ kind: "global", owner, index: 0 })}
      />
      {scene.tables.map(({ name, size, entries }, owner) => (
        <div key={name}>
          <h4>
            Table <code>{name}</code>
          </h4>
          <Named
            slots={entries}
            testId="step-table"
            cellOf={(index) => ({ kind: "table", owner, index })}
            labelOf={(entry) => `${name}[${entry}]`}
          />
          {size > entries.length && <p class="remark">and {size - entries.length} more</p>}
        </div>
      ))}
    </>
  );
}

interface NamedProps {
  slots: ValueView[];
  testId: string;
  cellOf(index: number): Cell | null;
  labelOf?(name: string): string;
}

function Named({ slots, testId, cellOf, labelOf = String }: NamedProps) {
  return (
    <ul class="step-named" data-testid={testId}>
      {slots.map((slot, index) => {
        const cell = cellOf(index);
        return (
          <li key={index} data-changed={slot.changed}>
            <div {...(cell && traceable(cell, labelOf(slot.name)))}>
              <span>{slot.name}</span> <span class="step-type">{slot.type}</span>{" "}
              <Value slot={slot} />
            </div>
          </li>
        );
      })}
    </ul>
  );
}
