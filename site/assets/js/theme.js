function startTheme() {
  const root = document.documentElement;
  const button = one(document, ".theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const show = () => button?.setAttribute("aria-pressed", String(isDark()));

  button?.addEventListener("click", () => {
    const dark = !isDark();
    // Choosing what the system has means following the system again.
    const choice = dark === system.matches ? "" : dark ? "dark" : "light";
    root.dataset.theme = choice;
    try {
      localStorage.setItem("tfrun-theme", choice);
    } catch {
      // Without storage the choice holds for this page.
    }
    show();
  });
  system.addEventListener("change", show);
  show();
}
