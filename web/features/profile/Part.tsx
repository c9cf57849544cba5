import { batch } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { moduleView } from "../../core/page/registries";
import { selectSource } from "../../core/project/commands";
import { documentWith } from "../../core/project/state";
import { Button } from "../../ui/Button";
import type { PageSpan, Place, Profile } from "../../workers/protocols/requests.generated";
import { counted, isCurrent } from "./controller";
import { shortName } from "./short-name";

/** A function, a type or a line of one of the project's files. */
export interface Part {
  document: string;
  name: string;
  span: PageSpan | null;
  place?: Place;
}

export type PlacedPart = Required<Part>;

/** A line has no place, and its name is its code. */
export const labelOf = ({ name, place }: Part) => (place ? shortName(name) : name);

/** Names that outlast an edit. Parts of one name, as Rust's generics are, go by their order. */
export function keysOf({ files }: Profile, parts: PlacedPart[]): string[] {
  const keys: string[] = [];
  const seen = new Map<string, number>();
  for (const [at, part] of [...parts.entries()].sort(([, a], [, b]) => a.place[1] - b.place[1])) {
    const name = JSON.stringify([fileOf(files, part), part.name]);
    seen.set(name, (seen.get(name) ?? 0) + 1);
    keys[at] = name + seen.get(name);
  }
  return keys;
}

/** The name of the part's file, where there are several. */
export function fileOf(files: Profile["files"], part: Part): string | undefined {
  return files.length > 1 ? files.find((file) => file.document === part.document)?.name : undefined;
}

/** Binaryen's functions and types are not those of the source. */
function isInSource({ document }: Part): boolean {
  const { binary, of } = counted.value ?? {};
  return !binary || document !== of?.call?.input.document.id;
}

export function goToPart(part: Part): void {
  const document = documentWith(part.document);
  if (!document || !isCurrent.peek() || !isInSource(part)) return;
  selectSource(part.span, part.place, document);
}

function showInTree(part: Part): void {
  batch(() => {
    goToPart(part);
    moduleView.value = undefined;
  });
  document.getElementById("tab-tree")?.focus({ preventScroll: true });
}

/** Its name leads to the source, and the button after it to the tree. */
export function PartName({ part, children }: { part: Part; children?: ComponentChildren }) {
  const label = (
    <>
      <code>{labelOf(part)}</code>
      {children}
    </>
  );
  if (!isInSource(part))
    return (
      <span class="profile-part" title={part.name}>
        {label}
      </span>
    );
  // A binary has its outline, but a function of OCaml's runtime is only in the tree.
  const goTo = part.span || documentWith(part.document)?.kind.value.binary ? goToPart : showInTree;
  return (
    <span class="profile-part">
      <Button class="plain" title={`Go to ${part.name}`} onClick={() => goTo(part)}>
        {label}
      </Button>
      {documentWith(part.document)?.isModule && (
        <Button
          class="quiet small"
          icon="list"
          title="Show it in the Wasm tree"
          aria-label={`Show ${part.name} in the Wasm tree`}
          onClick={() => showInTree(part)}
        />
      )}
    </span>
  );
}
