// Cuts each font down to the characters, weights and features that the page uses: a third of its size.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import subsetFont from "subset-font";

const { out } = JSON.parse(process.argv[2]);
const FEATURES = { inter: ["kern", "tnum"], "jetbrains-mono": [] };
const range = (first, last) =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, n) => first + n));
// Any other character comes from the system's fonts.
const CHARACTERS = `${range(0x20, 0xff)}${range(0x2013, 0x2026)}Œœ€‹›−↑↓`;

for (const [family, keepFeatures] of Object.entries(FEATURES)) {
  const name = `${family}-latin-wght-normal.woff2`;
  const whole = readFileSync(`node_modules/@fontsource-variable/${family}/files/${name}`);
  const variationAxes = { wght: { min: 400, max: 700 } };
  const options = { targetFormat: "woff2", keepFeatures, variationAxes };
  writeFileSync(path.join(out, name), await subsetFont(whole, CHARACTERS, options));
}
