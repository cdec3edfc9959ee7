// The points as an editable table. It shows one page of rows and of columns, so its cost does not grow with them.
import { allowed, change, commit, redo, scene, undo } from "../shell/index.js";
import {
  button,
  classIcon,
  computed,
  field,
  h,
  notify,
  numberInput,
  openDialog,
  sameJson,
  signal,
  t,
  text,
  when,
} from "../ui/index.js";

/** @typedef {import("../solver/types.js").Data} Data */

const ROWS = 20;
const COLUMNS = 8;
const LARGEST = 1e100;
const LONGEST = 10000;

const data = () => scene().data;
const count = () => data().labels.length;
const numbers = () => (data().matrix?.length ? (data().matrix ?? []) : data().points);

/** @param {Partial<Data>} fields */
const edit = (fields) => commit({ data: { ...data(), ...fields } });

/**
 * @template T
 * @param {T[]} items
 * @param {number} index
 * @param {T} item
 */
const replaced = (items, index, item) => items.map((old, i) => (i === index ? item : old));

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

function columnNames() {
  const { strings, matrix, names, columns, points } = data();
  if (strings?.length) return [t("data.string")];
  if (matrix?.length) return matrix.map((_, i) => names?.[i] || String(i + 1));
  const dimension = points[0]?.length ?? 2;
  if (columns?.length === dimension) return columns;
  return dimension === 2 ? ["x", "y"] : range(1, dimension + 1).map((i) => `x${i}`);
}

/**
 * A window onto `total` items.
 * @param {() => number} total
 * @param {number} size
 */
function createPager(total, size) {
  const wanted = signal(0);
  const from = () => Math.max(0, Math.min(wanted(), Math.floor((total() - 1) / size) * size));
  const to = () => Math.min(from() + size, total());
  /** @param {number} index */
  const show = (index) => wanted.set(Math.max(0, Math.floor(index / size) * size));
  /** @param {"rows" | "columns"} what */
  const controls = (what) =>
    h(
      "div",
      { class: "row pager" },
      button({
        kind: "icon",
        icon: "previous",
        label: text(`data.${what}.previous`),
        "aria-disabled": () => from() === 0,
        onclick: () => show(from() - size),
      }),
      h("span", { role: "status" }, () => t(`data.${what}`, { from: from() + 1, to: to(), total: total() })),
      button({
        kind: "icon",
        icon: "next",
        label: text(`data.${what}.next`),
        "aria-disabled": () => to() === total(),
        onclick: () => show(from() + size),
      }),
    );
  return { from, to, show, controls, needed: () => total() > size };
}

export function openTable() {
  openDialog({ title: text("data.table.title"), size: "wide" }, () => {
    const names = computed(columnNames, sameJson);
    const rows = createPager(count, ROWS);
    const columns = createPager(() => names().length, COLUMNS);
    const outline = computed(
      () => ({
        rows: range(rows.from(), rows.to()),
        columns: range(columns.from(), columns.to()),
        names: names(),
        classes: data().classes.length,
        strings: Boolean(data().strings?.length),
      }),
      sameJson,
    );
    /** @param {number} row @param {string} control */
    const focus = (row, control) => {
      rows.show(row);
      const target = host.querySelector(`[data-row="${row}"] ${control}`) ?? add;
      if (target instanceof HTMLElement) target.focus();
    };
    /** @param {number} row */
    const remove = async (row) => {
      if (await change({ remove: [row] })) focus(Math.min(row, count() - 1), "button");
    };
    const add = button({
      icon: "plus",
      label: text("data.add"),
      hidden: () => Boolean(data().matrix?.length),
      disabled: () => !allowed("points"),
      onclick: () => {
        addPoint();
        focus(count() - 1, "input");
      },
    });
    const host = h(
      "fieldset",
      { class: "scroll point-table", disabled: () => !allowed("points") },
      when(outline, (shown) => grid(shown, remove)),
    );
    const jump = numberInput({
      value: () => rows.from() + 1,
      min: 1,
      step: 1,
      onChange: (row) => rows.show(row - 1),
    });
    return [
      h(
        "p",
        { class: "muted small" },
        () => [data().source, data().scaling && t("data.scaled")].filter(Boolean).join(" · ") || t("data.table.help"),
      ),
      when(() => data().classes.length, classNames),
      host,
      h(
        "div",
        { class: "row table-tools" },
        add,
        when(rows.needed, () => [rows.controls("rows"), field(text("data.goTo"), jump)]),
        when(columns.needed, () => columns.controls("columns")),
        when(
          () => allowed("history"),
          () => [
            button({ kind: "icon", icon: "undo", label: text("data.undo"), onclick: undo }),
            button({ kind: "icon", icon: "redo", label: text("data.redo"), onclick: redo }),
          ],
        ),
      ),
    ];
  });
}

/** Repeats the last point, which is then edited; the first lies in the middle of the view. */
function addPoint() {
  const { points, strings, labels, names } = data();
  edit({
    ...(strings?.length
      ? { strings: [...strings, strings.at(-1) ?? ""] }
      : { points: [...points, points.at(-1) ?? [scene().view.x, scene().view.y]] }),
    labels: [...labels, labels.at(-1) ?? 0],
    ...(names?.length ? { names: [...names, ""] } : {}),
  });
}

/**
 * A box for text that is not empty. What `onChange` does not take is put back.
 * @param {() => string} value
 * @param {(value: string) => void} onChange
 * @param {() => string} label
 */
function textInput(value, onChange, label) {
  const onchange = () => {
    const typed = input.value.trim().normalize();
    if (typed && typed !== value()) onChange(typed);
    input.value = value();
  };
  const input = h("input", {
    type: "text",
    spellcheck: "false",
    maxlength: LONGEST,
    value,
    onchange,
    "aria-label": label,
  });
  return input;
}

/** @param {number} classes */
function classNames(classes) {
  /** @param {number} index @param {string} name */
  const rename = (index, name) => {
    if (data().classes.includes(name)) notify(() => t("data.classTaken", { name }));
    else edit({ classes: replaced(data().classes, index, name) });
  };
  const boxes = range(0, classes).map((i) =>
    h(
      "span",
      { class: "row" },
      classIcon(i, data().classes.length),
      textInput(
        () => data().classes[i] ?? "",
        (name) => rename(i, name),
        () => t("data.className", { number: i + 1 }),
      ),
    ),
  );
  return h("fieldset", { class: "row class-names", disabled: () => !allowed("points") }, boxes);
}

/** @param {number} row @param {number} column @param {number} value */
function setNumber(row, column, value) {
  const { matrix, points } = data();
  if (value === numbers()[row]?.[column]) return;
  if (Math.abs(value) > LARGEST) notify(text("data.outOfRange"));
  else if (!matrix?.length) edit({ points: replaced(points, row, replaced(points[row] ?? [], column, value)) });
  else if (value < 0) notify(text("data.negative"));
  else {
    const half = replaced(matrix, row, replaced(matrix[row] ?? [], column, value));
    edit({ matrix: replaced(half, column, replaced(half[column] ?? [], row, value)) });
  }
}

/**
 * @param {{rows: number[], columns: number[], names: string[], classes: number, strings: boolean}} shown
 * @param {(row: number) => void} remove
 */
function grid({ rows, columns, names, classes, strings }, remove) {
  if (rows.length === 0) return h("p", { class: "muted" }, text("data.table.empty"));
  /** @param {number} row @param {number} column */
  const cell = (row, column) => {
    const label = () => t("data.cell", { column: names[column] ?? "", row: row + 1 });
    if (strings) {
      const all = () => data().strings ?? [];
      return textInput(
        () => all()[row] ?? "",
        (value) => edit({ strings: replaced(all(), row, value) }),
        label,
      );
    }
    return numberInput({
      value: () => numbers()[row]?.[column] ?? 0,
      onChange: (value) => setNumber(row, column, value),
      readonly: () => Boolean(data().matrix?.length) && row === column,
      "aria-label": label,
    });
  };
  /** @param {number} row */
  const classChoice = (row) => {
    const select = h(
      "select",
      {
        value: () => String(data().labels[row]),
        "aria-label": () => t("data.cell", { column: t("data.class"), row: row + 1 }),
        onchange: () => edit({ labels: replaced(data().labels, row, Number(select.value)) }),
      },
      range(0, classes).map((i) => h("option", { value: String(i) }, () => data().classes[i] ?? "")),
    );
    const index = computed(() => data().labels[row] ?? 0);
    return h("span", { class: "row" }, () => classIcon(index(), data().classes.length), select);
  };
  /** @param {number} row */
  const line = (row) =>
    h(
      "tr",
      { "data-row": row },
      h("th", { scope: "row" }, () => [row + 1, data().names?.[row]].filter(Boolean).join(" ")),
      columns.map((column) => h("td", {}, cell(row, column))),
      h("td", {}, classChoice(row)),
      h(
        "td",
        {},
        button({
          kind: "icon",
          icon: "trash",
          label: () => t("data.remove", { row: row + 1 }),
          onclick: () => remove(row),
        }),
      ),
    );
  const headings = [text("data.point"), ...columns.map((column) => names[column]), text("data.class")];
  return h(
    "table",
    { class: "table" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((name) => h("th", { scope: "col" }, name)),
        h("td"),
      ),
    ),
    h("tbody", {}, rows.map(line)),
  );
}
