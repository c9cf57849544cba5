/** Stands in for the build's `waxpad:workers`. */

export const workers = {
  compiler: { url: "compiler.js", size: 0 },
  "script-runner": { url: "script-runner.js", size: 0 },
};
export const frameDocument = "";
