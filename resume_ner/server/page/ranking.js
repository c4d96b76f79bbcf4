// The shortlist: its ranking, its filters, the recruiter's picks and the exports.

let rankingsUnderWay = 0;
let latestRanking = 0;

const allRows = () => [...document.querySelectorAll("#ranked tbody tr")];
const shownRows = () => allRows().filter((row) => !row.hidden);
const isStale = () => pile.ranked.posting !== desk.posting || pile.ranked.count !== pile.resumes.length;
// Picks go with a posting's first line, so they outlast an edit and do not pass to another job.
const picksKey = () => `for ${pile.ranked.posting.trim().split("\n")[0].trim()}`;
const picks = () => desk.picks[picksKey()] ?? [];

// A row's resume, with the place that it has among all of them.
function heldOf(row) {
  const { id, file, record } = resumeOf(row.dataset.id);
  const repeats = resumeOf(row.dataset.repeats)?.file;
  return { id, file, record, repeats, rank: Number(row.dataset.rank), starred: picks().includes(id) };
}

async function rank() {
  if (!desk.posting.trim()) {
    byId("posting").focus();
    throw new Trouble("请先粘贴岗位描述。", "Paste the posting first.");
  }
  if (reading) return;
  passOverPosting();
  if (!pile.resumes.length) {
    byId("choose-files").focus();
    throw new Trouble("请先添加简历。", "Add some resumes first.");
  }
  const [own, posting] = [++latestRanking, desk.posting];
  const resumes = pile.resumes.map(({ id, file, record }) => ({ id, file, record }));
  rankingsUnderWay++;
  showRankingStatus();
  try {
    const html = await htmlFrom("shortlist", { posting, resumes });
    if (own !== latestRanking || !resumeOf(resumes[0].id)) return;
    // Another posting has other conditions.
    if (posting !== pile.ranked?.posting) desk.filters = { single: desk.filters.single };
    pile.ranked = { posting, html, count: resumes.length };
    savePile();
    showShortlist();
    if (document.activeElement !== byId("posting")) byId("title").focus();
  } finally {
    rankingsUnderWay--;
    showRankingStatus();
  }
}

function showRankingStatus() {
  const count = pile.resumes.length;
  let status = null;
  if (rankingsUnderWay) status = say(`正在为 ${count} 份简历排序…`, `Ranking ${counted(count, "resume", "resumes")}…`);
  else if (reading) {
    const [zh, en] = desk.posting.trim() ? ["读完后会自动排序", "They will then be ranked"] : ["您可以先粘贴岗位描述", "Meanwhile, paste the posting"];
    status = say(`正在读取简历 ${reading.done} / ${reading.total}，${zh}。`, `Reading resume ${reading.done} of ${reading.total}. ${en}.`);
  } else if (count && (!pile.ranked || isStale())) {
    status = pile.ranked
      ? say("岗位或简历有变动，请点“排序”更新名单。", "The posting or the resumes have changed. Choose Rank to bring the list up to date.")
      : say("简历已读完。粘贴岗位描述，再点“排序”。", "The resumes are read. Paste the posting, and choose Rank.");
  }
  byId("ranking-status").hidden = !status;
  byId("ranking-status").replaceChildren(status ?? "");
  byId("ranked").classList.toggle("stale", Boolean(status));
}

function showShortlist() {
  byId("welcome").hidden = Boolean(pile.ranked);
  byId("ranked").innerHTML = pile.ranked?.html ?? "";
  if (!pile.ranked) return;
  for (const input of byId("filters").querySelectorAll("input")) {
    const state = input.type === "search" ? "value" : "checked";
    input[state] = desk.filters[input.name] ?? input[state];
  }
  showPlaceholders();
  showStars();
  filter();
}

function showStars() {
  for (const star of document.querySelectorAll(".star")) star.checked = picks().includes(star.value);
}

function filter() {
  const inputs = [...byId("filters").querySelectorAll("input")];
  const chosen = Object.fromEntries(inputs.map((i) => [i.name, i.type === "search" ? i.value : i.checked]));
  desk.filters = chosen;
  saveDesk();
  const words = folded(chosen.search).split(/\s+/).filter(Boolean);
  const resumes = new Map(pile.resumes.map((resume) => [resume.id, resume]));
  const counts = {};
  const people = new Set();
  for (const row of allRows()) {
    const { id, repeats } = row.dataset;
    const verdicts = [...row.querySelectorAll("[data-verdict]")].map((tag, n) => `${n} ${tag.dataset.verdict}`);
    const { file, text: read } = resumes.get(id);
    // A parsed record has no text, so what its row shows stands in.
    const text = words.length ? folded(file + (read || row.textContent)).replace(/\s/g, "") : "";
    row.hidden =
      !verdicts.every((verdict) => chosen[verdict]) ||
      !words.every((word) => text.includes(word)) ||
      (chosen.starred && !picks().includes(id)) ||
      (chosen.single && people.has(repeats || id) && !picks().includes(id));
    if (!row.hidden) people.add(repeats || id);
    for (const verdict of verdicts) counts[verdict] = (counts[verdict] ?? 0) + 1;
  }
  for (const input of byId("filters").querySelectorAll(".facets input")) {
    input.parentNode.querySelector("b").textContent = counts[input.name] ?? 0;
  }
  const [shown, all, picked] = [shownRows().length, allRows().length, picks().length];
  byId("shown").replaceChildren(say(`显示 ${shown} / ${all} 份 · 入选 ${picked} 份`, `${shown} of ${all} shown · ${picked} picked`));
  if (pile.unread.length) byId("shown").append(" ", element("span", "tag doubt", unreadCounted()));
  byId("nobody").hidden = shown > 0;
  for (const button of document.querySelectorAll("[data-export]")) button.disabled = !shown;
}

// What is exported is what is shown.
async function exportShown(button) {
  const [route, label] = [button.dataset.export, [...button.childNodes]];
  const body = {
    posting: pile.ranked.posting,
    resumes: shownRows().map(heldOf),
    total: pile.ranked.count,
    unread: pile.unread.slice(0, data.mostResumes).map(({ file, zh, en }) => ({ file, zh, en })),
    english: isEnglish(),
  };
  const name = `${byId("title").innerText}-${isEnglish() ? "shortlist" : "候选人名单"}`;
  button.disabled = true;
  button.replaceChildren(say("正在生成…", "Making it…"));
  try {
    download(await (await post(route, body)).blob(), `${name}.${route === "report" ? "html" : "xlsx"}`);
  } finally {
    button.disabled = false;
    button.replaceChildren(...label);
  }
}

byId("posting").value = desk.posting;
byId("posting").addEventListener("input", ({ target }) => {
  desk.posting = target.value;
  saveDesk();
  showRankingStatus();
});
byId("rank").addEventListener("click", tried(rank));
byId("ranked").addEventListener("input", ({ target }) => target.form && filter());
byId("ranked").addEventListener("submit", (event) => event.preventDefault());
byId("ranked").addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.dataset.export) return tried(exportShown)(button);
  if (button.id === "everyone") byId("filters").reset();
  else for (const input of byId("filters").querySelectorAll("[data-fails]")) input.checked = false;
  filter();
});
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".star")) return;
  desk.picks[picksKey()] = [...picks().filter((id) => id !== target.value), ...(target.checked ? [target.value] : [])];
  showStars();
  filter();
});
