/** Marks, in the page's contents, the section that is being read. */
function markSection() {
  const links = all(document, ".contents a");
  const line = innerHeight / 4;
  const current = links.findLast((a) => (targetOf(a.getAttribute("href"))?.getBoundingClientRect().top ?? line) < line);
  for (const a of links) a.ariaCurrent = a === current ? "location" : null;
}

function startContents() {
  addEventListener("scroll", markSection, { passive: true });
  const sidebar = one(document, ".sidebar");
  const current = one(sidebar, "[aria-current]");
  if (sidebar && current && current.offsetTop > sidebar.clientHeight * 0.8) {
    sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 2;
  }
}
