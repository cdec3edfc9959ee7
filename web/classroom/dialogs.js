// Setting a scene up for a class, and getting it to them.
import {
  answerHidden,
  commit,
  controls,
  copyLink,
  isHidden,
  isLocked,
  linkTo,
  linkWarning,
  report,
  scene,
  solver,
} from "../shell/index.js";
import { button, choices, copyText, field, h, notify, openDialog, svg, t, text, toggle } from "../ui/index.js";
import { assignment, role } from "./assignment.js";

const [TITLE_LENGTH, NOTE_LENGTH] = [120, 2000];
/** The blank modules that the QR standard asks for on each side. */
const QUIET_ZONE = 4;
/** Nobody types a longer link. */
const TYPABLE = 90;

/** The link for others, who are not presenting. If there is none, `copyLink` says why. */
async function linkForOthers() {
  const link = await linkTo({ ...scene(), present: undefined });
  if (link === null) await copyLink();
  return link;
}

/**
 * @param {string} content
 * @param {string} key what to say afterwards
 */
async function copy(content, key) {
  if (await copyText(content)) notify(() => `${t(key)} ${linkWarning()}`, { key: "link" });
}

export function openSetup() {
  role.set("teacher");
  const before = scene();
  const onClose = () => scene() !== before && assignment.set(scene());
  /** @param {"title" | "note"} name */
  const bound = (name) => ({
    value: scene()[name] ?? "",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      commit({ [name]: target.value || undefined }, { merge: name }),
  });
  const copyForStudents = async () => {
    const link = await linkForOthers();
    if (link) await copy(link, "link.copied");
  };
  openDialog({ title: text("classroom.setup.title"), size: "wide", onClose }, () => [
    h(
      "div",
      { id: "setup" },
      h(
        "div",
        { class: "stack" },
        h("p", { class: "muted" }, text("classroom.setup.about")),
        field(text("classroom.title"), h("input", { type: "text", maxlength: TITLE_LENGTH, ...bound("title") })),
        field(text("classroom.note"), h("textarea", { rows: 5, maxlength: NOTE_LENGTH, ...bound("note") })),
        toggle({
          label: text("classroom.hide"),
          help: text("classroom.hide.help"),
          checked: answerHidden,
          onChange: (on) => commit({ hideAnswer: on || undefined }, { exempt: true }),
        }),
      ),
      h(
        "div",
        { class: "stack" },
        h("h3", {}, text("classroom.controls")),
        h("p", { class: "muted small" }, text("classroom.controls.about")),
        h("div", { class: "accesses" }, controls().map(access)),
      ),
      h(
        "div",
        { class: "actions" },
        button({ label: text("classroom.qr"), onclick: () => openCode().catch(report) }),
        button({
          kind: "primary",
          icon: "link",
          label: text("classroom.setup.copy"),
          onclick: () => copyForStudents().catch(report),
        }),
      ),
    ),
  ]);
}

/** @param {ReturnType<typeof controls>[number]} control */
function access({ id, label }) {
  /** @param {string} state */
  const onChange = (state) => {
    /** @param {"hidden" | "locked"} list */
    const after = (list) => {
      const ids = (scene()[list] ?? []).filter((other) => other !== id).concat(state === list ? [id] : []);
      return ids.length > 0 ? ids : undefined;
    };
    commit({ hidden: after("hidden"), locked: after("locked") });
  };
  return [
    h("span", {}, label),
    choices({
      label,
      options: ["free", "locked", "hidden"].map((value) => ({
        value,
        label: text(`classroom.access.${value}`),
        help: text(`classroom.access.${value}.help`),
      })),
      value: () => (isHidden(id) ? "hidden" : isLocked(id) ? "locked" : "free"),
      onChange,
    }),
  ];
}

export async function openCode() {
  const link = await linkForOthers();
  if (!link) return;
  const { size, path } = /** @type {{size: number, path: string}} */ (await solver.call("qrCode", { text: link }));
  const [corner, side] = [-QUIET_ZONE, size + 2 * QUIET_ZONE];
  const picture = () =>
    svg(
      "svg",
      { id: "qr-code", viewBox: [corner, corner, side, side], role: "img", "aria-label": text("classroom.qr.label") },
      svg("rect", { x: corner, y: corner, width: side, height: side }),
      svg("path", { d: path }),
    );
  const caption = () =>
    h(
      "figcaption",
      { class: "stack", hidden: () => link.length > TYPABLE && !linkWarning() },
      link.length <= TYPABLE && h("strong", {}, link),
      h("p", { class: "error-text", hidden: () => !linkWarning() }, linkWarning),
    );
  openDialog({ title: () => scene().title || t("classroom.qr.title"), size: "full" }, () =>
    h("figure", { id: "qr" }, picture(), caption()),
  );
}

export async function openSnippet() {
  const src = await linkForOthers();
  if (!src) return;
  const title = scene().title || "metricmargin";
  const frame = h("iframe", { src, title, width: "100%", height: 640, loading: "lazy", allow: "clipboard-write" });
  const snippet = frame.outerHTML;
  openDialog({ title: text("classroom.embed.title") }, () => [
    h("p", {}, text("classroom.embed.about")),
    field(text("classroom.embed.label"), h("textarea", { class: "code", readonly: true, rows: 7 }, snippet)),
    h("p", { class: "error-text small", hidden: () => !linkWarning() }, linkWarning),
    h(
      "div",
      { class: "actions" },
      button({
        kind: "primary",
        icon: "copy",
        label: text("classroom.embed.copy"),
        onclick: () => copy(snippet, "classroom.embed.copied"),
      }),
    ),
  ]);
}
