// Runs before the first paint, so that a chosen theme does not flash.
document.documentElement.classList.add("js");
try {
  document.documentElement.dataset.theme = localStorage.getItem("tfrun-theme") ?? "";
} catch {
  // Storage may be forbidden; the system's theme applies.
}
