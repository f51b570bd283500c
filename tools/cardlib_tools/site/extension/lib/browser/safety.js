// Telling a student what could cost them work or marks, in time to act on it.
import { courseAround } from "../course.js";
import { element, jupyter, whenShown } from "../jupyter.js";
import { Memory } from "../memory.js";
import { sourceOf } from "../progress.js";
import { footer } from "../sidebar.js";
import { lastDownload, openFreshCopy, ownFiles, published } from "./work.js";

const MUCH_WORK = 8; // cells
const RECENT_MS = 2 * 24 * 60 * 60 * 1000;
const LOOK_AGAIN_MS = 60 * 1000;

export function guardWork(app, documents, notebooks) {
  const lab = { app, documents, contents: app.serviceManager.contents };
  explainStorage(lab);
  app.restored.then(() => {
    if (window.self !== window.top) offerOwnTab(lab);
    remindToDownload(lab);
  });
  notebooks.widgetAdded.connect((_, panel) => announceCorrection(lab, panel));
}

function explainStorage({ app, contents }) {
  const note = element("p");
  const onclick = () => app.commands.execute("cardlib:download");
  footer.prepend(note, element("button", { className: "cardlib-link", onclick }, "Download all my work"));
  const explain = (isKept) => {
    note.textContent = isKept
      ? "Your work is in this browser only. It stays until the browser's data is cleared."
      : "Your work is in this browser only, which may clear it. Safari does after a week away.";
  };
  explain(false);
  navigator.storage?.persisted().then(explain);
  // Firefox asks the student, so we wait until there is something to keep.
  const askToKeep = () => {
    contents.fileChanged.disconnect(askToKeep);
    navigator.storage?.persist().then(explain);
  };
  contents.fileChanged.connect(askToKeep);
}

function offerOwnTab({ app }) {
  const callback = () => {
    const path = app.shell.currentWidget?.context?.path;
    const address = new URL(location.pathname, location);
    if (path) address.searchParams.set("path", path);
    window.open(address, "_blank", "noopener");
  };
  const label = "Open in its own tab";
  footer.prepend(element("button", { className: "cardlib-link", onclick: callback }, label));
  jupyter.Notification.warning(
    "Work done inside another site's page is stored apart, and is easier to lose. To move it, download it, and load it there.",
    { autoClose: false, actions: [{ label, callback, displayType: "accent" }] },
  );
}

async function remindToDownload(lab) {
  const since = lastDownload().read().time ?? 0;
  if (Date.now() - since > RECENT_MS) {
    const newer = (await ownFiles(lab)).filter(({ modified }) => new Date(modified) > since);
    if (newer.reduce((sum, { changes }) => sum + changes, 0) >= MUCH_WORK) {
      const callback = () => lab.app.commands.execute("cardlib:download");
      jupyter.Notification.warning("You have done a lot of work that is in this browser only. Keep a copy.", {
        autoClose: false,
        actions: [{ label: "Download it now", callback, displayType: "accent" }],
      });
      return; // once a visit is enough
    }
  }
  const onSave = () => {
    lab.contents.fileChanged.disconnect(onSave);
    setTimeout(() => remindToDownload(lab), LOOK_AGAIN_MS);
  };
  lab.contents.fileChanged.connect(onSave);
}

async function announceCorrection(lab, panel) {
  await panel.context.ready;
  await whenShown(panel);
  const { path } = panel.context;
  const mine = panel.model.toJSON();
  const newest = await published(lab, path);
  const edition = newest?.metadata.cardlib_edition;
  const seen = new Memory("editions");
  if (!edition || [mine.metadata.cardlib_edition, seen.read()[path]].includes(edition)) return;
  const first = firstNewText(mine, newest);
  // A copy from a site that stamped no editions can be judged only by its text.
  if (!mine.metadata.cardlib_edition && first < 0) return;

  const course = await courseAround(lab.contents, "");
  await course.ready;
  const notebook = course.find(path);
  const keepMine = () => seen.update({ [path]: edition });
  const openNewest = () => {
    keepMine();
    const top = Math.max(first, 0);
    openFreshCopy(lab, path, newest, (copy) => course.spots.update({ [copy]: { top, active: top } }));
  };
  const name = notebook ? course.label(notebook) : path;
  const id = jupyter.Notification.info(`“${name}” has a corrected version. Your copy stays as it is.`, {
    autoClose: false,
    actions: [
      { label: "Open it beside mine", callback: openNewest, displayType: "accent" },
      { label: "Not needed", callback: keepMine },
    ],
  });
  panel.disposed.connect(() => jupyter.Notification.dismiss(id));
}

function firstNewText(mine, newest) {
  const texts = new Set(mine.cells.map(sourceOf));
  const isGiven = (cell) => cell.cell_type === "markdown" && !cell.metadata.tags?.includes("answer");
  return newest.cells.findIndex((cell) => isGiven(cell) && !texts.has(sourceOf(cell)));
}
