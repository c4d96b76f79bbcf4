// The page. The address says what is shown, so Back, a reload and a link all work.

const PAGE_SIZE = 200;
const MOST_BELOW = 30;
const TITLE = document.title;
let shown = {};

const word = (group, key) => say(...data.words[group][key]);
const peopleCounted = (count) => say(`${count} 人`, counted(count, "person", "people"));
const postsCounted = ({ terms }) => say(`${terms.length} 段经历`, counted(terms.length, "post", "posts"));

function link(className, text, item, query) {
  const made = element("a", className, text);
  made.href = addressOf(item, query);
  return made;
}

// Draws a long list a page at a time. Returns a function that draws as far as a given item.
function paged(container, items, draw) {
  let count = 0;
  const more = element(container.tagName === "UL" ? "li" : "div", "");
  const showUpTo = (wanted) => {
    more.remove();
    for (const item of items.slice(count, wanted)) container.append(draw(item));
    count = Math.max(count, wanted);
    if (count >= items.length) return;
    const left = (items.length - count).toLocaleString("en");
    more.replaceChildren(element("button", "more link", say(`显示更多（还有 ${left} 项）`, `Show more (${left} left)`)));
    more.firstChild.addEventListener("click", () => showUpTo(count + PAGE_SIZE));
    container.append(more);
  };
  showUpTo(PAGE_SIZE);
  return (item) => showUpTo(items.indexOf(item) + 1);
}

// The tree. A node's children are drawn when it is first opened.

function nameAndCount(item, query) {
  const isUnresolved = item.owner && !item.parent.owner;
  const count = item.label === "PERSON" ? postsCounted(item) : isUnresolved ? say("所指不明", "unresolved") : item.count;
  return [link(`name ${item.label}`, item.name, item, query), element("span", "count", count)];
}

function treeItem(node) {
  node.toggle = element(node.children.length ? "button" : "span", "toggle");
  if (node.children.length) {
    Object.assign(node.toggle, { ariaLabel: node.name, ariaExpanded: "false" });
    node.toggle.addEventListener("click", () => setOpen(node, !node.list || node.list.hidden));
  }
  node.row = element("div", "row", node.toggle, ...nameAndCount(node));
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
  node.row.scrollIntoView({ block: "nearest" });
}

// What is chosen.

function postLink(className, node, depth) {
  const path = pathTo(node).slice(depth);
  // An organisation's full name says where it is.
  const body = path.findIndex((step) => step.label === "ORG" && !step.owner);
  return link(className, path.slice(Math.max(body, 0)).map((step) => step.name).join(" "), node);
}

function heading(steps, title, facts) {
  const parted = facts.filter(Boolean).flatMap((fact, number) => (number ? [" · ", fact] : [fact]));
  return element("div", "", element("div", "path", ...steps), element("h2", "", title), element("div", "note", ...parted));
}

function nodeView(node) {
  const facts = [
    word("label", node.label),
    node.code,
    peopleCounted(node.count),
    node.owner && say("履历没有写明是哪一个，因此不与别人的合并", "the career does not say which, so it is kept apart"),
    node.written.length && say(`也写作 ${node.written.join("、")}`, `also written ${node.written.join(", ")}`),
  ];
  const steps = pathTo(node.parent).map((step) => link("", step.name, step));
  const below = node.children.slice(0, MOST_BELOW).map((child) => link(`name ${child.label}`, child.name, child));
  const describe = ({ term }) => [
    link("", term.person.name, term.person),
    ...(term.node === node ? [] : [postLink("", term.node, steps.length + 1)]),
  ];
  return [heading(steps, node.name, facts), element("div", "below spread", ...below), ...timeline(termsBelow(node), describe)];
}

function personView(person) {
  const describe = ({ term, sources }) => [
    postLink("", term.node, 0),
    ...[term.rank, ...["concurrent", "sequential"].map((key) => term[key] && word("remark", key))]
      .filter(Boolean)
      .flatMap((remark) => [" ", element("span", "tag", remark)]),
    ...[...sources].map((source) => element("div", "source", source)),
  ];
  const colleagues = colleaguesOf(person);
  const list = element("div", "", colleagues.length ? "" : element("p", "note", say("没有找到同事。", "No colleague was found.")));
  paged(list, colleagues, (met) =>
    element("div", "colleague",
      link("", met.person.name, met.person),
      postLink("body", met.node, 0),
      element("span", "dates", period(met.start, met)),
      element("span", "count", say(`${met.months} 个月`, counted(met.months, "month", "months")))));
  // A long career puts them many screens down.
  const title = element("h3", "", say("同事", "Colleagues"), element("small", "", word("sharing", data.level)));
  const count = new Set(colleagues.map((met) => met.person)).size;
  const jump = element("button", "link", say(`${count} 位同事`, counted(count, "colleague", "colleagues")));
  jump.addEventListener("click", () => title.scrollIntoView());
  const facts = [person.id !== person.name && `ID ${person.id}`, postsCounted(person), count && jump];
  return [heading([], person.name, facts), ...timeline(person.terms, describe), title, list];
}

function showResults(query) {
  const isSearch = Boolean(query.trim());
  const items = isSearch ? found(query) : [];
  const bodies = nodes.filter((node) => node.label === "ORG").length;
  byId("tree").hidden = isSearch;
  byId("results").hidden = !isSearch;
  byId("results").replaceChildren();
  byId("summary").replaceChildren(
    isSearch
      ? say(`${items.length} 个结果`, counted(items.length, "match", "matches"))
      : say(`${root.count} 人，${bodies} 个单位`, `${counted(root.count, "person", "people")}, ${counted(bodies, "organisation", "organisations")}`),
  );
  paged(byId("results"), items, (item) => {
    const path = item.label === "PERSON" ? (item.id === item.name ? "" : `ID ${item.id}`) : pathTo(item.parent).map((step) => step.name).join(" › ");
    return element("li", "", element("div", "row", ...nameAndCount(item, query)), element("div", "path", path));
  });
}

function show({ item, query }) {
  if (query !== shown.query) showResults(query);
  if (query !== byId("search").value) byId("search").value = query;
  if (item !== shown.item) {
    byId("detail").replaceChildren(...(!item ? [] : item.label === "PERSON" ? personView(item) : nodeView(item)));
    document.title = item ? `${item.name} · ${TITLE}` : TITLE;
  }
  document.querySelector("main").classList.toggle("chosen", Boolean(item));
  if (item !== shown.item) byId("pane").scrollTop = history.state ?? 0;
  shown = { item, query };
  byId("browse").href = addressOf(undefined, query);
  if (item?.parent) reveal(item);
  for (const name of document.querySelectorAll("nav .name")) {
    name.ariaCurrent = item && name.hash === addressOf(item, query) ? "true" : null;
  }
}

byId("search").addEventListener("input", ({ target }) => {
  // On a phone the results take the place of what is chosen.
  const item = document.querySelector("main > nav").offsetParent ? shown.item : undefined;
  // A search is one step in the history, however many keys it takes.
  history[shown.query ? "replaceState" : "pushState"](null, "", addressOf(item, target.value));
  show({ item, query: target.value });
});
byId("search").addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Enter" && !isComposing) byId("results").querySelector("a")?.click();
});
// Back returns to the row whose link was followed.
byId("pane").addEventListener("click", () => history.replaceState(byId("pane").scrollTop, ""));
// By Tab alone, hundreds of names lie between the two panes.
document.querySelector("main").addEventListener("keydown", ({ key, altKey, metaKey, shiftKey }) => {
  if (altKey || metaKey || shiftKey) return;
  if (key === "ArrowRight") byId("detail").querySelector(".who a")?.focus();
  if (key === "ArrowLeft") (document.querySelector("nav > :not([hidden]) [aria-current]") ?? byId("search")).focus();
});
window.addEventListener("hashchange", () => show(addressed()));
root.drawUpTo = paged(byId("tree"), root.children, treeItem);
show(addressed());
