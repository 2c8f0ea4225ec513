// A word is a run of digits or letters that ends where its case does, so that
// PlanResourceChange is plan, resource, change.
const wordPattern = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu;

/**
 * Makes the forms of a word meet: replace, replaces and replaced.
 * @param {string} word
 */
function stem(word) {
  return word.toLowerCase().replace(/(?<=.{3})(?:ing|ed|es|e|(?<!s)s)$/, "");
}

/** @param {string} text */
function wordsOf(text) {
  return (text.match(wordPattern) ?? []).map(stem);
}

/**
 * Returns the compound names in a text as one word each, for a query that is
 * typed in lower case.
 * @param {string} text
 */
function compoundsOf(text) {
  return (text.match(/\p{L}*\p{Ll}\p{Lu}\p{L}+/gu) ?? []).map(stem);
}

/**
 * Cuts a text so that every second part is a match.
 * @param {string} text
 * @param {Set<string>} matches
 */
function marked(text, matches) {
  const parts = [];
  let done = 0;
  for (const { 0: word, index } of text.matchAll(wordPattern)) {
    if (!matches.has(stem(word))) continue;
    parts.push(text.slice(done, index), word);
    done = index + word.length;
  }
  return [...parts, text.slice(done)];
}

/**
 * Returns the stretch of a text that has the most different matches.
 * @param {string} text
 * @param {Set<string>} matches
 */
function excerptOf(text, matches) {
  const length = 150;
  const found = [...text.matchAll(wordPattern)].filter((m) => matches.has(stem(m[0]))).slice(0, 200);
  let best = { at: 0, count: 0 };
  for (const { index } of found) {
    const near = found.filter((m) => m.index >= index && m.index < index + length - 40);
    const count = new Set(near.map((m) => stem(m[0]))).size;
    if (count > best.count) best = { at: index, count };
  }
  const from = best.at < 40 ? 0 : text.lastIndexOf(" ", best.at - 20) + 1;
  const cut = text.slice(from, from + length);
  return (from > 0 ? "… " : "") + (from + length < text.length ? cut.replace(/\s\S*$/, "") + " …" : cut);
}

/**
 * Reports whether two words differ by one letter, or by two that changed places.
 * @param {string} a
 * @param {string} b
 */
function oneSlipApart(a, b) {
  if (Math.abs(a.length - b.length) > 1) return false;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const rest = (/** @type {number} */ inA, /** @type {number} */ inB) => a.slice(i + inA) === b.slice(i + inB);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[i] === b[i + 1] && a[i + 1] === b[i] && rest(2, 2));
}
