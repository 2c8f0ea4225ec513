// Following an attribute reads the tables of a step's calls, so it adds nothing
// to the weight of a page.

/** @param {ParentNode} root */
function addAttributeButtons(root) {
  for (const cell of all(root, ".values tbody th")) {
    const object = cell.closest(".object");
    const path = cell.textContent ?? "";
    const last = object && callsAbout(object, textOf(object, ".address")).findLast((call) => rowOf(call, path));
    if (object && !last) continue;
    const button = element("button", { title: "Follow this attribute through the run" }, path);
    button.addEventListener("click", () => {
      const again = inspector.attribute === path && !last;
      inspector.attribute = again ? "" : path;
      if (last) openCall(last, button);
      else if (inspector.call) showAttribute(inspector.content, inspector.call, inspector.attribute);
    });
    cell.replaceChildren(button);
  }
}

/** @type {WeakMap<Element, Map<string, HTMLElement[]>>} */
const callsBySubject = new WeakMap();

/**
 * @param {Element} inside Any part of the step.
 * @param {string} subject
 */
function callsAbout(inside, subject) {
  const step = inside.closest(".step") ?? inside;
  if (!callsBySubject.has(step)) callsBySubject.set(step, Map.groupBy(callsOfStep(step), subjectOf));
  return (subject && callsBySubject.get(step)?.get(subject)) || [];
}

/**
 * Returns the row of an attribute or, failing that, of what contains it.
 * @param {ParentNode} root
 * @param {string} path
 */
function rowOf(root, path) {
  const rows = all(root, ".values tbody tr");
  const exact = rows.find((row) => textOf(row, "th") === path);
  const contains = (/** @type {HTMLElement} */ row) => [".", "["].some((mark) => path.startsWith(textOf(row, "th") + mark));
  return exact ?? rows.findLast(contains);
}

/**
 * Shows, below the table of the opened call, what became of an attribute.
 * @param {HTMLElement} body
 * @param {HTMLElement} opened
 * @param {string} path Empty to follow none.
 */
function showAttribute(body, opened, path) {
  one(body, ".follow, .follow-hint")?.remove();
  for (const button of all(body, ".values button")) button.ariaPressed = String(button.textContent === path);
  const table = one(body, ".values")?.parentElement;
  const calls = subjectOf(opened) ? callsAbout(opened, subjectOf(opened)) : [opened];
  const stops = path ? calls.flatMap((call) => stopAt(call, path, call === opened)) : [];
  if (stops.length === 0) {
    table?.after(element("p", { class: "hint follow-hint" }, "Choose an attribute to follow it through the run."));
    return;
  }
  const title = element("p", {}, element("code", {}, path), " through the run");
  table?.after(element("div", { class: "follow", role: "status" }, title, element("ol", {}, ...stops)));
}

/**
 * Says what one call did to an attribute, if that is worth a line.
 * @param {HTMLElement} call
 * @param {string} path
 * @param {boolean} current
 */
function stopAt(call, path, current) {
  const cells = all(rowOf(call, path), "td");
  const heads = all(call, ".values thead tr:last-child th").slice(1);
  const turns = cells.flatMap((cell, i) => turnAt(cells, i, heads[i], textOf(call, ".ran")));
  if (cells.length === 0 || (call.matches(".routine") && turns.length === 0 && !current)) return [];

  const link = element("a", { href: `#${encodeURIComponent(call.id)}` }, `${textOf(call, ".number")} ${textOf(call, "summary b")}`);
  if (current) link.ariaCurrent = "step";
  const stop = element("li", turns.length > 0 ? { class: "turn" } : {}, link, " ", element("small", {}, textOf(call.parentElement, "p b")));
  const values = element("p");
  cells.forEach((cell, i) => {
    const worth = cell.hasChildNodes() && (i === cells.length - 1 || cell.matches(".changed") || cells[i + 1].matches(".changed"));
    if (!worth) return;
    const value = element("samp", {}, ...cell.cloneNode(true).childNodes);
    values.append(values.hasChildNodes() ? " → " : "", element("small", {}, heads[i].firstChild?.textContent?.trim().toLowerCase() ?? ""), " ", value);
  });
  stop.append(values, ...turns.map((turn) => element("p", {}, element("strong", {}, turn))));
  const ran = all(call, ".methods li").filter((method) => textOf(method, ".path") === path).map((method) => textOf(method, "b"));
  if (ran.length > 0) stop.append(element("p", {}, element("small", {}, `Ran on it: ${ran.join(", ")}`)));
  return [stop];
}

/**
 * Names the change from one column to the next, if there is one.
 * @param {HTMLElement[]} cells
 * @param {number} i
 * @param {HTMLElement} head
 * @param {string} methods
 * @returns {string[]}
 */
function turnAt(cells, i, head, methods) {
  const unknown = (/** @type {number} */ at) => one(cells[at], ".unknown") !== null;
  const changed = cells[i].matches(".changed");
  if (!head.matches(".returned")) {
    if (!head.textContent?.startsWith("Proposed")) return [];
    if (unknown(i)) return ["Unknown already in the configuration"];
    return changed ? ["Changed by the configuration"] : [];
  }
  if (!changed) return [];
  if (unknown(i)) return ["Became unknown in this call"];
  const by = methods ? ` (${methods})` : "";
  return [unknown(i - 1) ? `Became known in this call${by}` : `Changed in this call${by}`];
}
