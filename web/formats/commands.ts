export { convertSource, download } from "./convert";
export { formatSource } from "./format";
export { closeFile, openFiles } from "./open";
export { readBinary } from "./read-binary";
