// What the recruiter has gathered, and the way to the service, which keeps nothing.

const data = JSON.parse(byId("data").textContent);
// Saved apart, since the pile is large and changes seldom.
const pile = stored("sessionStorage", "pile") ?? { resumes: [], unread: [], lastId: 0, ranked: null };
const desk = stored("sessionStorage", "desk") ?? { posting: "", career: "", picks: {}, filters: {}, token: "" };
let isPileSaved = true;
let tokenAsked = null;

const saveDesk = () => store("sessionStorage", "desk", desk);
const savePile = () => (isPileSaved = store("sessionStorage", "pile", pile));
const resumeOf = (id) => pile.resumes.find((resume) => resume.id === id);

class Trouble extends Error {
  constructor(zh, en) {
    super(en);
    Object.assign(this, { zh, en });
  }
}

const unreachable = () =>
  new Trouble("连不上服务。请确认它还在运行，然后重试。", "The service does not answer. See that it is running, and try again.");

function askForToken() {
  const dialog = byId("asking-token");
  tokenAsked ??= new Promise((resolve) => {
    dialog.returnValue = byId("token").value = "";
    dialog.onclose = () => {
      tokenAsked = null;
      desk.token = byId("token").value;
      saveDesk();
      resolve(dialog.returnValue === "given");
    };
    dialog.showModal();
  });
  return tokenAsked;
}

async function post(route, body, signal) {
  for (let attempt = 1; ; attempt++) {
    const token = desk.token;
    const response = await fetch(`page/${route}`, {
      method: "POST",
      body: body instanceof FormData ? body : JSON.stringify(body),
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal,
    }).catch(() => Promise.reject(unreachable()));
    if (response.ok) return response;
    const [{ code, message }] = (await response.json().catch(() => Promise.reject(unreachable()))).errors;
    if (code === "busy" && attempt < 10) await new Promise((resolve) => setTimeout(resolve, 2000));
    else if (code !== "token") throw new Trouble(data.chinese[code] ?? data.chinese.bad_input, message);
    else if (token === desk.token && !(await askForToken())) throw new Trouble("需要访问口令。", "The token is needed.");
  }
}

// The service's templates have escaped whatever came from a resume or a posting.
async function htmlFrom(route, body) {
  return (await post(route, body)).text();
}

// Makes a listener of an action, and shows what goes wrong in it.
function tried(action) {
  return async (...values) => {
    byId("trouble").hidden = true;
    try {
      await action(...values);
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      byId("trouble").replaceChildren(say(error.zh, error.en));
      byId("trouble").hidden = false;
    }
  };
}

function download(content, name) {
  const link = element("a", "");
  // As a page of ours, a resume in HTML could run its scripts.
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
