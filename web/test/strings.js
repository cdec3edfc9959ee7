// The page's strings, read from assets/strings.
import { readdirSync, readFileSync } from "node:fs";

const folder = (language) => new URL(`../../assets/strings/${language}/`, import.meta.url);

/** Each file's strings, by the file's name. */
export function stringFiles(language) {
  const read = (name) => JSON.parse(readFileSync(new URL(name, folder(language)), "utf8"));
  return Object.fromEntries(readdirSync(folder(language)).map((name) => [name, read(name)]));
}

export const strings = (language) => Object.assign({}, ...Object.values(stringFiles(language)));
