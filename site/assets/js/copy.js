/** @param {ParentNode} root */
function addCopyButtons(root) {
  for (const block of all(root, ".code:not(.removed)")) {
    one(block, ".copy")?.remove();
    const button = iconButton("copy", "Copy", async () => {
      const copied = await copyCode(block);
      button.classList.toggle("done", copied);
      button.ariaLabel = button.title = copied ? "Copied" : "Selected: press Ctrl+C to copy";
      setTimeout(() => {
        button.classList.remove("done");
        button.ariaLabel = button.title = "Copy";
      }, 2000);
    });
    block.append(button);
  }
}

/**
 * Copies a block as it was typed: folded lines too, removed lines not.
 * @param {HTMLElement} block
 */
async function copyCode(block) {
  const pre = one(block, "pre") ?? block;
  const typed = /** @type {HTMLElement} */ (pre.cloneNode(true));
  for (const removed of all(typed, "del")) removed.remove();
  try {
    await navigator.clipboard.writeText(typed.textContent ?? "");
    return true;
  } catch {
    // A page on plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(pre);
    return false;
  }
}
