// A course's notebooks: finding them, reading them, and putting them in order.
import { isBrowserEdition, jupyter } from "./jupyter.js";
import { Memory } from "./memory.js";
import { progressOf, summarise } from "./progress.js";

const FOLDERS = ["notebooks", "exercises"];
const byNumber = new Intl.Collator("en", { numeric: true }).compare;
const courses = new Map(); // by folder: a promise of its Course, or of null

export async function courseAround(contents, folder) {
  if (!courses.has(folder)) courses.set(folder, courseAt(contents, folder));
  const course = await courses.get(folder);
  if (course || folder === "") return course;
  return courseAround(contents, jupyter.PathExt.dirname(folder));
}

async function courseAt(contents, root) {
  // A site keeps its checks inside its Python.
  const found = isBrowserEdition() ? root === "" : await hasChecks(contents, root);
  if (!found) return null;
  const parts = await (await fetch(new URL("parts.json", import.meta.url))).json();
  return new Course(contents, root, parts);
}

async function hasChecks(contents, root) {
  const exercises = (await list(contents, root)).find(({ name }) => name === "exercises");
  if (exercises?.type !== "directory") return false;
  return (await list(contents, exercises.path)).some(({ name }) => name === "checks");
}

function list(contents, folder) {
  return contents.get(folder, { content: true }).then(({ content }) => content, () => []);
}

class Course extends EventTarget {
  #contents;
  #parts;
  #notebooks = new Map(); // by path
  #live = new Map(); // by path: the summary of an open notebook, which is newer than its file

  constructor(contents, root, parts) {
    super();
    this.#contents = contents;
    this.#parts = parts;
    this.root = root;
    this.place = new Memory("place", root);
    this.spots = new Memory("spots", root);
    this.ready = this.refresh();
    contents.fileChanged.connect(() => this.refresh());
    window.addEventListener("focus", () => this.refresh()); // files can change from outside
  }

  async refresh() {
    const folders = (await list(this.#contents, this.root)).filter(
      ({ name, type }) => FOLDERS.includes(name) && type === "directory",
    );
    const files = await Promise.all(folders.map(({ path }) => list(this.#contents, path)));
    const notebooks = files.flat().filter(({ name }) => name.endsWith(".ipynb"));
    const read = await Promise.all(notebooks.map((file) => this.#read(file)));
    read.sort((a, b) => byNumber(a.name, b.name));
    this.#notebooks = new Map(read.map((notebook) => [notebook.path, notebook]));
    this.announce();
  }

  async #read({ path, name, last_modified: modified }) {
    const known = this.#notebooks.get(path);
    if (known?.modified === modified) return known;
    const notebook = {
      path,
      modified,
      name: name.slice(0, -".ipynb".length),
      isChapter: path.split("/").at(-2) === "notebooks",
    };
    try {
      // As text, a server need not validate it.
      const as = isBrowserEdition() ? {} : { type: "file", format: "text" };
      const { content } = await this.#contents.get(path, { content: true, ...as });
      return { ...notebook, ...summarise(typeof content === "string" ? JSON.parse(content) : content) };
    } catch {
      return { ...notebook, tasks: [] }; // JupyterLab says what is wrong when it is opened
    }
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  // `content` is the JSON of a notebook that is open, or null once it is closed.
  follow(path, content) {
    if (content) this.#live.set(path, summarise(content));
    else this.#live.delete(path);
    this.announce();
  }

  get notebooks() {
    return [...this.#notebooks.values()].map((saved) => ({ ...saved, ...this.#live.get(saved.path) }));
  }

  get practice() {
    return this.notebooks.find(({ name, isPractice }) => isPractice && name === "practice");
  }

  find(path) {
    return this.notebooks.find((notebook) => notebook.path === path);
  }

  // What a tab and the panel call a notebook. No two in one course get the same.
  label(notebook) {
    const { name, title, isChapter } = notebook;
    if (!title) return isChapter ? name : `exercises/${name}`;
    const [original] = this.notebooks
      .filter((other) => other.isChapter === isChapter && other.title === title)
      .sort((a, b) => a.name.length - b.name.length);
    if (original.name !== name) {
      const difference = name.startsWith(original.name) ? name.slice(original.name.length) : ` (${name})`;
      return this.label(original) + difference;
    }
    const chapter = this.notebooks.find((other) => other.isChapter && other.name === name);
    if (isChapter || !chapter) return title;
    return title.match(/^Exercises \d+(?=:)/)?.[0] ?? (title === chapter.title ? `Exercises: ${title}` : title);
  }

  // The parts in order. A row holds a chapter and its exercises, or a notebook on its own.
  outline() {
    const notebooks = this.notebooks.filter((notebook) => notebook.path !== this.practice?.path);
    const names = [...new Set(notebooks.map(({ name }) => name))];
    const row = (name) =>
      notebooks.filter((each) => each.name === name).sort((a, b) => b.isChapter - a.isChapter);
    const parts = this.#parts.map(({ title, chapters }) => ({
      title,
      rows: chapters.filter((name) => names.includes(name)).map(row),
    }));
    const others = names.filter((name) => !this.#parts.some(({ chapters }) => chapters.includes(name)));
    const title = others.length < names.length ? "More notebooks" : "Notebooks";
    return [...parts, { title, rows: others.map(row) }].filter(({ rows }) => rows.length);
  }

  inOrder() {
    return this.outline().flatMap(({ rows }) => rows.flat());
  }

  // In a browser that has no note of it, the files still show which was checked last.
  lastWorkedOn() {
    const started = this.notebooks.filter(({ tasks }) => progressOf(tasks).started);
    started.sort((a, b) => new Date(b.modified) - new Date(a.modified));
    return this.find(this.place.read().path) ?? started[0];
  }
}
