/** The zip's index.html. It is short and plain, since its user may go on from it. */

import { MAIN_SCRIPT } from "../../../workers/protocols/script";

export const INDEX_FILE = "index.html";
export const CONSOLE_FILE = "waxpad-console.js";
/** The modules that Waxpad gives to scripts. */
export const BUILT_IN = ["host", "wasi"] as const;
export const fileOf = (module: string) => `waxpad-${module}.js`;
/** What a zip may have beside the project. */
export const PAGE_FILES = [INDEX_FILE, CONSOLE_FILE, ...BUILT_IN.map(fileOf)];

const CANVAS =
  '<canvas id="canvas" tabindex="0" aria-label="The program\'s canvas" hidden></canvas>\n';

export function indexPage(title: string, used: string[]): string {
  const imports = Object.fromEntries(used.map((module) => [module, `./${fileOf(module)}`]));
  const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>\n`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</title>
<link rel="icon" href="data:,">
<style>
  html { color-scheme: light dark; }
  body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; }
  canvas { width: min(100%, 75vh * var(--aspect)); image-rendering: pixelated; touch-action: none; }
  pre { font: 0.9rem / 1.45 ui-monospace, monospace; overflow-x: auto; }
</style>

${used.includes("host") ? CANVAS : ""}<pre id="console" role="log"></pre>

${used.length > 0 ? importMap : ""}<script src="${CONSOLE_FILE}"></script>
<script type="module" src="${MAIN_SCRIPT}"></script>
</html>
`;
}
