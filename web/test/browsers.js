// Finds the system's browsers. The tests download none of their own.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * @param {string} setting environment variable that overrides the search
 * @param {string[]} names
 */
function findProgram(setting, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[setting] || candidates.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on PATH: install it, or set ${setting} to its path.`);
  return found;
}

export function firefoxPath() {
  return findProgram("FIREFOX", ["firefox-esr", "firefox"]);
}

export function chromiumOptions() {
  return {
    executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: [
      "--disable-quic",
      "--enable-unsafe-swiftshader",
      // Names under .test give insecure origins on loopback; no other name resolves.
      "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  };
}
