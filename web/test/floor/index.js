// Finds what an exported site uses and the oldest browsers lack. It reads the export, not the
// sources, since that is what browsers get: flattened style sheets, and Go's own loader too.
import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join, relative, resolve } from "node:path";
import { parse } from "acorn";
import { scriptFeatures } from "./scripts.js";
import { styleFeatures } from "./styles.js";
import { complaintAbout } from "./support.js";

const filesUnder = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)],
  );

/** The floor has all the syntax of ES2022. The script that turns older browsers away keeps to ES5. */
function syntaxComplaints(file) {
  const edition = basename(file) === "floor.js" ? 5 : 2022;
  try {
    parse(readFileSync(file, "utf8"), { ecmaVersion: edition, sourceType: edition === 5 ? "script" : "module" });
    return [];
  } catch (error) {
    return [{ file, line: error.loc.line, complaint: `the syntax is not that of ES${edition}` }];
  }
}

/** @param {string} html */
function markupFeatures(html) {
  return [...html.matchAll(/<([a-z]\w*)([^>]*)>/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const attributes = rest.replace(/"[^"]*"/g, "").match(/[\w-]+/g) ?? [];
    const paths = attributes.flatMap((name) => [`global_attributes.${name}`, `elements.${tag}.${name}`]);
    const line = html.slice(0, index).split("\n").length;
    return [`elements.${tag}`, ...paths].map((path) => ({ line, feature: `html.${path}` }));
  });
}

/**
 * @param {string} site a folder
 * @returns {string[]} a line for each fault
 */
export function beyondFloor(site) {
  const files = filesUnder(resolve(site));
  const ofType = (extension) => files.filter((file) => extname(file) === extension);
  const read = (features) => (file) => features(readFileSync(file, "utf8")).map((use) => ({ file, ...use }));
  const uses = [
    ...ofType(".html").flatMap(read(markupFeatures)),
    ...ofType(".css").flatMap(read(styleFeatures)),
    ...scriptFeatures(ofType(".js")),
  ];
  return [
    ...ofType(".js").flatMap(syntaxComplaints),
    ...uses.flatMap((use) => complaintAbout(use.feature).map((complaint) => ({ ...use, complaint }))),
  ].map(({ file, line, complaint }) => `${relative(site, file)}:${line}: ${complaint}`);
}
