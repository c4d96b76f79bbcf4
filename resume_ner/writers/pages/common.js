"use strict";
// Names come from resumes, so they reach a page only as text nodes or through its templates.

const byId = (id) => document.getElementById(id);
const isEnglish = () => byId("english").checked;

function element(tag, className, ...content) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...content);
  return made;
}

// Both languages, of which the style shows one.
function say(zh, en) {
  const english = element("span", "en", en);
  english.lang = "en";
  return element("span", "", element("span", "zh", zh), english);
}

function counted(number, one, many) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

function folded(text) {
  return text.normalize("NFKC").toLowerCase();
}

// A browser may forbid storage, or have no room in it.
function stored(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`resume-ner ${key}`));
  } catch {
    return null;
  }
}

function store(storage, key, value) {
  try {
    window[storage].removeItem(`resume-ner ${key}`);
    window[storage].setItem(`resume-ner ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// An attribute cannot hold both languages.
function showPlaceholders() {
  for (const field of document.querySelectorAll("[data-zh]")) {
    field.placeholder = field.dataset[isEnglish() ? "en" : "zh"];
  }
}

byId("english").checked = Boolean(stored("localStorage", "english"));
byId("english").addEventListener("change", () => {
  store("localStorage", "english", isEnglish());
  showPlaceholders();
});
showPlaceholders();
