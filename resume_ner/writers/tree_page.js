"use strict";
// Names come from resumes, so they reach the page only as textContent.

const PAGE_SIZE = 200;
const KINDS = { LOC: "place", ORG: "organisation", SUB: "unit", POS: "position" };
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const people = data.people.map((name) => ({ name, label: "PERSON", terms: [] }));
const nodes = [];
const root = unpack(data.root, null);
let chosenRow = null;

function unpack([name, label, code, unresolved, count, written, terms, children], parent) {
  const node = { name, label, code, unresolved, count, written, parent };
  node.ownText = folded([name, ...written].join("\n"));
  node.pathText = `${parent ? parent.pathText : ""}\n${node.ownText}`;
  nodes.push(node);
  node.terms = terms.map(([number, start, end, inferred, study, concurrent, sequential]) => {
    const person = people[number];
    const term = { node, person, start, end, inferred, study, concurrent, sequential };
    person.terms.push(term);
    return term;
  });
  node.children = children.map((child) => unpack(child, node));
  return node;
}

function folded(text) {
  return text.normalize("NFKC").toLowerCase();
}

function element(tag, className, ...content) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...content);
  return made;
}

function button(className, text, action) {
  const made = element("button", className, text);
  made.addEventListener("click", action);
  return made;
}

function counted(number, one, many) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

// Draws a long list a page at a time. Returns a function that draws as far as a given item.
function paged(container, items, draw) {
  let shown = 0;
  const more = element(container.tagName === "UL" ? "li" : "div", "");
  const showUpTo = (count) => {
    const added = items.slice(shown, count).map(draw);
    shown += added.length;
    more.remove();
    for (const item of added) container.append(item);
    if (shown < items.length) {
      const text = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
      more.replaceChildren(button("more", text, () => showUpTo(shown + PAGE_SIZE)));
      container.append(more);
    }
  };
  showUpTo(PAGE_SIZE);
  return (item) => showUpTo(items.indexOf(item) + 1);
}

function pathTo(node) {
  return node === root ? [] : [...pathTo(node.parent), node];
}

// The tree. A node's children are drawn when it is first opened.

function nameAndCount(item, action) {
  const count = item.label === "PERSON" ? counted(item.terms.length, "post", "posts") : item.count;
  const text = item.unresolved && !item.parent.unresolved ? "unresolved" : String(count);
  return [button(`name ${item.label}`, item.name, action), element("span", "count", text)];
}

function treeItem(node) {
  const isOpen = () => node.list && !node.list.hidden;
  node.toggle = element("span", "toggle");
  if (node.children.length) {
    node.toggle = button("toggle", "", () => setOpen(node, !isOpen()));
    node.toggle.ariaLabel = `Show what is in ${node.name}`;
    node.toggle.ariaExpanded = "false";
  }
  const action = () => {
    setOpen(node, !(isOpen() && node.row === chosenRow));
    choose(node);
  };
  node.row = element("div", "row", node.toggle, ...nameAndCount(node, action));
  return element("li", "", node.row);
}

function setOpen(node, open) {
  if (!node.children.length) return;
  if (!node.list) {
    node.list = element("ul", "");
    node.drawUpTo = paged(node.list, node.children, treeItem);
    node.row.after(node.list);
  }
  node.list.hidden = !open;
  node.toggle.ariaExpanded = String(open);
}

function reveal(node) {
  for (const step of pathTo(node)) {
    step.parent.drawUpTo(step);
    setOpen(step, true);
  }
  choose(node);
  node.row.scrollIntoView({ block: "nearest" });
}

function choose(node) {
  chosenRow?.classList.remove("chosen");
  chosenRow = node.row;
  chosenRow.classList.add("chosen");
  const facts = [KINDS[node.label], node.code, counted(node.count, "person", "people")];
  if (node.unresolved) facts.push("the career does not say which, so it is kept apart");
  if (node.written.length) facts.push(`also written ${node.written.join(", ")}`);
  const steps = pathTo(node.parent).map((step) => button("", step.name, () => reveal(step)));
  const depth = steps.length + 1;
  showDetail(steps, node.name, facts, termsBelow(node), (term) => [
    button("", term.person.name, () => showPerson(term.person)),
    ...(term.node === node ? [] : [postButton(term.node, depth)]),
  ]);
}

function termsBelow(node) {
  return node.terms.concat(node.children.flatMap(termsBelow));
}

function postButton(node, depth) {
  const path = pathTo(node).slice(depth);
  // An organisation's full name says where it is.
  const body = path.findIndex((step) => step.label === "ORG" && !step.unresolved);
  const names = path.slice(Math.max(body, 0)).map((step) => step.name);
  return button("", names.join(" "), () => reveal(node));
}

function showPerson(person) {
  const facts = ["person", counted(person.terms.length, "post", "posts")];
  showDetail([], person.name, facts, person.terms, (term) => [postButton(term.node, 0)]);
}

// The timeline.

function yearOf(date) {
  const [year, month] = (date === "now" ? data.now : date).split("-").map(Number);
  return year + (month ? (month - 1) / 12 : 0.5);
}

// A row for each person and post, with the years that each of its terms covers.
function timelineRows(terms) {
  const byNode = new Map();
  const rows = [];
  for (const term of terms) {
    if (!byNode.has(term.node)) byNode.set(term.node, new Map());
    const byPerson = byNode.get(term.node);
    if (!byPerson.has(term.person)) {
      byPerson.set(term.person, { term, bars: [] });
      rows.push(byPerson.get(term.person));
    }
    const years = [term.start, term.end || term.inferred].filter(Boolean).map(yearOf);
    if (years.length) byPerson.get(term.person).bars.push({ term, from: years[0], to: years.at(-1) });
  }
  const start = (row) => row.bars[0]?.from ?? Number.MAX_VALUE;
  for (const row of rows) row.bars.sort((a, b) => a.from - b.from);
  return rows.sort((a, b) => start(a) - start(b));
}

function endOf(term) {
  return term.end || (term.inferred ? `about ${term.inferred}` : "?");
}

// The dates of a row's terms, with those that follow without a break joined.
function periods(bars) {
  const joined = [];
  for (const bar of bars) {
    const last = joined.at(-1);
    if (!last || bar.from > last.to + 0.1) joined.push({ ...bar, end: endOf(bar.term) });
    else if (bar.to >= last.to) Object.assign(last, { to: bar.to, end: endOf(bar.term) });
  }
  return joined.map(({ term, end }) => element("div", "", `${term.start || "?"} – ${end}`));
}

function scaleOf(rows) {
  const bars = rows.flatMap((row) => row.bars);
  const first = Math.floor(bars.reduce((year, bar) => Math.min(year, bar.from), Infinity));
  const last = Math.floor(bars.reduce((year, bar) => Math.max(year, bar.to), -Infinity)) + 1;
  const step = [1, 2, 5, 10, 20].find((years) => last - first <= years * 8) ?? 100;
  const ticks = [];
  for (let year = Math.ceil(first / step) * step; year <= last; year += step) ticks.push(year);
  const percent = (years) => `${(100 * years) / (last - first)}%`;
  const at = (made, from, to) => {
    made.style.left = percent(from - first);
    if (to) made.style.width = percent(to - from);
    return made;
  };
  return { ticks, at };
}

function drawBar({ term, from, to }, scale) {
  const bar = scale.at(element("span", "bar"), from, Math.max(from, to));
  const notes = ["study", "concurrent", "sequential"].filter((note) => term[note]);
  bar.title = [`${term.start || "?"} – ${endOf(term)}`, ...notes].join(", ");
  bar.classList.toggle("study", Boolean(term.study));
  bar.classList.toggle("unsure", !term.start || !term.end || Boolean(term.sequential));
  return bar;
}

function showDetail(steps, title, facts, terms, describe) {
  const rows = timelineRows(terms);
  const scale = scaleOf(rows);
  const marks = (className, text) =>
    scale.ticks.map((year) => scale.at(element("span", className, text ? year : ""), year));
  const line = (className, who, dates, track) =>
    element("div", className, element("div", "who", ...who), element("div", "dates", ...dates),
      element("div", "track", ...track));
  const timeline = element("div", "timeline", line("term axis", [], [], marks("tick", true)));
  paged(timeline, rows, ({ term, bars }) =>
    line("term", describe(term), bars.length ? periods(bars) : ["no dates"],
      [...marks("rule", false), ...bars.map((bar) => drawBar(bar, scale))]));
  byId("detail").replaceChildren(
    element("div", "path", ...steps),
    element("h2", "", title),
    element("div", "note", facts.filter(Boolean).join(" · ")),
    timeline,
    element("p", "note", "Green is study. A pale bar has a missing or inferred date, or is one of a list of posts that share a period."),
  );
  byId("detail").scrollTop = 0;
}

// Search. Every word must be in a node's path, and one of them in a name of its own.

function search() {
  const words = folded(byId("search").value).split(/\s+/).filter(Boolean);
  const results = byId("results");
  results.hidden = !words.length;
  byId("tree").hidden = !results.hidden;
  results.replaceChildren();
  if (!words.length) {
    const bodies = nodes.filter((node) => node.label === "ORG").length;
    byId("summary").textContent =
      `${counted(root.count, "person", "people")}, ${counted(bodies, "organisation", "organisations")}`;
    chosenRow?.scrollIntoView({ block: "nearest" });
    return;
  }
  const hasAll = (text) => words.every((word) => text.includes(word));
  const found = [
    ...people.filter((person) => hasAll(folded(person.name))),
    ...nodes
      .filter((node) => hasAll(node.pathText) && words.some((word) => node.ownText.includes(word)))
      .sort((a, b) => b.count - a.count),
  ];
  byId("summary").textContent = counted(found.length, "match", "matches");
  paged(results, found, (item) => {
    const isPerson = item.label === "PERSON";
    const row = nameAndCount(item, () => (isPerson ? showPerson(item) : reveal(item)));
    const path = isPerson ? "" : pathTo(item.parent).map((step) => step.name).join(" › ");
    return element("li", "", element("div", "row", ...row), element("div", "path", path));
  });
}

root.drawUpTo = paged(byId("tree"), root.children, treeItem);
byId("search").addEventListener("input", search);
search();
