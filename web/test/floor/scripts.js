// The built-ins, web APIs, attributes and selectors that scripts use, by their paths in MDN's data.
// Only a type checker can tell an array's `with` from any other, so TypeScript names the owners.
import { isIdentifier, isPropertyAccessExpression, isStringLiteral } from "typescript/ast/is";
import { API } from "typescript/sync";
import { mdn } from "./support.js";

/** TypeScript has interfaces such as ReadonlyArray, ArrayConstructor and Uint8Array where MDN has one or two. */
function memberFeatures(owner, member) {
  const name = owner.replace(/^Readonly|Constructor$/g, "").replace(/^\w+\d+\w*Array$/, "TypedArray");
  const builtIn = name in mdn.javascript.builtins.Intl ? `Intl.${name}` : name;
  return [`javascript.builtins.${builtIn}.${member}`, `api.${name}.${member}`];
}

const globalFeatures = (name) => [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`];

/** MDN files a member under the interface that has it, where TypeScript may name a mixin or a child. */
function lineage(checker, type) {
  if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap((each) => lineage(checker, each));
  const symbol = checker.getApparentType(type)?.getSymbol();
  const declared = symbol && checker.getDeclaredTypeOfSymbol(symbol);
  const bases = declared?.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  return symbol ? [symbol.name, ...bases.flatMap((base) => lineage(checker, base))] : [];
}

/** Attributes, events and selectors reach the browser as keys and strings, which have no types. */
function untypedFeatures(node, isKey) {
  const selectors = [...node.text.matchAll(/:([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`);
  if (!isKey) return selectors;
  const event = `${node.text.replace(/^on/, "")}_event`;
  const events = node.text.startsWith("on") ? [`api.Element.${event}`, `api.HTMLElement.${event}`] : [];
  return [`html.global_attributes.${node.text}`, `html.elements.button.${node.text}`, ...events];
}

function featuresOf(node, { checker }) {
  if (!isIdentifier(node) && !isStringLiteral(node)) return [];
  const { parent } = node;
  if (isPropertyAccessExpression(parent) && parent.name === node) {
    const owners = lineage(checker, checker.getTypeAtLocation(parent.expression));
    const globals = owners.includes("Window") ? globalFeatures(node.text) : [];
    const statics = ["api", "webassembly.api"].map((root) => `${root}.${parent.expression.text}.${node.text}_static`);
    return [...owners.flatMap((owner) => memberFeatures(owner, node.text)), ...globals, ...statics];
  }
  const isKey = parent.name === node && Boolean(parent.parent.properties);
  if (isKey || isStringLiteral(node)) return untypedFeatures(node, isKey);
  const home = checker.getSymbolAtLocation(node)?.declarations[0]?.path;
  return !home || /\/lib\.[\w.]+\.d\.ts$/.test(home) ? globalFeatures(node.text) : [];
}

/**
 * @param {string[]} files absolute paths
 * @returns {{file: string, line: number, feature: string}[]}
 */
export function scriptFeatures(files) {
  const api = new API();
  try {
    const program = api.createProgram(files, {
      allowJs: true,
      checkJs: true,
      strict: true,
      types: [],
      lib: ["esnext", "dom"],
    });
    return files.flatMap((file) => {
      const source = program.getSourceFile(file);
      const found = [];
      source.forEachChild(function visit(node) {
        for (const feature of new Set(featuresOf(node, program.getProject()))) {
          found.push({ file, line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1, feature });
        }
        node.forEachChild(visit);
      });
      return found;
    });
  } finally {
    api.close();
  }
}
