import { downloadJson } from "./download.js";
import { preference } from "./preferences.js";
import { batch, signal } from "./signal.js";

/** @typedef {"en" | "zh"} Language */
/** @typedef {{code: string, text: string, args?: Record<string, string>}} Message */

/** @type {readonly Language[]} */
const LANGUAGES = ["en", "zh"];

/** @param {string | null} tag */
const languageOf = (tag) => LANGUAGES.find((code) => code === tag?.toLowerCase().split("-")[0]);

const chosen = preference("language", LANGUAGES, navigator.languages.map(languageOf).find(Boolean) ?? "en");
const shown = signal(languageOf(new URLSearchParams(location.search).get("lang")) ?? chosen());
/** @type {Record<Language, import("./signal.js").Signal<Map<string, string>>>} */
const tables = { en: signal(new Map()), zh: signal(new Map()) };
/** @type {Set<string>} */
const features = new Set();
/** @type {Map<string, Promise<void>>} */
const requests = new Map();

/** The language on screen. */
export const language = () => shown();

/** @param {Language} code */
export async function setLanguage(code) {
  await Promise.all([...features].map((feature) => fetchStrings(code, feature)));
  batch(() => {
    chosen.set(code);
    shown.set(code);
  });
  // A feature may have started while the others' strings were on their way.
  await Promise.all([...features].map(loadStrings));
}

/**
 * Loads assets/strings/<language>/<feature>.json, now and after each change of language.
 * @param {string} feature
 */
export function loadStrings(feature) {
  features.add(feature);
  return fetchStrings(shown(), feature);
}

/**
 * The string for `key`, with each {name} filled in.
 * @param {string} key
 * @param {Record<string, string | number>} [args]
 */
export function t(key, args = {}) {
  return expand(tables[shown()]().get(key) ?? key, args);
}

/**
 * `t` as a live label.
 * @param {string} key
 */
export const text = (key) => () => t(key);

/**
 * Translates a message from Go. English comes with it; other languages load when first needed.
 * @param {Message} message
 */
export function say({ code, text: english, args = {} }) {
  if (shown() === "en" || !code) return english;
  const template = tables[shown()]().get(code);
  if (template) return expand(template, args);
  // Without the translation the English still says what happened.
  fetchStrings(shown(), `go-${code.split(".")[0]}`).catch(() => {});
  return english;
}

/**
 * @param {string} template
 * @param {Record<string, string | number>} args
 */
function expand(template, args) {
  return template.replace(/\{(\w+)\}/g, (hole, name) => (Object.hasOwn(args, name) ? String(args[name]) : hole));
}

/**
 * @param {Language} code
 * @param {string} feature
 */
function fetchStrings(code, feature) {
  const url = new URL(`../../assets/strings/${code}/${feature}.json`, import.meta.url).href;
  const request =
    requests.get(url) ??
    downloadJson(url).then((file) => {
      const strings = Object.entries(file);
      tables[code].set(new Map([...tables[code](), ...strings]));
    });
  requests.set(url, request);
  request.catch(() => requests.delete(url));
  return request;
}
