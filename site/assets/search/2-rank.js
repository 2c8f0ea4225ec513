// Ranking is BM25 over the sections of all pages. Words that stand together as
// in the query count again, which is what finds the page of a pasted error.

const places = pages.flatMap((page) =>
  page.entries.map(([anchor, heading, text]) => {
    const title = anchor ? heading : page.title;
    const titleWords = wordsOf(title);
    const words = wordsOf(text);
    return { page, anchor, title, text, titleWords, length: words.length, run: ` ${titleWords.join(" ")} | ${words.join(" ")} ` };
  }),
);
const usualLength = places.reduce((sum, place) => sum + place.length, 1) / places.length;

/** @typedef {(typeof places)[number]} Place */

/** @type {Map<string, Map<Place, number>>} How much each word weighs in each place. */
const weights = new Map();
for (const place of places) {
  const add = (/** @type {string} */ text, /** @type {number} */ weight) => {
    for (const word of [...wordsOf(text), ...compoundsOf(text)]) {
      const inPlaces = weights.get(word) ?? new Map();
      weights.set(word, inPlaces.set(place, (inPlaces.get(place) ?? 0) + weight));
    }
  };
  add(place.text, 1 / (0.4 + (0.6 * place.length) / usualLength));
  add(place.title, place.anchor ? 3 : 6);
  if (place.anchor) add(place.page.title, 0.5);
  else add(place.page.label, 6);
}

/**
 * Returns the words of the index that a word of the query stands for.
 * @param {string} word
 * @param {boolean} unfinished
 */
function meanings(word, unfinished) {
  if (weights.has(word) && (!unfinished || word.length < 2)) return [word];
  const known = [...weights.keys()];
  const longer = unfinished ? known.filter((other) => other.startsWith(word)) : [];
  if (longer.length > 0 || word.length < 5) return longer;
  // While "ing" is being typed, the word is longer than its stem.
  return known.filter((other) => other === word.replace(/in?$/, "") || oneSlipApart(word, other));
}

/** @param {string[]} query */
function rank(query) {
  /** @type {Map<Place, {score: number, rarity: number, words: number}>} */
  const found = new Map();
  /** @type {Set<string>} */
  const matches = new Set();
  const distinct = new Set(query);
  let allRarity = 0;
  for (const word of distinct) {
    /** @type {Map<Place, number>} */
    const best = new Map();
    for (const meaning of meanings(word, word === query.at(-1))) {
      matches.add(meaning);
      for (const [place, weight] of weights.get(meaning) ?? []) {
        best.set(place, Math.max(best.get(place) ?? 0, meaning === word ? weight : weight / 2));
      }
    }
    const rarity = best.size && Math.log(1 + places.length / best.size);
    allRarity += rarity;
    for (const [place, weight] of best) {
      const sum = found.get(place) ?? { score: 0, rarity: 0, words: 0 };
      found.set(place, { score: sum.score + (rarity * weight) / (weight + 1.2), rarity: sum.rarity + rarity, words: sum.words + 1 });
    }
  }

  // A long query may hold words that no page has: names, ids and values.
  const enough = distinct.size <= 2 ? distinct.size : Math.min(4, Math.ceil(distinct.size * 0.6));
  const pairs = query.slice(1).map((word, i) => ` ${query[i]} ${word}`);
  const ranked = [...found].filter(([, sum]) => sum.words >= enough).map(([place, sum]) => {
    const together = pairs.filter((pair) => place.run.includes(pair)).length / Math.max(1, pairs.length);
    const titled = place.titleWords.filter((word) => matches.has(word)).length / Math.max(1, place.titleWords.length);
    return { place, score: sum.score * (sum.rarity / allRarity) * (1 + 2 * together) * (1 + titled * (place.anchor ? 0.4 : 1)) };
  });
  return { matches, best: ranked.sort((a, b) => b.score - a.score).map(({ place }) => place) };
}

window.tfrun.search = (query) => {
  const mostWords = 120, mostHits = 12, mostOfOnePage = 2;
  const { matches, best } = rank(wordsOf(query).slice(0, mostWords));
  const shown = new Map();
  return best
    .filter(({ page }) => shown.set(page, (shown.get(page) ?? 0) + 1).get(page) <= mostOfOnePage)
    .slice(0, mostHits)
    .map(({ page, anchor, title, text }) => ({
      url: anchor ? `${page.url}#${encodeURIComponent(anchor)}` : page.url,
      place: [page.section, anchor && page.title].filter(Boolean).join(" › "),
      title: marked(title, matches),
      excerpt: marked(excerptOf(text, matches), matches),
    }));
};
