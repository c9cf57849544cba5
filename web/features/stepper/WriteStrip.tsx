import { CommandButton } from "./Controls";
import { commands } from "./commands";
import { shown, traced } from "./controller";

/** What came of a click on a value, and the ways on from there. It goes with the next other move. */
export function WriteStrip() {
  const found = traced.value;
  return (
    <div class="row step-writes" hidden={!found}>
      <p data-testid="step-provenance" role="status">
        {found && <Answer {...found} />}
      </p>
      <div class="row">
        <CommandButton label="Earlier write" command={commands.earlierWrite} />
        <CommandButton label="Next write" command={commands.nextWrite} />
      </div>
    </div>
  );
}

function Answer({ answer, to, label, segment, cell }: NonNullable<typeof traced.value>) {
  const name = <code>{label}</code>;
  if (answer === "written") {
    const isCall = shown.value?.scene?.last?.instruction.includes("call");
    return isCall ? <>This call gave {name} its value.</> : <>This step wrote {name}.</>;
  }
  if (answer === "no other") {
    return (
      <>
        Nothing writes {name} {to === "next" ? "after" : "before"} this step.
      </>
    );
  }
  const why = {
    default: cell.kind === "memory" ? "It is zero, as memory begins" : "It has its default value",
    argument: "It is an argument of the call that you are stepping",
    declared: "It has the value that it was declared with",
    segment: (
      <>
        It comes from the {cell.kind === "memory" ? "data" : "element"} segment{" "}
        <code>{segment}</code>
      </>
    ),
    "left over": "It holds what was in that memory before its function was called",
    earlier: "It had this value before the call that you are stepping",
  }[answer];
  return (
    <>
      No step has written {name}. {why}.
    </>
  );
}
