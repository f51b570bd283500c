// cardlib's extension. JupyterLab, Binder and the browser edition all load these files.
import { courseAround } from "./course.js";
import { borrow, element, isBrowserEdition, jupyter, plugin } from "./jupyter.js";
import { arrange } from "./layout.js";
import { dressLesson, followHeadingLinks, muteHeadingKeys, sendLastRecord } from "./lesson.js";
import { capOutput } from "./output_cap.js";
import { saveBeforeHandIn, saveMarkingOnlyIfEdited } from "./saving.js";
import { Sidebar } from "./sidebar.js";
import { lookAfterTables, startPractice } from "./tables.js";

const CARRY_ON = new URLSearchParams(location.search).has("carry-on"); // start.py asks for this

export async function plugins(shared) {
  await borrow(shared, {
    "@jupyterlab/cells": ["CodeCell"],
    "@jupyterlab/coreutils": ["PageConfig", "PathExt"],
    "@jupyterlab/notebook": ["INotebookTracker", "NotebookActions"],
    "@jupyterlab/ui-components": ["LabIcon"],
    "@lumino/widgets": ["Widget"],
  });
  const everywhere = [
    plugin("course", [jupyter.INotebookTracker], start),
    plugin("running", [jupyter.INotebookTracker], wrapRunning),
  ];
  if (!isBrowserEdition()) return everywhere;
  return [...everywhere, ...(await (await import("./browser/index.js")).plugins(shared))];
}

// Each wraps the one before. The last may make a cell wait, so it must be the outermost.
function wrapRunning(_, notebooks) {
  capOutput(notebooks);
  sendLastRecord();
  saveBeforeHandIn(notebooks);
}

function start(app, notebooks) {
  const { contents } = app.serviceManager;
  const around = ({ context }) => courseAround(contents, jupyter.PathExt.dirname(context.path));
  const link = element("link", { rel: "stylesheet", href: new URL("course.css", import.meta.url) });
  const styled = new Promise((resolve) => (link.onload = link.onerror = resolve));
  document.head.append(link);
  let sidebar, giveWay;

  async function open(path) {
    const panel = await app.commands.execute("docmanager:open", { path });
    giveWay();
    if ((await around(panel))?.practice?.path === path) await startPractice(panel);
  }

  // Until a course is found, nothing in JupyterLab changes.
  async function enter(finding) {
    const [course] = await Promise.all([finding, app.restored, styled]);
    if (!course) return null;
    if (!sidebar) {
      sidebar = new Sidebar(app, open);
      sidebar.show(course);
      giveWay = arrange(app, sidebar.widget);
      muteHeadingKeys(app);
    }
    sidebar.show(course);
    return course;
  }

  // A link to a heading is followed as soon as its notebook is made, which can be before `widgetAdded`.
  app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => followHeadingLinks(panel, around(panel)) });
  notebooks.widgetAdded.connect((_, panel) => {
    lookAfterTables(app, panel);
    saveMarkingOnlyIfEdited(panel);
    dressLesson(app, panel, around(panel));
  });
  notebooks.currentChanged.connect((_, panel) => panel && enter(around(panel)));
  enter(courseAround(contents, "")).then(async (course) => {
    if (!course || !CARRY_ON) return;
    await course.ready;
    const notebook = course.lastWorkedOn() ?? course.inOrder()[0];
    if (notebook) open(notebook.path);
  });
}
