// Prints where Mozilla's consumer says that a byte of a binary came from.
import { readFileSync } from "node:fs";
import { SourceMapConsumer } from "source-map";

const [map, byte] = process.argv.slice(2);
await SourceMapConsumer.with(readFileSync(map, "utf8"), null, (consumer) => {
  console.log(JSON.stringify(consumer.originalPositionFor({ line: 1, column: Number(byte) })));
});
