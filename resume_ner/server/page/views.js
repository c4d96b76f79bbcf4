// The address says what is shown: nothing for the shortlist, #c12 for a candidate, #c12-80 for a
// place in their text, and #career.

let openId = null;
let shortlistScroll = 0;

async function route() {
  const [, id] = location.hash.match(/^#c(\d+)/) ?? [];
  const row = id && byId(`r${id}`);
  const view = row ? "candidate" : location.hash === "#career" ? "career" : "screening";
  if (!byId("screening").hidden) shortlistScroll = scrollY;
  for (const name of ["screening", "candidate", "career"]) byId(name).hidden = name !== view;
  for (const tab of document.querySelectorAll(".tabs a")) {
    tab.ariaCurrent = (tab.id === "to-career") === (view === "career") ? "page" : null;
  }
  if (row) return showCandidate(row);
  if (view === "screening") {
    scrollTo(0, shortlistScroll);
    byId(`r${openId}`)?.querySelector("a").focus();
  }
  openId = null;
}

async function showCandidate(row) {
  const { id } = row.dataset;
  if (id !== openId) {
    openId = id;
    const rows = allRows().filter((other) => !other.hidden || other === row);
    const place = rows.indexOf(row);
    byId("place").textContent = `${place + 1} / ${rows.length}`;
    for (const [name, other] of [["previous", rows[place - 1]], ["next", rows[place + 1]]]) {
      if (other) byId(name).href = `#c${other.dataset.id}`;
      else byId(name).removeAttribute("href");
    }
    byId("person").replaceChildren(element("p", "card note", say("正在对照岗位要求…", "Comparing with the posting…")));
    scrollTo(0, 0);
    const { text, key } = resumeOf(id);
    const html = await htmlFrom("candidate", { posting: pile.ranked.posting, resumes: [{ ...heldOf(row), text }] }).catch((error) => {
      if (id === openId) byId("person").replaceChildren();
      throw error;
    });
    if (id !== openId) return;
    byId("person").innerHTML = html;
    byId("original").hidden = !originals.has(key);
    byId("original").onclick = () => download(originals.get(key), originals.get(key).name);
    showStars();
    byId("person").querySelector("h2").focus({ preventScroll: true });
  }
  lightCited();
}

function lightCited() {
  document.querySelector(".lit")?.classList.remove("lit");
  const cited = byId(location.hash.slice(1));
  if (!cited) return;
  cited.classList.add("lit");
  const pane = cited.closest(".read");
  // Beside the evidence, only the text moves, so the reader keeps their place.
  if (getComputedStyle(pane).position === "sticky") {
    const seen = Math.min(pane.clientHeight, innerHeight - pane.getBoundingClientRect().top);
    pane.scrollTop = cited.offsetTop - seen / 3;
    cited.style.scrollMargin = "24px";
    cited.scrollIntoView({ block: "nearest" });
  } else cited.scrollIntoView({ block: "center" });
}

async function splitCareer() {
  const text = (desk.career = byId("career-text").value);
  saveDesk();
  if (text.length > byId("career-text").dataset.most) {
    throw new Trouble("履历太长，请分几次粘贴。", "The career is too long; paste a part at a time.");
  }
  const html = await htmlFrom("career", { text });
  if (text === desk.career) byId("posts").innerHTML = html;
}

const KEYS = { ArrowLeft: "#previous", ArrowRight: "#next", Escape: "#back", s: "#person .star" };

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (key === "Enter" && isChord && target.matches("textarea")) target.closest(".card").querySelector(".main").click();
  const control = KEYS[key.length === 1 ? key.toLowerCase() : key];
  if (control && !isChord && openId && !target.closest("dialog")) document.querySelector(control)?.click();
});
byId("person").addEventListener("click", (event) => {
  const link = event.target.closest(".evidence a");
  if (!link || getComputedStyle(document.querySelector(".read")).position !== "sticky") return;
  event.preventDefault();
  history.replaceState(null, "", link.hash);
  lightCited();
});
byId("split").addEventListener("click", tried(splitCareer));
byId("career-sample").addEventListener("click", ({ currentTarget }) => {
  byId("career-text").value = currentTarget.value;
  byId("split").click();
});
window.addEventListener("hashchange", tried(route));

byId("career-text").value = desk.career;
showShortlist();
showTally();
tried(route)();
if (desk.career) tried(splitCareer)();
