// Files in, records out.

const AT_ONCE = 3;
const originals = new Map();
let reading = null;

const pathOf = (file) => file.droppedAs || file.webkitRelativePath || file.name;
const keyOf = (file) => `${file.size} ${file.lastModified} ${pathOf(file)}`;
const isShown = (file) => !/(^|\/)(\.|~\$|__MACOSX\/|thumbs\.db$|desktop\.ini$)/i.test(pathOf(file));
// What stays the same when a text is pasted or saved in another format.
const letters = (text) => text.replace(/\P{L}/gu, "");

function unreadCounted() {
  // A table may have a failure for each of its rows.
  const codes = [...new Map(pile.unread.map(({ file, code }) => [file, code])).values()];
  const [partly, passed] = ["partly_read", "passed_over"].map((own) => codes.filter((code) => code === own).length);
  const counts = [
    [codes.length - partly - passed, "未能读取", "not read"],
    [partly, "没有读全", "read in part"],
    [passed, "已跳过", "passed over"],
  ].filter(([count]) => count);
  return say(
    counts.map(([count, zh]) => `${count} 个文件${zh}`).join("，"),
    counts.map(([count, , en]) => `${counted(count, "file", "files")} ${en}`).join(", "),
  );
}

// A folder of resumes often holds the posting too, which may have been edited since it was read.
function passOverPosting() {
  const postings = [desk.posting, desk.postingAsRead ?? ""].map(letters).filter(Boolean);
  const copies = pile.resumes.filter(({ text }) => postings.includes(letters(text)));
  if (!copies.length) return;
  const told = { code: "passed_over", zh: "是岗位描述，不是简历，已跳过", en: "passed over as a copy of the posting" };
  pile.unread.push(...copies.map(({ file, key }) => ({ file, key, ...told })));
  Object.assign(pile, { resumes: pile.resumes.filter((resume) => !copies.includes(resume)), ranked: null });
  savePile();
  showShortlist();
  showTally();
}

// Each line of the answer, as it comes.
async function* linesRead(file, signal) {
  if (file.size > data.mostBytes) throw new Trouble(data.chinese.too_much, `larger than ${data.mostBytes >> 20} MB`);
  const content = await file.arrayBuffer().catch(() => {
    throw new Trouble("打不开这个文件，它可能已被移走", "cannot be opened, and may have been moved");
  });
  const form = new FormData();
  form.append("files", new Blob([content]), pathOf(file));
  const reader = (await post("read", form, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(() => Promise.reject(unreachable()));
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

async function readFile(file, run) {
  const key = keyOf(file);
  const gathered = [];
  let left = 1;
  try {
    if (pile.resumes.length >= data.mostResumes) {
      throw new Trouble(`一次最多筛选 ${data.mostResumes} 份简历`, `at most ${data.mostResumes} resumes are ranked at once`);
    }
    for await (const { total, resumes = [], unread = [] } of linesRead(file, run.stopper.signal)) {
      if (total !== undefined) {
        run.total += total - left;
        left = total;
      }
      gathered.push(...resumes);
      pile.unread.push(...unread.map((failure) => ({ ...failure, key })));
      run.done += resumes.length + unread.length;
      left -= resumes.length + unread.length;
      showTally();
    }
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    run.done += left;
    if (!run.stopper.signal.aborted) pile.unread.push({ file: pathOf(file), zh: error.zh, en: error.en, key });
    // Without a part of a zip, the whole can be added again.
    return;
  }
  for (const resume of gathered) pile.resumes.push({ ...resume, id: String(++pile.lastId), key });
}

async function addFiles(files) {
  const known = new Set([...pile.resumes.map((resume) => resume.key), ...(reading?.keys ?? [])]);
  for (const file of files) originals.set(keyOf(file), file);
  const added = files.filter((file) => isShown(file) && !known.has(keyOf(file)));
  added.sort((a, b) => pathOf(a).localeCompare(pathOf(b), "zh", { numeric: true }));
  const keys = new Set(added.map(keyOf));
  pile.unread = pile.unread.filter((failure) => !keys.has(failure.key));

  const isUnderWay = Boolean(reading);
  const run = (reading ??= { waiting: [], keys: [], done: 0, total: 0, stopper: new AbortController() });
  run.waiting.push(...added);
  run.keys.push(...keys);
  run.total += added.length;
  showTally();
  if (isUnderWay) return;
  const readOn = async () => {
    while (run.waiting.length && !run.stopper.signal.aborted) await readFile(run.waiting.shift(), run);
  };
  try {
    await Promise.all(Array.from({ length: AT_ONCE }, readOn));
  } finally {
    // Equal scores, and who repeats whom, then do not hang on which file was read sooner.
    const places = new Map(run.keys.map((key, place) => [key, place]));
    pile.resumes.sort((a, b) => (places.get(a.key) ?? -1) - (places.get(b.key) ?? -1));
    reading = null;
    savePile();
    showTally();
  }
  if (desk.posting.trim() && pile.resumes.length) await rank();
}

function showTally() {
  const count = pile.resumes.length;
  byId("progress").hidden = byId("stop").hidden = !reading;
  byId("clear").hidden = Boolean(reading);
  byId("tally").hidden = !reading && !count && !pile.unread.length;
  if (reading) Object.assign(byId("progress"), { max: reading.total || 1, value: reading.done });
  byId("amount").replaceChildren(
    reading
      ? say(`正在读取 ${reading.done} / ${reading.total}`, `Reading ${reading.done} of ${reading.total}`)
      : say(`已读取 ${count} 份简历`, `${counted(count, "resume", "resumes")} read`),
  );
  const [summary, list] = byId("unread").children;
  byId("unread").hidden = !pile.unread.length;
  summary.replaceChildren(unreadCounted());
  list.replaceChildren(
    ...pile.unread.map(({ file, zh, en }) => element("li", "", element("b", "", file), say(zh, en))),
  );
  showRankingStatus();
}

async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve) => entry.file(resolve, () => resolve(new File([], entry.name))));
    return [Object.assign(file, { droppedAs: entry.fullPath.slice(1) })];
  }
  const reader = entry.createReader();
  const files = [];
  // A folder's entries come a hundred at a time.
  for (let entries; (entries = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])))).length; ) {
    files.push(...(await Promise.all(entries.map(filesUnder))).flat());
  }
  return files;
}

async function readPosting(file) {
  const texts = [];
  for await (const { resumes = [], unread = [] } of linesRead(file)) {
    if (unread.length) throw new Trouble(`${unread[0].file}：${unread[0].zh}`, `${unread[0].file}: ${unread[0].en}`);
    texts.push(...resumes.map((resume) => resume.text));
  }
  if (texts.length !== 1) throw new Trouble("请选择只含一个岗位的文件。", "Choose a file that holds one posting.");
  desk.posting = desk.postingAsRead = byId("posting").value = texts[0];
  saveDesk();
  if (pile.resumes.length) await rank();
}

function offer(button, input, action) {
  byId(button).addEventListener("click", () => byId(input).click());
  byId(input).addEventListener("change", tried(({ target }) => {
    const files = [...target.files];
    target.value = "";
    return files.length && action(files);
  }));
}

offer("choose-files", "files", addFiles);
offer("choose-folder", "folder", addFiles);
offer("choose-posting", "posting-file", ([file]) => readPosting(file));

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
  });
}
document.addEventListener("drop", tried(async ({ dataTransfer, target }) => {
  const items = [...dataTransfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => (item.webkitGetAsEntry() ? filesUnder(item.webkitGetAsEntry()) : item.getAsFile()));
  const files = (await Promise.all(found)).flat();
  if (files.length === 1 && target === byId("posting")) await readPosting(files[0]);
  else if (files.length) await addFiles(files);
}));

byId("stop").addEventListener("click", () => reading.stopper.abort());
byId("clear").addEventListener("click", () => {
  if (!confirm(isEnglish() ? "Clear the resumes, and your picks?" : "清空已读取的简历和入选标记？")) return;
  Object.assign(pile, { resumes: [], unread: [], ranked: null });
  Object.assign(desk, { picks: {}, filters: {}, postingAsRead: "" });
  originals.clear();
  savePile();
  saveDesk();
  showShortlist();
  showTally();
});
window.addEventListener("beforeunload", (event) => {
  if (reading || !isPileSaved) event.preventDefault();
});
