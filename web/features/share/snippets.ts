/** The texts that carry a link to other places. */

import { version } from "waxpad:python";
import { preview } from "../../core/compiler/state";
import { outputView } from "../../core/page/registries";
import { defines, documents, hasFiles, mainScript, text } from "../../core/project/state";
import { pageState } from "../../core/run/page-state";
import { problemsByFile } from "../../core/run/problems";
import { argumentTexts, plan } from "../../core/run/state";
import { STEP_VIEW } from "../../core/run/stepping";

const MAX_QUOTED = 4000;
const MAX_PROBLEMS = 20;

export function embedSnippet(link: string, panes: string[]): string {
  const url = new URL(link);
  url.search = `embed=${panes.join(",")}`;
  const source = url.href.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const fitting = Math.min(Math.max(text.value.lines * 24 + 150, 360), 640);
  const height = panes.includes("lesson") || outputView.value === STEP_VIEW ? 640 : fitting;
  return `<iframe src="${source}" title="Waxpad" width="100%" height="${height}" loading="lazy" style="border: 0"></iframe>`;
}

export function bugReport(link: string, hasCode: boolean): string {
  return [
    ...(hasCode ? codeAndOutcome() : []),
    `Waxpad compiler ${version}, in ${navigator.userAgent}`,
    `[Open in Waxpad](${link})\n`,
  ].join("\n\n");
}

function codeAndOutcome(): string[] {
  const problems = problemsByFile.value
    .filter(({ isCurrent }) => isCurrent)
    .flatMap(({ document, problems }) => {
      const file = hasFiles.value ? `${document.name.value}:` : "";
      return problems.map(
        (each) => `${file}${each.line}:${each.column}: ${each.severity}: ${each.message}`,
      );
    })
    .slice(0, MAX_PROBLEMS);
  const entry = mainScript.value || preview.value ? null : plan.answer.value?.value?.entry;
  const args = entry?.params.map((_, index) => argumentTexts.value[index] || "0");
  const sections = {
    Defines: Object.entries(defines.value)
      .map((pair) => pair.join("="))
      .join("\n"),
    Problems: problems.join("\n"),
    Result: entry
      ? `${entry.name}(${args?.join(", ")})\n${shown("result")}`
      : mainScript.value && shown("result"),
    Console: entry || mainScript.value ? shown("console") : "",
  };
  return [
    ...documents.value.flatMap(({ name, kind, text }) => [
      ...(hasFiles.value ? [fenced(name.value, "text")] : []),
      ...(kind.value.binary ? [] : [fenced(text.value.toString(), kind.value.language.id)]),
    ]),
    ...Object.entries(sections).flatMap(([title, content]) =>
      content ? [`**${title}**`, fenced(content, "text")] : [],
    ),
  ];
}

/** What a pane says, as the reporter sees it; nothing while that is about an earlier text, or a preview. */
function shown(name: string): string {
  if (preview.value || pageState.value === "loading" || pageState.value === "working") return "";
  // biome-ignore lint/performance/useDomNodeTextContent: the lines on screen are wanted
  const said = document.querySelector<HTMLElement>(`[data-testid="${name}"]`)?.innerText ?? "";
  return said.length > MAX_QUOTED ? `…${said.slice(-MAX_QUOTED)}` : said;
}

/** The fence is longer than any run of backticks inside, so that the text cannot end it. */
function fenced(content: string, kind: string): string {
  const runs = content.match(/`+/g) ?? [];
  const fence = "`".repeat([...runs].reduce((most, run) => Math.max(most, run.length), 2) + 1);
  return `${fence}${kind}\n${content.trimEnd()}\n${fence}`;
}
