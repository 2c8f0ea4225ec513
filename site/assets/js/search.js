// The dialog of search. Its index and ranking are loaded when it first opens.

/** @type {Promise<unknown> | undefined} */
let searchLoaded;

function loadSearch() {
  searchLoaded ??= new Promise((resolve, reject) => {
    const script = element("script", { src: `${document.documentElement.dataset.root}assets/search.js` });
    script.addEventListener("load", resolve);
    script.addEventListener("error", () => {
      searchLoaded = undefined;
      reject(new Error("The search index could not be loaded."));
    });
    document.head.append(script);
  });
  return searchLoaded;
}

/**
 * @param {SearchHit} hit
 * @param {number} i
 */
function searchOption(hit, i) {
  const marked = (/** @type {string[]} */ parts) => parts.map((part, j) => (j % 2 ? element("mark", {}, part) : part));
  return element(
    "a",
    { href: document.documentElement.dataset.root + hit.url, id: `_hit${i}`, role: "option", tabindex: "-1" },
    element("small", {}, hit.place),
    element("b", {}, ...marked(hit.title)),
    element("span", {}, ...marked(hit.excerpt)),
  );
}

function searchDialog() {
  const input = element("input", {
    role: "combobox", "aria-label": "Search", "aria-controls": "_hits", "aria-expanded": "false",
    placeholder: "Search, or paste an error", autocomplete: "off", spellcheck: "false",
  });
  const list = element("div", { id: "_hits", role: "listbox", "aria-label": "Results", hidden: "" });
  const status = element("p", { class: "hint", role: "status" });
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = element("dialog", { class: "search", "aria-label": "Search" }, element("div", {}, input, close), list, status);
  let active = 0;

  const select = (/** @type {number} */ index) => {
    const options = all(list, "a");
    active = (index + options.length) % options.length;
    options.forEach((option, i) => (option.ariaSelected = String(i === active)));
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    options[active]?.scrollIntoView({ block: "nearest" });
  };
  const update = async () => {
    try {
      await loadSearch();
    } catch (error) {
      status.textContent = error instanceof Error ? error.message : "";
      return;
    }
    const hits = window.tfrun.search?.(input.value) ?? [];
    list.replaceChildren(...hits.map(searchOption));
    list.hidden = hits.length === 0;
    input.ariaExpanded = String(hits.length > 0);
    if (!input.value.trim()) status.textContent = "Type a method, an RPC, a question or the text of an error.";
    else status.textContent = ["Nothing found.", "1 result."][hits.length] ?? `${hits.length} results.`;
    select(0);
  };

  input.addEventListener("input", update);
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown") select(active + 1);
    else if (event.key === "ArrowUp") select(active - 1);
    else if (event.key === "Enter" && !event.isComposing) all(list, "a")[active]?.click();
    else return;
    event.preventDefault();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("a"))) dialog.close();
  });
  document.body.append(dialog);
  return () => {
    if (!dialog.open) dialog.showModal();
    input.select();
    update();
  };
}

function startSearch() {
  const button = one(document, ".find");
  if (!button) return;
  /** @type {(() => void) | undefined} */
  let show;
  const open = () => (show ??= searchDialog())();
  button.addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement && event.target.type === "text";
    if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
      event.preventDefault();
      open();
    }
  });
}
