import { computed } from "@preact/signals";
import { openProgram } from "../links/address";
import { text } from "../source/state";
import { exampleGroups, examples } from "./examples";

/** The example that the editor holds, unchanged. */
const shownExample = computed(() =>
  examples.find(
    (example) => example.text.length === text.value.length && example.text === `${text.value}`,
  ),
);

export function ExampleMenu() {
  return (
    <select
      class="example-menu"
      aria-label="Examples"
      value={shownExample.value?.title ?? ""}
      onChange={({ currentTarget }) => {
        const example = examples.find(({ title }) => title === currentTarget.value);
        if (example) openProgram(example);
      }}
    >
      <option value="" disabled>
        Examples…
      </option>
      {Object.entries(exampleGroups).map(([label, group]) => (
        <optgroup key={label} label={label}>
          {group.map(({ title }) => (
            <option key={title} value={title}>
              {title}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
