// Search. A post is written as the names on its path run together, as in 南京市委书记, and is found so.

const LEVEL_WORD = /(?<=..)(?:省|市|县|区|地区|自治区)$/;
const SHORT_FORMS = [[/委员会$/, "委"], [/人民政府$/, "政府"], [/人民代表大会(?:常务委员会)?$/, "人大"]];
const NO_STEPS = new Map([[0, 0]]);
// What a match costs. The cheapest come first.
const SKIPPED_STEP = 2;
const PART_OF_NAME = 1.5;
const IN_SOURCE_LINE = 50;
const SCATTERED_WORDS = 100;

// What it may be called once its place has been said: 市委 for 中共南京市委.
function namesOf(node) {
  if (node.names) return node.names;
  const places = pathTo(node.parent).filter((step) => step.label === "LOC").flatMap(namesOf);
  const names = [node.name, ...node.written].map(folded);
  names.push(...SHORT_FORMS.map((form) => names[0].replace(...form)));
  if (node.label === "LOC") names.push(names[0].replace(LEVEL_WORD, ""));
  if (node.label === "ORG") {
    const withoutPlace = (name, place) => (name.startsWith(place) && name !== place ? name.slice(place.length) : name);
    const level = pathTo(node).findLast((step) => step.label === "LOC")?.name.at(-1) ?? "";
    for (const name of names.map((whole) => whole.replace(/^中共/, ""))) {
      const own = places.reduce(withoutPlace, name);
      // A bare 委 would let 南京市委 mean the committee of each of its counties.
      names.push(own.length > 1 ? own : "", own === name ? "" : level + own);
    }
  }
  return (node.names = [...new Set(names)].filter(Boolean));
}

// `reached` holds each length of the query that the steps above can spell, with its cost.
function walk(node, query, reached, costs) {
  const onward = new Map();
  const offer = (map, key, cost) => map.set(key, Math.min(cost, map.get(key) ?? Infinity));
  for (const [at, cost] of reached) {
    offer(onward, at, at ? cost + SKIPPED_STEP : 0);
    const rest = query.slice(at);
    for (const name of namesOf(node)) {
      if (name === rest) offer(costs, node, cost);
      else if (rest.startsWith(name)) {
        offer(onward, at + name.length, cost);
        // 南京市 and 市长 share a character in 南京市长.
        offer(onward, at + name.length - 1, cost);
      } else if (name.includes(rest) && (!at || rest.length > 1)) {
        offer(costs, node, cost + PART_OF_NAME + (at ? 0 : SKIPPED_STEP));
      }
    }
  }
  for (const child of node.children) walk(child, query, onward, costs);
}

// Every word is somewhere on the path, and one of them in a name of its own.
function hasWords(node, words) {
  const has = (step, word) => namesOf(step).some((name) => name.includes(word));
  return words.some((word) => has(node, word)) && words.every((word) => pathTo(node).some((step) => has(step, word)));
}

function found(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const costs = new Map();
  for (const person of people) {
    const names = [person.name, person.id].map(folded);
    if (names.includes(words.join(" "))) costs.set(person, -1);
    else if (words.every((word) => names.some((name) => name.includes(word)))) costs.set(person, PART_OF_NAME);
  }
  for (const spelt of new Set([words.join(""), [...words].reverse().join("")])) {
    for (const node of root.children) walk(node, spelt.replace(/^中共(?=.)/, ""), NO_STEPS, costs);
  }
  if (!costs.size) {
    // The tree has its own names for some bodies, and the lines have the careers' own.
    const lines = new Set(data.sources.filter((line) => folded(line).includes(words.join(""))));
    for (const node of nodes) {
      const isCited = node.terms.some((term) => lines.has(term.source));
      if (isCited) costs.set(node, IN_SOURCE_LINE - words.at(-1).endsWith(folded(node.name)));
    }
  }
  for (const node of words.length > 1 ? nodes.slice(1) : []) {
    if (!costs.has(node) && hasWords(node, words)) costs.set(node, SCATTERED_WORDS);
  }
  return [...costs.keys()].sort((a, b) => costs.get(a) - costs.get(b) || (b.count ?? 0) - (a.count ?? 0));
}
