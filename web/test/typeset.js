// Typesets the lessons' TeX as MathML. `npm run typeset` writes it to assets/lessons/math.json.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import temml from "temml";

const asset = (name) => new URL(`../../assets/lessons/${name}.json`, import.meta.url);

export const readAsset = (name) => JSON.parse(readFileSync(asset(name), "utf8"));

export const lessons = readAsset("index").map((id) => ({ id, ...readAsset(id) }));

/** Every passage of every step, as {en, zh}. */
export const passages = lessons.flatMap(({ steps }) => steps.flatMap(({ say, task, moral }) => [say, task, moral]));

export function typeset() {
  const formulas = passages.flatMap(Object.values).flatMap((passage) => [...passage.matchAll(/\$(.+?)\$/g)]);
  const sorted = formulas.map(([, tex]) => tex).sort();
  return Object.fromEntries(sorted.map((tex) => [tex, temml.renderToString(tex, { throwOnError: true, xml: true })]));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(asset("math"), `${JSON.stringify(typeset(), null, 2)}\n`);
}
