// The features that a style sheet uses, by their paths in MDN's data.
import { parse, walk } from "css-tree";
import { mdn } from "./support.js";

/** Where MDN keeps each function, such as color-mix under css.types.color. */
const FUNCTIONS = new Map();
(function index(node, path) {
  for (const [name, child] of Object.entries(node)) {
    if (name === "__compat") continue;
    if (child.__compat?.description?.includes(`${name}()`)) FUNCTIONS.set(name, `${path}.${name}`);
    index(child, `${path}.${name}`);
  }
})(mdn.css.types, "css.types");

/** MDN lists units in families. */
const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];

/** @param {{rule: unknown, declaration: {property: string} | null}} around */
function featureOf(node, { rule, declaration }) {
  switch (node.type) {
    case "Rule":
    case "NestingSelector":
      return rule && "css.selectors.nesting";
    case "Atrule":
      return rule ? "css.selectors.nesting" : `css.at-rules.${node.name}`;
    case "Feature":
      return `css.at-rules.media.${node.name}`;
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return `css.selectors.${node.name}`;
    case "Declaration":
      return `css.properties.${node.property}`;
    case "Identifier":
      return declaration && `css.properties.${declaration.property}.${node.name}`;
    case "Function":
      return FUNCTIONS.get(node.name);
    case "Dimension":
      return `css.types.length.${UNITS.find(([family]) => family.test(node.unit))?.[1] ?? node.unit}`;
  }
}

/**
 * @param {string} css
 * @returns {{line: number, feature: string}[]}
 */
export function styleFeatures(css) {
  const found = [];
  const note = (node, feature) => feature && found.push({ line: node.loc.start.line, feature });
  walk(parse(css, { positions: true, parseCustomProperty: true }), function (node) {
    note(node, featureOf(node, this));
    // The parser leaves raw a var()'s fallback, and a nested rule that does not start with &.
    if (node.type !== "Raw") return;
    if (node.value.includes("{")) note(node, "css.selectors.nesting");
    for (const [, name] of node.value.matchAll(/([\w-]+)\(/g)) note(node, FUNCTIONS.get(name));
  });
  return found;
}
