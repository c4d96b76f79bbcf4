// The tree and its people, unpacked, each with the address that shows it.

const data = JSON.parse(byId("data").textContent);
const people = data.people.map(([id, name], number) => ({ id, number, name: name ?? id, label: "PERSON", terms: [], stays: [] }));
const nodes = [];
const root = unpack(data.root, null);

function unpack([name, label, code, owner, count, written, terms, stays, children], parent) {
  const node = { name, label, code, owner, count, written, parent };
  nodes.push(node);
  node.terms = terms.map(([number, start, end, inferred, source, rank, study, concurrent, sequential]) => {
    const person = people[number];
    const term = { node, person, start, end, inferred, source: data.sources[source], rank, study, concurrent, sequential };
    person.terms.push(term);
    return term;
  });
  node.stays = stays.map(([number, first, last, start, end]) => {
    const stay = { node, person: people[number], first, last, start, end };
    stay.person.stays.push(stay);
    return stay;
  });
  node.children = children.map((child) => unpack(child, node));
  // Names make the address, so a link still works when the page is made again from more careers.
  const taken = new Set();
  for (const child of node.children) {
    child.step = [child.name, child.owner && !owner ? child.owner : ""].filter(Boolean).join("~");
    while (taken.has(child.step)) child.step += "~";
    taken.add(child.step);
  }
  return node;
}

function pathTo(node) {
  return node === root ? [] : [...pathTo(node.parent), node];
}

function termsBelow(node) {
  return node.terms.concat(node.children.flatMap(termsBelow));
}

// #at=广东省&at=深圳市 is a node, #person=甲 a person, and q= what is searched for.
function addressOf(item, query) {
  const pairs = item?.label === "PERSON" ? [["person", item.id]] : pathTo(item ?? root).map((node) => ["at", node.step]);
  return `#${new URLSearchParams(query ? [...pairs, ["q", query]] : pairs)}`;
}

function addressed() {
  const pairs = new URLSearchParams(location.hash.slice(1));
  let node = root;
  for (const step of pairs.getAll("at")) node = node?.children.find((child) => child.step === step);
  const person = people.find(({ id }) => id === pairs.get("person"));
  return { item: person ?? (node === root ? undefined : node), query: pairs.get("q") ?? "" };
}

// Longest first. Someone who leaves in the month when another comes is no colleague.
function colleaguesOf(person) {
  const together = (own, other) => {
    const later = own.first > other.first ? own : other;
    const sooner = own.last < other.last ? own : other;
    return { person: other.person, node: own.node, start: later.start, end: sooner.end, months: sooner.last - later.first };
  };
  return person.stays
    .flatMap((own) => own.node.stays.filter((other) => other.person !== person).map((other) => together(own, other)))
    .filter(({ months }) => months > 0)
    .sort((a, b) => b.months - a.months);
}
