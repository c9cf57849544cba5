/**
 * Says so when the page's own files fail. The build puts this script inside index.html, since any
 * file that it came in could fail the same way. It cannot count on the stylesheet either.
 */

import { browserFault, downloadAfresh, hostFault } from "../workers/common/start-failures";

let isReported = false;

// By this event every module script that is not `async` has run, or has failed.
addEventListener("DOMContentLoaded", () => {
  const isStarted = document.querySelector("#app[data-started]");
  if (!isStarted || !getComputedStyle(document.body).getPropertyValue("--page")) reportFailure();
});
// A page that waits for its first result is drawn later than that.
addEventListener("drawingfailed", reportFailure);

async function reportFailure(): Promise<void> {
  if (isReported) return;
  isReported = true;
  const files = Array.from(
    document.querySelectorAll<HTMLScriptElement & HTMLLinkElement>(
      "script[src], link[rel=modulepreload], link[rel=stylesheet]",
    ),
    ({ src, href }) => src || href,
  );
  const cause =
    browserFault() ??
    (await Promise.all(files.map(hostFault))).find(Boolean) ??
    "one of its files is damaged, or this browser is too old for it";

  const retry = document.createElement("button");
  retry.textContent = "Retry";
  retry.onclick = () => downloadAfresh(files).then(() => location.reload());
  const message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.style.cssText = "margin: 2rem; font: 1rem/2 system-ui; text-align: center";
  message.append(`Waxpad could not start: ${cause}. `, retry);
  document.getElementById("before-start")?.remove();
  document.body.prepend(message);
}
