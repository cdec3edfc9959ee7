// The oldest browsers that the page serves, and what MDN's data says that they lack.
import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { chrome: "109", firefox: "115", safari: "16.4", safari_ios: "16.4" };

/** Features that the page may use, with all their values, because a browser does as well without them. */
const DISPENSABLE = [
  // For a mouse, which iOS lacks.
  "css.properties.cursor",
  "css.properties.resize",
  // For a touch screen, which Safari on a Mac lacks.
  "api.Touch",
  "api.TouchEvent",
  "html.global_attributes.autocapitalize",
  // Only Safari corrects what is typed unasked.
  "html.global_attributes.autocorrect",
  // Safari has no forced colours.
  "css.properties.forced-color-adjust",
  // Each has a fallback beside it.
  "css.properties.font-family.math",
  "css.properties.user-select",
  // Only the size of a scroll bar or of a formula's letters differs.
  "css.properties.scrollbar-gutter",
  "css.properties.scrollbar-width",
  "css.properties.font-size-adjust",
];

/** What has a maker's prefix is meant for that maker's browsers alone. */
const isDispensable = (feature) =>
  feature.includes(".-webkit-") || DISPENSABLE.some((path) => `${feature}.`.startsWith(`${path}.`));

const atMost = (version, limit) => version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

function supports(statements, version) {
  return [statements].flat().some(({ version_added: added, version_removed: removed, ...terms }) => {
    const plain = !terms.flags && !terms.prefix && !terms.alternative_name;
    return plain && added && atMost(added, version) && !(removed && atMost(removed, version));
  });
}

/**
 * A complaint if the feature is beyond the floor, else nothing. What MDN does not list is let through.
 * @param {string} feature a path in MDN's data, such as css.selectors.has
 * @returns {string[]}
 */
export function complaintAbout(feature) {
  const support = feature.split(".").reduce((node, key) => node?.[key], mdn)?.__compat?.support;
  if (!support || isDispensable(feature)) return [];
  const lacking = Object.entries(FLOOR).filter(([browser, version]) => !supports(support[browser], version));
  const names = lacking.map(([browser, version]) => `${mdn.browsers[browser].name} ${version}`);
  return names.length > 0 ? [`${feature} is not in ${names.join(", ")}`] : [];
}
