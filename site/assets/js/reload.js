// What tfrun serve calls, through window.tfrun.

/** @type {Map<string, boolean>} How each panel and switch stood when it was built. */
let builtState = new Map();

/** Returns the panels and switches by keys that hold from one build to the next. */
function controls() {
  /** @type {Map<string, HTMLElement>} */
  const byKey = new Map();
  for (const control of all(document, ".frame details, .switch input")) {
    const panel = control.closest("[data-panel]")?.getAttribute("data-panel");
    let key = [control.closest("[id]")?.id, panel, control.tagName, control.className].join(" ");
    while (byKey.has(key)) key += "+";
    byKey.set(key, control);
  }
  return byKey;
}

/** @param {HTMLElement} control */
function isOn(control) {
  return control instanceof HTMLInputElement ? control.checked : control.hasAttribute("open");
}

function rememberControls() {
  builtState = new Map([...controls()].map(([key, control]) => [key, isOn(control)]));
}

/** Swaps in the page as it now is, keeping what the reader did to it. */
async function reloadInPlace() {
  const response = await fetch(location.href, { cache: "no-store" });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const frame = one(fresh, ".frame");
  const assets = (/** @type {Document} */ page) => all(page, "head > script[defer], link[rel=stylesheet]").map((e) => e.outerHTML).join();
  if (!frame || assets(fresh) !== assets(document) || one(fresh, ".dg-pending")) {
    location.reload();
    return;
  }
  const touched = [...controls()].filter(([key, control]) => isOn(control) !== builtState.get(key));
  const scrolled = { page: scrollY, sidebar: one(document, ".sidebar")?.scrollTop, call: inspector.content.scrollTop };

  document.title = fresh.title;
  one(document, ".brand span")?.replaceChildren(textOf(fresh, ".brand span"));
  one(document, ".frame")?.replaceWith(frame);
  enhance();
  searchLoaded = undefined;

  const now = controls();
  for (const [key, old] of touched) {
    const control = now.get(key);
    if (control instanceof HTMLInputElement) control.checked = isOn(old);
    else control?.toggleAttribute("open", isOn(old));
  }
  const call = inspector.call && document.getElementById(inspector.call.id);
  if (call) openCall((inspector.call = call));
  else closeCall();
  inspector.content.scrollTop = scrolled.call;
  one(document, ".sidebar")?.scrollTo(0, scrolled.sidebar ?? 0);
  scrollTo(0, scrolled.page);
}

/**
 * Shows each problem at the step that holds its line, or else above the page.
 * @param {Problem[]} problems
 */
function showProblems(problems) {
  for (const old of all(document, ".finding.problem")) old.remove();
  const main = one(document, "main");
  for (const { file, line = 0, message } of problems.toReversed()) {
    const step = all(document, ".step[data-lines]").find((candidate) => {
      const [first, last] = (candidate.dataset.lines ?? "").split(" ").map(Number);
      return file === main?.dataset.file && first <= line && line <= last;
    });
    const place = element("small", {}, [file, line].filter(Boolean).join(":"));
    const text = element("p", {}, element("b", {}, "Error"), " ", message, " ", place);
    (step ?? main)?.prepend(element("div", { class: "finding problem", role: "alert" }, text));
  }
}
