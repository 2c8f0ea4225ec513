// What tfrun serve adds to each page: it follows the builds, reloads the page
// in place and shows what is wrong.

/**
 * @typedef {{file: string, line: number, message: string}} BuildProblem
 * @typedef {{building: boolean, pages: string, assets: string, problems: BuildProblem[]}} BuildStatus
 * @typedef {{reload(): Promise<void>, showProblems(problems: BuildProblem[]): void}} LivePage
 */

(() => {
  const loaded = { .../** @type {HTMLElement} */ (document.currentScript).dataset };
  const page = () => /** @type {LivePage | undefined} */ (Reflect.get(window, "tfrun"));

  const badge = document.createElement("div");
  badge.id = "tfrun-status";
  badge.role = "status";
  badge.style.cssText =
    "position:fixed;right:1rem;bottom:1rem;z-index:99;padding:.3rem .8rem;border-radius:1rem;" +
    "font:.875rem system-ui,sans-serif;background:var(--text,CanvasText);color:var(--bg,Canvas)";
  let timer = 0;

  /**
   * Shows text in the corner, unless something else is said within a moment.
   * @param {string} text
   */
  function say(text) {
    clearTimeout(timer);
    badge.remove();
    badge.textContent = text;
    if (text) timer = window.setTimeout(() => document.body.append(badge), 400);
  }

  /**
   * Returns the problems of this page, and too few of the others to bury it.
   * @param {BuildProblem[]} problems
   */
  function nearby(problems) {
    const file = document.querySelector("main")?.dataset.file;
    const others = problems.filter((p) => p.file !== file);
    if (others.length > 3) {
      others.splice(2, Infinity, { file: "", line: 0, message: `and ${others.length - 2} more in other files; the terminal lists them` });
    }
    return [...problems.filter((p) => p.file === file), ...others];
  }

  /** @param {BuildStatus} status */
  async function apply({ building, pages, assets, problems }) {
    const site = page();
    if (pages !== loaded.pages) {
      if (!site || assets !== loaded.assets || loaded.found !== "true") return location.reload();
      loaded.pages = pages;
      await site.reload();
    }
    const plain = document.getElementById("tfrun-problems");
    if (plain) {
      plain.textContent = problems.map((p) => [p.file, p.line, ` ${p.message}`].filter(Boolean).join(":").trim()).join("\n");
    }
    site?.showProblems(nearby(problems));
    // A problem may be shown far from where the author is looking.
    const failed = problems.length ? `${problems.length} problem${problems.length > 1 ? "s" : ""}` : "";
    say(building ? "Building…" : failed);
  }

  /** @type {EventSource | undefined} */
  let events;
  let queue = Promise.resolve();

  // A browser has six connections to a host, so only a visible page holds one.
  function follow() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.tfrun/events");
    events.onerror = () => say("tfrun serve has stopped");
    events.onmessage = (event) => {
      queue = queue.then(() => apply(JSON.parse(event.data))).catch(() => location.reload());
    };
  }

  document.addEventListener("visibilitychange", follow);
  follow();
})();
