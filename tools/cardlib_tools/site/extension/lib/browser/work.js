// Taking a student's work out of the browser and putting it back. Nothing is ever written over.
// download, load and fresh return a sentence for the student, if there is something to say.
import { courseAround } from "../course.js";
import { Memory } from "../memory.js";
import { sourceOf, summarise } from "../progress.js";
import { strFromU8, strToU8, unzipSync, zipSync } from "./fflate.js"; // the site's builder adds it

export const lastDownload = () => new Memory("download");

export async function download(lab) {
  await saveAll(lab);
  const files = {};
  // The last notebook in the zip is the one to carry on with.
  const current = (await courseAround(lab.contents, "")).lastWorkedOn()?.path;
  const own = (await ownFiles(lab)).sort((a, b) => new Date(a.modified) - new Date(b.modified));
  own.sort((a, b) => (a.path === current) - (b.path === current));
  for (const { path } of own) files[path] = await read(lab, path);
  if (!Object.keys(files).length) return "You have not changed any file yet.";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([zipSync(files)], { type: "application/zip" }));
  link.download = "my-work.zip";
  link.click();
  lastDownload().update({ time: Date.now() });
}

export async function load(lab) {
  const chosen = await chooseFile();
  if (!chosen) return;
  const course = await courseAround(lab.contents, "");
  const bytes = new Uint8Array(await chosen.arrayBuffer());
  const isNotebook = /\.ipynb/i.test(chosen.name);
  const files = isNotebook ? [[placeOf(bytes, chosen.name, course), bytes]] : unpack(bytes, chosen.name);
  await saveAll(lab);
  const own = (await ownFiles(lab)).map(({ path }) => path);
  const beside = [];
  const loaded = [];
  for (const [path, data] of files) {
    loaded.push(path);
    if (!own.includes(path)) {
      await write(lab, path, data);
      await lab.documents.findWidget(path, null)?.context.revert();
    } else if (strFromU8(data, true) !== strFromU8(await read(lab, path), true)) {
      beside.push(await freeName(lab, path, "loaded"));
      await write(lab, beside.at(-1), data);
      loaded.push(beside.at(-1));
    }
  }
  await course.refresh();
  const last = loaded.map((path) => course.find(path)).findLast((notebook) => notebook && !notebook.isPractice);
  if (last) course.place.update({ path: last.path, label: course.label(last) });
  course.announce();
  const kept = ` You had other work here under the same names, so look for ${beside.join(", ")}.`;
  return `Loaded ${files.length} file${files.length > 1 ? "s" : ""}.${beside.length ? kept : ""}`;
}

export async function fresh(lab) {
  const path = lab.app.shell.currentWidget?.context?.path;
  const newest = path && (await published(lab, path));
  if (!newest) return "First open one of the course's notebooks, under its own name.";
  await openFreshCopy(lab, path, newest);
}

export async function openFreshCopy(lab, path, newest, beforeOpening) {
  const copy = await freeName(lab, path, "fresh");
  await write(lab, copy, strToU8(JSON.stringify(newest)));
  beforeOpening?.(copy);
  lab.documents.openOrReveal(copy);
}

// The site's own version of a notebook, if it has one.
export async function published(lab, path) {
  if (!path.endsWith(".ipynb")) return null;
  const response = await fromSite(lab, `files/${path}`);
  return response.ok ? response.json() : null;
}

// A browser may have renamed the file, so its title says which of the course's notebooks it is.
function placeOf(bytes, name, course) {
  let title;
  try {
    ({ title } = summarise(JSON.parse(strFromU8(bytes))));
  } catch {
    throw new Error(`${name} is damaged, or is not a notebook. Nothing changed.`);
  }
  const alike = course.notebooks.filter((notebook) => title && notebook.title === title);
  const [original] = alike.sort((a, b) => a.name.length - b.name.length);
  return original?.path ?? `notebooks/${name.replace(/\.ipynb.*/i, ".ipynb")}`;
}

function unpack(zip, name) {
  const clutter = /\/$|(^|\/)(\.|__MACOSX)/;
  let files;
  try {
    files = Object.entries(unzipSync(zip)).filter(([path]) => !clutter.test(path));
    for (const [path, data] of files) if (path.endsWith(".ipynb")) JSON.parse(strFromU8(data));
  } catch {
    files = [];
  }
  if (files.length) return files;
  throw new Error(`${name} is damaged, or is not from "Download all my work". Nothing changed.`);
}

function chooseFile() {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".zip,.ipynb" });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(input.files[0]);
    input.click();
  });
}

async function saveAll({ app, documents }) {
  for (const widget of app.shell.widgets("main")) {
    const context = documents.contextForWidget(widget);
    if (context?.model.dirty) await context.save();
  }
}

function fromSite({ app }, path) {
  const address = path.split("/").map(encodeURIComponent).join("/");
  return fetch(app.serviceManager.serverSettings.baseUrl + address, { cache: "no-cache" });
}

// The files that the student has made or changed. A saved one no longer has the site's time.
export async function ownFiles(lab, folder = "") {
  const listing = await fromSite(lab, `api/contents/${folder && folder + "/"}all.json`);
  const given = listing.ok ? (await listing.json()).content : [];
  const { content: files } = await lab.contents.get(folder, { content: true });
  const found = [];
  for (const { path, type, last_modified: modified } of files) {
    if (type === "directory") {
      found.push(...(await ownFiles(lab, path)));
    } else if (given.find((file) => file.path === path)?.last_modified !== modified) {
      const changes = await countChanges(lab, path);
      if (changes) found.push({ path, modified, changes });
    }
  }
  return found;
}

// Opening or running a notebook saves it too, but only its cells' text is work.
async function countChanges(lab, path) {
  if (!path.endsWith(".ipynb")) return 1;
  const mine = (await lab.contents.get(path, { content: true })).content.cells.map(sourceOf);
  const given = (await published(lab, path))?.cells.map(sourceOf);
  if (JSON.stringify(mine) === JSON.stringify(given)) return 0;
  return Math.max(1, mine.filter((source) => !given?.includes(source)).length);
}

async function read({ contents }, path) {
  const { format, content } = await contents.get(path, { content: true });
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return strToU8(format === "json" ? JSON.stringify(content, null, 1) : content);
}

async function write(lab, path, data) {
  const parts = path.split("/");
  for (let depth = 1; depth < parts.length; depth++) {
    const folder = parts.slice(0, depth).join("/");
    if (!(await exists(lab, folder))) await lab.contents.save(folder, { type: "directory" });
  }
  const model = path.endsWith(".ipynb")
    ? { type: "notebook", format: "json", content: JSON.parse(strFromU8(data)) }
    : { type: "file", format: "base64", content: btoa(strFromU8(data, true)) };
  await lab.contents.save(path, { ...model, name: parts.at(-1), path });
}

function exists({ contents }, path) {
  return contents.get(path, { content: false }).then(Boolean, () => false);
}

async function freeName(lab, path, word) {
  for (let number = 1; ; number++) {
    const name = path.replace(/(\.[^./]*)?$/, ` (${word}${number > 1 ? " " + number : ""})$1`);
    if (!(await exists(lab, name))) return name;
  }
}
