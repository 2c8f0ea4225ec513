// Runs in Node after draw.js: reads jobs as JSON and writes a result for each.
/* global draw, require, process */

(async () => {
  /** @type {{mermaid: string, jobs: Job[]}} */
  const input = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  require(input.mermaid);
  const results = [];
  for (const job of input.jobs) {
    try {
      results.push(await draw(job));
    } catch (thrown) {
      const error = /** @type {Error & {line?: number, shortMessage?: string}} */ (thrown);
      if (error.name !== "MermaidError") throw error;
      results.push(JSON.stringify({ line: error.line ?? 1, message: error.shortMessage ?? error.message }));
    }
  }
  process.stdout.write(JSON.stringify(results));
})().catch((error) => {
  process.stderr.write(String(error));
  process.exitCode = 1;
});
