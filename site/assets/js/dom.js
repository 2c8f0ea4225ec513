// The files of this directory are joined into one script, and share its scope.

/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {ParentNode | null | undefined} root
 * @param {string} selector
 */
function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...(root?.querySelectorAll(selector) ?? [])]);
}

/**
 * @param {ParentNode | null | undefined} root
 * @param {string} selector
 */
function one(root, selector) {
  return /** @type {HTMLElement | null} */ (root?.querySelector(selector) ?? null);
}

/**
 * @param {ParentNode | null | undefined} root
 * @param {string} selector
 */
function textOf(root, selector) {
  return one(root, selector)?.textContent ?? "";
}

/**
 * @param {string} icon
 * @param {string} label
 * @param {() => void} action
 */
function iconButton(icon, label, action) {
  const button = element("button", { class: `icon ${icon}`, "aria-label": label, title: label });
  button.addEventListener("click", action);
  return button;
}

/**
 * Returns the element that a URL's fragment names.
 * @param {string | null | undefined} hash
 */
function targetOf(hash) {
  if (!hash?.startsWith("#")) return null;
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return null;
  }
}

/**
 * Changes the layout while an element keeps its place on the screen.
 * @param {Element | null | undefined} anchor
 * @param {() => void} change
 */
function holdStill(anchor, change) {
  const before = anchor?.getBoundingClientRect().top ?? 0;
  change();
  scrollBy(0, (anchor?.getBoundingClientRect().top ?? 0) - before);
}
