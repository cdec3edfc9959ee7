// Keeps the address bar and the scene in step.
import { computed, effect, fill, notify, signal, t } from "../ui/index.js";
import { explain } from "./errors.js";
import { announceTooLarge, fragmentOf, withdrawTooLarge } from "./share.js";
import { newShelfKey, shelve, unshelve } from "./shelf.js";
import { hello, solver } from "./solver.js";
import { dragging } from "./stage/tools.js";
import { commit, difference, openScene, scene, shared } from "./store.js";

/** @typedef {import("./store.js").Scene} Scene */

// Safari refuses more than 100 writes to the history in 30 seconds.
const WRITE_INTERVAL_MS = 350;
const SHELVED = "local:";
const DRAFT = `metricmargin.draft.${location.pathname}`;

const shelfKey = newShelfKey();
/** The scene that the address stands for. */
const saved = signal(/** @type {Scene | null} */ (null));
const upToDate = computed(() => saved() === scene());
let writing = false;
let opening = false;

/** Opens the scene in the address, with any edits that a reload overtook. */
export async function openAddress() {
  const draft = takeDraft();
  if (draft) history.replaceState(null, "", draft.address);
  if (!(await openFragment())) show(hello().scene);
  if (draft)
    commit(Object.fromEntries(draft.edits.map(([key, value]) => [key, value ?? undefined])), { history: false });
}

export function followAddress() {
  fill(document.documentElement, { "data-saved": upToDate });
  effect(() => {
    if (!upToDate() && !dragging()) void keepWriting();
  });
  addEventListener("hashchange", openFragment);
  addEventListener("pagehide", leaveDraft);
}

/** @param {Scene} next */
function show(next) {
  openScene(next);
  saved.set(scene());
}

async function openFragment() {
  const fragment = location.hash.slice(1);
  const overtaken = () => fragment !== location.hash.slice(1);
  opening = true;
  try {
    const next = await sceneOf(fragment);
    if (overtaken()) return true;
    show(next);
    return true;
  } catch (error) {
    notify(() => `${t("link.unreadable")} ${explain(error)}`, { kind: "error", key: "link" });
    // The scene on screen must get its own address back.
    if (saved() && !overtaken()) saved.set(null);
    return false;
  } finally {
    if (!overtaken()) opening = false;
  }
}

/** @param {string} fragment */
async function sceneOf(fragment) {
  if (fragment === "") return hello().scene;
  if (/^lesson\b/i.test(fragment)) return (await import("../lessons/catalogue.js")).sceneOfShortLink(fragment);
  if (!fragment.startsWith(SHELVED)) return solver.call("decodeLink", { fragment });
  const kept = await unshelve(fragment.slice(SHELVED.length));
  if (!kept) throw new Error(t("link.notHere"));
  return kept;
}

async function keepWriting() {
  if (writing) return;
  writing = true;
  while (!upToDate() && !dragging()) {
    if (!opening) await write(scene());
    await new Promise((resolve) => setTimeout(resolve, WRITE_INTERVAL_MS));
  }
  writing = false;
}

/** @param {Scene} current */
async function write(current) {
  const from = location.hash;
  try {
    const fragment = await fragmentOf(current);
    if (fragment === undefined) await shelve(shelfKey, current);
    // The visitor has followed another link meanwhile.
    if (location.hash !== from) return;
    history.replaceState(null, "", `#${fragment ?? SHELVED + shelfKey}`);
    if (fragment !== undefined) withdrawTooLarge();
    else if (!from.startsWith(`#${SHELVED}`)) announceTooLarge();
  } catch (error) {
    notify(() => `${t("link.notSaved")} ${explain(error)}`, { kind: "error", key: "link" });
  }
  saved.set(current);
}

// Encoding is asynchronous and a closing page cannot wait, so the last edits go to session storage.
function leaveDraft() {
  const edits = Object.entries(difference(saved() ?? shared(), scene()));
  try {
    sessionStorage.setItem(DRAFT, JSON.stringify({ address: location.href, edits }));
  } catch {
    // Storage is full or forbidden; the address still holds all but the last moment.
  }
}

/** @returns {{address: string, edits: [string, unknown][]} | null} */
function takeDraft() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    const draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? "null");
    sessionStorage.removeItem(DRAFT);
    const returned = visit?.type === "back_forward" && draft?.address === location.href;
    return visit?.type === "reload" || returned ? draft : null;
  } catch {
    return null;
  }
}
