// Draws one diagram with Mermaid, in Node and in the browser alike. There is no
// DOM in Node, so the SVG is reworked as text: the release is pinned, and it
// writes "<" nowhere but at the start of a tag.
/* exported draw */

/**
 * @typedef {{link: number, kind: string, stop?: boolean, name?: string}} Arrow
 * @typedef {{id: string, text: string, title: string, arrows: Arrow[] | null}} Job
 * @typedef {{svg: string, diagramType: string}} Rendered
 * @typedef {{initialize(config: object): void, render(id: string, text: string): Promise<Rendered>}} Mermaid
 */

const settings = {
  deterministic: true,
  startOnLoad: false,
  maxTextSize: 1e7,
  // The base theme takes every colour from a CSS variable.
  theme: "base",
  look: "classic",
  themeVariables: { fontSize: "14px" },
  sequence: { mirrorActors: false, height: 40 },
};

/** Generated diagrams are set closer, to fit a screen. */
const compact = {
  sequence: {
    mirrorActors: false,
    width: 96,
    height: 30,
    actorMargin: 24,
    diagramMarginX: 2,
    diagramMarginY: 2,
    boxMargin: 5,
    boxTextMargin: 2,
    noteMargin: 4,
    labelBoxWidth: 34,
    actorFontSize: 14,
    messageFontSize: 14,
    noteFontSize: 13,
  },
  flowchart: { nodeSpacing: 24, rankSpacing: 28, padding: 8, wrappingWidth: 240, groupTitlePosition: "top-left" },
};

/**
 * Returns the SVG of a job. Where a link's href belongs, it has the link's
 * number between two NULs.
 * @param {Job} job
 */
async function draw(job) {
  const mermaid = /** @type {Mermaid} */ (Reflect.get(globalThis, "mermaid"));
  mermaid.initialize(job.arrows ? { ...settings, ...compact } : settings);
  const rendered = await mermaid.render(job.id, job.text);
  let svg = rendered.svg.replaceAll("\0", "");
  const kind = !job.arrows ? "own" : rendered.diagramType === "sequence" ? "run" : "flow";
  if (kind === "run") svg = tighten(svg);
  const root = svg.slice(0, svg.indexOf(">") + 1);
  let body = svg.slice(root.length);
  if (job.arrows) body = lean((kind === "run" ? linkMessages : linkEdges)(body, job.arrows));
  return rootTag(root, job, kind, body.includes("<a ")) + body;
}

/**
 * @param {string} root Mermaid's own svg tag
 * @param {Job} job
 * @param {string} kind
 * @param {boolean} linked
 */
function rootTag(root, job, kind, linked) {
  const viewBox = attribute(root, "viewBox");
  const [, , width, height] = viewBox.split(" ").map((n) => Math.ceil(Number(n)));
  const keep = (/** @type {string} */ name) => (attribute(root, name) ? ` ${name}="${attribute(root, name)}"` : "");
  const name = keep("aria-labelledby") || ` aria-label="${escapeXML(job.title || "Diagram")}"`;
  // The parts of an author's diagram refer to variables that its root defines.
  const style = kind === "own" ? attribute(root, "style").replace(/max-width:[^;]*;?/, "") : "";
  return (
    `<svg id="${escapeXML(job.id)}" class="dg dg-${kind}" viewBox="${viewBox}" width="${width}" height="${height}"` +
    // What lies inside an img is hidden from screen readers, links included.
    ` role="${linked ? "group" : "img"}"${name}${keep("aria-describedby")}` +
    `${kind === "own" ? keep("font-family") + keep("font-size") : ""} style="--dg-width:${width}px;${style}">`
  );
}

/**
 * Takes out some of the space above each message, which no setting of Mermaid
 * does, so that a replacement fits a laptop's screen.
 * @param {string} svg
 */
function tighten(svg) {
  const saved = 9;
  const lines = [...svg.matchAll(/<line class="messageLine[^>]*>/g)].map(([tag]) => Number(attribute(tag, "y1")));
  const lift = (/** @type {string} */ text) => {
    let [above, end] = [0, lines.length];
    while (above < end) {
      const middle = (above + end) >> 1;
      if (lines[middle] <= Number(text)) above = middle + 1;
      else end = middle;
    }
    return Number(text) - saved * above;
  };
  return svg.replace(/<[^>]*>/g, (tag) =>
    tag
      .replace(/( y[12]?=")([\d.]+)/g, (_, name, y) => name + lift(y))
      .replace(/( viewBox="\S+ \S+ \S+ )([\d.]+)/, (_, start, height) => start + lift(height)),
  );
}

/**
 * Rewrites each message relative to its own line, so that like messages are
 * like text and compress to almost nothing, and makes it a link.
 * @param {string} svg
 * @param {Arrow[]} arrows
 */
function linkMessages(svg, arrows) {
  let n = 0;
  return svg
    .replace(/<g class="message"[^>]*>(.*?)<\/g>/gs, (_, /** @type {string} */ inner) => {
      const arrow = arrows[n++];
      const line = /<line [^>]*>/.exec(inner)?.[0] ?? "";
      const [from, to, y] = ["x1", "x2", "y1"].map((name) => Math.round(Number(attribute(line, name))));
      const rows = [...inner.matchAll(/<(?:text|tspan) [^>]*>([^<]+)/g)].map((match) => match[1]);
      const middle = Math.round((from + to) / 2);
      // The space keeps a screen reader from running the rows together.
      const text = rows.map((row, i) => `<text x="${middle}" y="${16 * (i + 1 - rows.length) - 6}">${row} </text>`);
      const back = to > from ? -9 : 9;
      const head = inner.includes("<polyline") ? `m0 -4l${back} 8m0 -8l${-back} 8` : `l${back} -4v8z`;
      const height = 16 * rows.length + 11;
      const target = `<rect x="${Math.min(from, to)}" y="${6 - height}" width="${Math.abs(to - from)}" height="${height}"/>`;
      const shape = `${target}${text.join("")}<path d="M${from} 0H${to}"/><path d="M${to} 0${head}"/>`;
      // Mermaid lets a message touch the band or frame below it.
      return `<g transform="translate(0 ${y - 4})">${link(arrow, "dg-call", shape)}</g>`;
    })
    .replace(/(<text class="noteText"[^>]*>)([^< ]+)/g, "$1<tspan>$2</tspan>");
}

/**
 * Makes each edge of a flowchart, and its label, a link. The edges have the ids
 * e0, e1 and so on.
 * @param {string} svg
 * @param {Arrow[]} arrows
 */
function linkEdges(svg, arrows) {
  return svg.replace(/<g class="(edge|edgeLabel)\b[^>]*data-id="e(\d+)"[^>]*>(.*?)<\/g>/gs, (_, part, n, inner) => {
    const arrow = arrows[Number(n)];
    if (part === "edgeLabel") return link({ ...arrow, kind: "label" }, "", inner.replaceAll("</tspan>", " </tspan>"));
    const labelled = new RegExp(`class="edgeLabel" data-id="e${n}"`).test(svg);
    const target = `<path class="dg-target" d="${attribute(inner, "d")}"/>`;
    return link({ ...arrow, stop: !labelled }, "", target + inner);
  });
}

/**
 * An arrow that is no stop leads where its neighbour does, so it is there for
 * the mouse alone.
 * @param {Arrow} arrow
 * @param {string} role a class for links to calls
 * @param {string} inner
 */
function link(arrow, role, inner) {
  const kinds = arrow.kind.replace(/\S+/g, "dg-$&");
  if (arrow.link < 0) return `<g class="${kinds}">${inner}</g>`;
  const start = role ? `<a class="${role} ${kinds}" data-call="${arrow.link}"` : `<a class="${kinds}"`;
  let access = inner.includes("<text") ? ' tabindex="-1"' : ' tabindex="-1" aria-hidden="true"';
  if (arrow.stop) {
    access = arrow.name ? ` aria-label="${escapeXML(arrow.name)}"` : "";
    if (kinds.includes("dg-failed")) access += ' aria-description="failed"';
  }
  return `${start}\0${arrow.link}\0${access}>${inner}</a>`;
}

/**
 * Drops what diagrams.css says once for the whole site, and fractions of pixels.
 * @param {string} svg
 */
function lean(svg) {
  return svg.replace(/<(?!a )[^>]*>/g, (tag) =>
    tag
      .replace(/ (data-[\w-]+|fill|stroke[\w-]*|filter|font-\w+|text-anchor|xml:space|r[xy])="[^"]*"/g, "")
      .replace(/\d+\.\d+/g, (number) => String(Math.round(Number(number)))),
  );
}

/**
 * @param {string} tag
 * @param {string} name
 */
function attribute(tag, name) {
  return new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1] ?? "";
}

/** @param {string} text */
function escapeXML(text) {
  return text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
}
