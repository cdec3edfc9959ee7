import { copyText, notify, signal, t, text } from "../ui/index.js";
import { report } from "./errors.js";
import { solver } from "./solver.js";
import { scene } from "./store.js";

/** Set by the feature that can save the scene as a file. */
export const saveSceneFile = signal(/** @type {(() => unknown) | null} */ (null));

/** @param {string} host */
const isLoopback = (host) => /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(host);

/** The page's address as others reach it: a server started with --lan names its own. */
function base() {
  const lan = document.querySelector('meta[name="share-base"]')?.getAttribute("content");
  return new URL(lan && isLoopback(location.hostname) ? lan : location.origin + location.pathname);
}

/**
 * The part of a link after "#", or undefined if the scene is too large for one.
 * @param {import("./store.js").Scene} target
 */
export async function fragmentOf(target) {
  const { fragment } = await solver.call("encodeLink", { scene: target });
  return target.lesson ? (await import("../lessons/catalogue.js")).shorten(target.lesson, fragment) : fragment;
}

/**
 * The address that opens `target`, or null if it is too large for one.
 * @param {import("./store.js").Scene} target
 */
export async function linkTo(target) {
  const fragment = await fragmentOf(target);
  return fragment === undefined ? null : `${base().href}#${fragment}`;
}

/** Says so when a link would open on this computer alone. */
export const linkWarning = () => (isLoopback(base().hostname) ? t("link.loopback") : "");

export async function copyLink() {
  try {
    const link = await linkTo(scene());
    if (link === null) return announceTooLarge();
    if (await copyText(link)) notify(() => `${t("link.copied")} ${linkWarning()}`, { key: "link" });
  } catch (error) {
    report(error);
  }
}

let dismissTooLarge = () => {};

export const withdrawTooLarge = () => dismissTooLarge();

export function announceTooLarge() {
  const run = saveSceneFile();
  dismissTooLarge = notify(text("link.tooLarge"), {
    key: "link",
    action: run ? { label: text("link.saveFile"), run } : undefined,
  });
}
