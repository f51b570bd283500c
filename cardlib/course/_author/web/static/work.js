// Taking a student's work out of the browser and putting it back. Nothing is ever written over.
// Each export returns a sentence for the student, if there is something to say.
import { strFromU8, strToU8, unzipSync, zipSync } from "./fflate.js";

export async function download(lab) {
  await saveAll(lab);
  const files = {};
  for (const path of await ownFiles(lab)) files[path] = await read(lab, path);
  if (!Object.keys(files).length) return "You have not changed any file yet.";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([zipSync(files)], { type: "application/zip" }));
  link.download = "my-work.zip";
  link.click();
}

export async function load(lab) {
  const chosen = await chooseFile();
  if (!chosen) return;
  const files = unpack(new Uint8Array(await chosen.arrayBuffer()), chosen.name);
  await saveAll(lab);
  const own = await ownFiles(lab);
  const beside = [];
  for (const [path, data] of files) {
    if (!own.includes(path)) {
      await write(lab, path, data);
      await lab.documents.findWidget(path, null)?.context.revert();
    } else if (strFromU8(data, true) !== strFromU8(await read(lab, path), true)) {
      beside.push(await freeName(lab, path, "loaded"));
      await write(lab, beside.at(-1), data);
    }
  }
  const kept = ` You had other work here under the same names, so look for ${beside.join(", ")}.`;
  return `Loaded ${files.length} file${files.length > 1 ? "s" : ""}.${beside.length ? kept : ""}`;
}

export async function fresh(lab) {
  const path = lab.app.shell.currentWidget?.context?.path;
  const response = path && (await fromSite(lab, `files/${path}`));
  if (!response?.ok) return "First open one of the course's notebooks, under its own name.";
  const copy = await freeName(lab, path, "fresh");
  await write(lab, copy, new Uint8Array(await response.arrayBuffer()));
  lab.documents.openOrReveal(copy);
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
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".zip" });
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
async function ownFiles(lab, folder = "") {
  const listing = await fromSite(lab, `api/contents/${folder && folder + "/"}all.json`);
  const given = listing.ok ? (await listing.json()).content : [];
  const found = [];
  for (const { path, type, last_modified } of (await lab.contents.get(folder, { content: true })).content) {
    const original = given.find((file) => file.path === path);
    if (type === "directory") found.push(...(await ownFiles(lab, path)));
    else if (original?.last_modified !== last_modified && (await hasWork(lab, path))) found.push(path);
  }
  return found;
}

// Opening or running a notebook saves it too, but only its cells' text is work.
async function hasWork(lab, path) {
  const response = await fromSite(lab, `files/${path}`);
  if (!response.ok || !path.endsWith(".ipynb")) return true;
  const text = ({ cells }) => JSON.stringify(cells.map((cell) => [cell.source].flat().join("")));
  return text(await response.json()) !== text((await lab.contents.get(path, { content: true })).content);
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
