// The inspector shows one call beside the page. The page holds every call in
// its step's list, where it opens in place without this script.

const inspector = {
  panel: element("aside", { class: "inspector", "aria-label": "Opened call", tabindex: "-1", hidden: "" }),
  heading: element("div", { "aria-live": "polite" }),
  content: element("div", { tabindex: "0" }),
  previous: iconButton("previous", "Previous call", () => walk(-1)),
  next: iconButton("next", "Next call", () => walk(1)),
  /** @type {HTMLElement | null} */
  call: null,
  /** @type {HTMLElement | null} What gets the focus back. */
  opener: null,
  /** The attribute that is being followed, if any. */
  attribute: "",
};

/** @param {Element} inside */
function callsOfStep(inside) {
  return all(inside.closest(".step"), ".call");
}

/**
 * Returns the arrows and the row of the list that stand for a call.
 * @param {HTMLElement} call
 */
function marksOf(call) {
  const arrows = all(call.closest(".step"), `[data-call="${callsOfStep(call).indexOf(call)}"]`);
  return [...arrows, ...all(call, ":scope > summary")];
}

/** @param {HTMLElement} call */
function visibleMark(call) {
  const inList = inspector.opener?.matches("summary");
  const visible = marksOf(call).filter((mark) => mark.checkVisibility());
  return visible.at(inList ? -1 : 0);
}

/**
 * @param {HTMLElement} call
 * @param {HTMLElement | null} [opener] Given when the focus is to move.
 */
function openCall(call, opener) {
  if (call.closest(".step") !== inspector.call?.closest(".step") && !opener?.closest(".values")) inspector.attribute = "";
  inspector.call = call;
  if (opener && !inspector.panel.contains(opener)) inspector.opener = opener;
  showCall(call);
  holdStill(opener ?? visibleMark(call), () => {
    inspector.panel.hidden = false;
    document.body.classList.add("inspecting");
  });
  for (const mark of all(document, ".selected")) mark.classList.remove("selected");
  for (const mark of marksOf(call)) mark.classList.add("selected");
  history.replaceState(null, "", `#${encodeURIComponent(call.id)}`);
  if (opener) inspector.panel.focus({ preventScroll: true });
  (opener && opener === inspector.opener ? opener : visibleMark(call))?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} call */
function showCall(call) {
  const calls = callsOfStep(call);
  const index = calls.indexOf(call);
  const place = `Call ${index + 1} of ${calls.length} · ${textOf(call.parentElement, "p")}`;
  inspector.heading.replaceChildren(
    element("p", { class: "hint" }, place),
    element("h2", {}, element("b", {}, textOf(call, "summary b")), " ", element("code", {}, subjectOf(call))),
  );
  inspector.previous.disabled = index === 0;
  inspector.next.disabled = index === calls.length - 1;

  const body = /** @type {HTMLElement} */ (one(call, ".call-body")?.cloneNode(true));
  for (const link of all(body, "a.source")) inlineSource(link);
  addCopyButtons(body);
  addAttributeButtons(body);
  showAttribute(body, call, inspector.attribute);
  inspector.content.replaceChildren(body);
  inspector.content.scrollTop = 0;
}

/** @param {HTMLElement} call */
function subjectOf(call) {
  return textOf(call, "summary code");
}

/**
 * Replaces the link to a method's source by the source.
 * @param {HTMLElement} link
 */
function inlineSource(link) {
  const code = one(targetOf(link.getAttribute("href")), ".code");
  if (!code) return;
  link.parentElement?.append(element("details", {}, element("summary", {}, "Go source"), code.cloneNode(true)));
  link.remove();
}

/** @param {number} by */
function walk(by) {
  if (!inspector.call) return;
  const calls = callsOfStep(inspector.call);
  const call = calls[calls.indexOf(inspector.call) + by];
  if (!call) return;
  const focused = document.activeElement;
  openCall(call);
  // The focus is lost with the content that held it, or with a disabled button.
  if (!focused?.isConnected || focused.matches(":disabled")) inspector.panel.focus();
}

function closeCall() {
  const call = inspector.call;
  if (!call) return;
  const back = inspector.opener?.isConnected ? inspector.opener : visibleMark(call);
  holdStill(visibleMark(call) ?? back, () => {
    inspector.panel.hidden = true;
    document.body.classList.remove("inspecting");
  });
  for (const mark of all(document, ".selected")) mark.classList.remove("selected");
  if (targetOf(location.hash) === call) history.replaceState(null, "", location.pathname + location.search);
  back?.focus({ preventScroll: true });
  inspector.call = inspector.opener = null;
  inspector.attribute = "";
}

/** @param {MouseEvent} event */
function chooseCall(event) {
  if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const chosen = /** @type {HTMLElement | null} */ (event.target.closest(".call > summary, a[href]"));
  const call = chosen?.matches("summary") ? chosen.parentElement : targetOf(chosen?.getAttribute("href"));
  if (!call?.matches(".call")) return;
  event.preventDefault();
  openCall(call, chosen);
}

/** @param {KeyboardEvent} event */
function inspectorKeys(event) {
  const at = event.target;
  if (!inspector.call || !(at instanceof Element) || at.closest("dialog") || event.altKey || event.metaKey) return;
  if (event.key === "Escape") closeCall();
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const scrolls = at.matches("pre, .scroll") && at.scrollWidth > at.clientWidth;
  if (by && inspector.panel.contains(at) && !scrolls) {
    event.preventDefault();
    walk(by);
  }
}

function openCallInURL() {
  const call = targetOf(location.hash);
  one(call, ":scope > .setup")?.setAttribute("open", "");
  if (!call?.matches(".call")) return;
  for (let at = call.parentElement; at; at = at.parentElement) {
    if (at instanceof HTMLDetailsElement) at.open = true;
  }
  openCall(call, one(call, "summary"));
}

function startInspector() {
  const close = iconButton("close", "Close", closeCall);
  inspector.panel.append(element("header", {}, inspector.heading, inspector.previous, inspector.next, close), inspector.content);
  document.body.append(inspector.panel);
  document.addEventListener("click", chooseCall);
  document.addEventListener("keydown", inspectorKeys);
  addEventListener("hashchange", openCallInURL);
  openCallInURL();
}
