/** A runner worker: it runs one module at a time in the browser's own engine. */

import { execute } from "../run/engine/execute";
import { Output } from "../run/engine/output";
import type { FromRunner, RunRequest } from "../run/protocol";

const post = (message: FromRunner) => self.postMessage(message);

self.onmessage = ({ data }: MessageEvent<RunRequest>) => {
  const output = new Output((printed) => post({ kind: "printed", printed }));
  const ending = execute(data, output);
  output.close();
  post(ending);
};
