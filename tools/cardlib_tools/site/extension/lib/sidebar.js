// The course panel: where the student is, what is done, and what comes next.
import { element, jupyter } from "./jupyter.js";
import { progressOf } from "./progress.js";
import { showOnProjector } from "./projector.js";

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" width="20"><path class="jp-icon3"
  fill="#616161" d="M12 2C9 6 3 9 3 14a4.5 4.5 0 0 0 8 2.8L9.5 22h5L13 16.8A4.5 4.5 0 0 0 21 14c0-5-6-8-9-12z"/></svg>`;

export const footer = element("div", { className: "cardlib-footer" }); // the browser edition adds to it

export class Sidebar {
  #course;
  #top = element("div", { className: "cardlib-top" });
  #outline = element("nav", { className: "cardlib-outline", ariaLabel: "Chapters" });

  constructor(app, open) {
    this.app = app;
    this.open = open;
    const link = (label, onclick) => element("button", { className: "cardlib-link", onclick }, label);
    // Notebook 7 has no presentation mode, and its file list is on another page.
    if ("presentationMode" in app.shell) {
      footer.append(link("Show on a projector", () => showOnProjector(app, this.widget)));
    }
    if ([...app.shell.widgets("left")].some(({ id }) => id === "filebrowser")) {
      footer.append(link("Show the files", () => app.shell.activateById("filebrowser")));
    }
    const node = element("section", { ariaLabel: "Course" }, this.#top, this.#outline, footer);
    this.widget = new jupyter.Widget({ node });
    this.widget.id = "cardlib-course";
    this.widget.title.caption = "Course";
    this.widget.title.icon = new jupyter.LabIcon({ name: "cardlib:course", svgstr: ICON });
    app.shell.add(this.widget, "left", { rank: 0 });
    app.shell.currentChanged.connect(() => {
      this.draw();
      this.#outline.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    });
  }

  show(course) {
    this.#course?.removeEventListener("change", this.draw);
    this.#course = course;
    course.addEventListener("change", this.draw);
    this.draw();
  }

  draw = () => {
    redraw(this.#top, this.#carryOn());
    redraw(this.#outline, this.#course.outline().flatMap((part) => this.#part(part)));
  };

  #carryOn() {
    const all = this.#course.inOrder();
    const last = this.#course.lastWorkedOn();
    const here = last ?? all[0];
    if (!here) return [];
    const title = element("span", {}, this.#course.label(here));
    const buttons = [this.#opener(here, "cardlib-carry-on", element("b", {}, last ? "Carry on" : "Start"), title)];
    const next = all[all.findIndex(({ path }) => path === here.path) + 1];
    if (next) buttons.push(this.#opener(next, "cardlib-link", `Next: ${this.#course.label(next)}`));
    const { practice } = this.#course;
    if (practice) buttons.push(this.#opener(practice, "cardlib-practise", "Practise"));
    return buttons;
  }

  #part({ title, rows }) {
    const items = rows.map((row) => element("li", {}, ...row.map((each, place) => this.#line(each, place > 0))));
    return [element("h2", {}, title), element("ul", {}, ...items)];
  }

  #line(notebook, isUnderChapter) {
    const label = this.#course.label(notebook);
    const { done, total, written, started, graded, earned, provisional } = progressOf(notebook.tasks);
    const facts = [];
    if (total) facts.push(`${done} of ${total} done`);
    if (started && graded) {
      const points = `${Number(earned.toFixed(2))} ${earned === 1 ? "point" : "points"}`;
      facts.push(provisional ? `${points}, provisionally` : points);
    }
    if (written) facts.push(`${written} for a person to mark`);
    const pips = notebook.tasks.map(({ status }) => {
      const pip = element("i");
      pip.dataset.status = status;
      return pip;
    });
    const line = this.#opener(
      notebook,
      isUnderChapter ? "cardlib-line cardlib-under" : "cardlib-line",
      element("span", { className: "cardlib-name" }, label),
      element("span", { className: "cardlib-pips" }, ...pips),
    );
    if (started) line.append(element("small", {}, facts.join(" · ")));
    line.ariaLabel = [label, ...facts].join(", ");
    if (notebook.path === this.app.shell.currentWidget?.context?.path) line.ariaCurrent = "page";
    return line;
  }

  #opener({ path }, className, ...children) {
    const onclick = () => this.open(path);
    return element("button", { className, onclick, value: path, title: path }, ...children);
  }
}

// A button that is replaced between a press and its release is never clicked, and drops the focus.
function redraw(box, children) {
  if (element("div", {}, ...children).innerHTML === box.innerHTML) return;
  const focused = box.contains(document.activeElement) && document.activeElement.value;
  box.replaceChildren(...children);
  [...box.querySelectorAll("button")].find(({ value }) => value === focused)?.focus();
}
