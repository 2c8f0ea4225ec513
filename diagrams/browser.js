// Runs in the browser after draw.js: draws what the build could not.
/* global draw, escapeXML */

(async () => {
  // Where Mermaid did not load, the text is the next best thing.
  if (!("mermaid" in globalThis)) return;
  for (const pre of document.querySelectorAll("pre.dg-pending")) {
    /** @type {Job & {hrefs: Record<string, string>}} */
    const job = JSON.parse(pre.getAttribute("data-job") ?? "");
    try {
      const parts = (await draw({ ...job, text: pre.textContent ?? "" })).split("\0");
      const href = (/** @type {string} */ link) => (link in job.hrefs ? ` href="${escapeXML(job.hrefs[link])}"` : "");
      pre.outerHTML = parts.map((part, i) => (i % 2 ? href(part) : part)).join("");
    } catch (error) {
      pre.append(`\n${error}`);
    }
  }
})();
