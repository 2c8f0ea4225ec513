/** Adds to the page's content what needs a script. */
function enhance() {
  const main = one(document, "main") ?? document;
  addCopyButtons(main);
  for (const state of all(main, "[data-panel=state]")) addAttributeButtons(state);
  rememberControls();
  markSection();
}

function start() {
  window.tfrun = { reload: reloadInPlace, showProblems };
  startTheme();
  startSearch();
  startContents();
  enhance();
  startInspector();
}
