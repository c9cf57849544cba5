import { leadingActions, trailingActions } from "./actions";

export function Toolbar() {
  return (
    <header class="toolbar">
      <h1 class="brand">
        <img src="icon.svg" alt="" width="26" height="26" />
        <span>Waxpad</span>
      </h1>
      {leadingActions.map((Action, index) => (
        <Action key={index} />
      ))}
      <p class="toolbar-credits">
        A playground for{" "}
        <a href="https://github.com/ocsigen/wax" target="_blank" rel="noreferrer">
          Wax
        </a>{" "}
        and WebAssembly ·{" "}
        <a href="notices.txt" target="_blank" rel="noreferrer">
          Licences
        </a>
      </p>
      <div class="toolbar-end">
        {trailingActions.map((Action, index) => (
          <Action key={index} />
        ))}
      </div>
    </header>
  );
}
