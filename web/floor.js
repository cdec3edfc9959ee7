// Shows one sentence in place of the page in a browser that is too old for it. Any browser must
// be able to read this, so it is a classic script in ES5, which runs before main.js.
// biome-ignore-all lint/complexity/useArrowFunction: ES5
(function () {
  /** A browser that has module workers reads the option; the exception keeps the worker from starting. */
  function hasModuleWorkers() {
    var asked = false;
    try {
      new Worker("", {
        /** @returns {never} */
        get type() {
          asked = true;
          throw new Error("no worker is wanted");
        },
      }).terminate();
    } catch (_expected) {}
    return asked;
  }

  // Of what the page uses, these came last to Chrome, to Safari and to Firefox.
  if ("MathMLElement" in window && matchMedia("(width >= 0px)").matches && hasModuleWorkers()) return;
  document.documentElement.setAttribute("data-too-old", "");
  /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
})();
