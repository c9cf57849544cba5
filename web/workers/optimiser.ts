/** Holds Binaryen. The page replaces this worker after any failure, and kills it to cancel. */

import "../optimised/complaints";
import { optimise } from "../optimised/binaryen";
import type { Job, Reply } from "../optimised/protocol";

const reply = (message: Reply) => self.postMessage(message);

self.onmessage = ({ data }: MessageEvent<Job>) => reply(optimise(data));
reply({ kind: "loaded" });
