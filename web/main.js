import { features } from "./features.js";
import { explain, report } from "./shell/errors.js";
import { mountHeader } from "./shell/header.js";
import { followAddress, openAddress } from "./shell/link.js";
import { applyModes } from "./shell/modes.js";
import { mountSidebar } from "./shell/panels/sidebar.js";
import { mountReadout } from "./shell/readout.js";
import { settled, startSolving } from "./shell/solution.js";
import { greet } from "./shell/solver.js";
import { mountStage } from "./shell/stage/stage.js";
import { mountToolbar } from "./shell/stage/toolbar.js";
import { mountViews } from "./shell/views.js";
import { button, byId, h, loadStrings, t } from "./ui/index.js";
import { hostNotices } from "./ui/notice.js";

const loading = byId("loading");

async function start() {
  hostNotices();
  applyModes();
  await loadStrings("page");
  loading.textContent = t("page.loading");
  await greet();
  await openAddress();
  mountHeader();
  mountToolbar();
  mountReadout();
  mountSidebar();
  mountViews();
  mountStage();
  startSolving();
  followAddress();
  await settled();
  loading.remove();
  await Promise.all(
    features.map((load) =>
      load()
        .then((feature) => feature.start())
        .catch(report),
    ),
  );
  document.documentElement.toggleAttribute("data-ready", true);
}

start().catch((error) => {
  loading.replaceChildren(
    h(
      "div",
      { class: "stack", role: "alert" },
      h("strong", {}, t("page.cannotStart")),
      h("p", {}, explain(error)),
      button({ label: t("page.reload"), onclick: () => location.reload() }),
    ),
  );
});
